/** The variables of every command that reaches the API. */
export const ENVIRONMENT_HELP = `Environment:
  ANTHROPIC_API_KEY         the key to send
  ANTHROPIC_AUTH_TOKEN      a bearer token, used when there is no key
  ANTHROPIC_BASE_URL        where requests go (default: the Claude API)
  ANTHROPIC_CUSTOM_HEADERS  extra headers, one "Name: value" a line
  HTTPS_PROXY, HTTP_PROXY   a proxy to go through, except for hosts in NO_PROXY`;
