import { API_LIMITS, STRICT_LIMITS } from '../../claude/limits';
import { SAMPLING_FIELDS } from '../../claude/request-fields';
import type { Path } from '../../document/json';
import { formatCount } from '../../words';

/** A way in which the API refuses a request for something other than one tool. */
export type RequestRefusal = readonly [pattern: RegExp, where: Path, explanation: string];

const [TOOLS, MESSAGES, CHOICE] = [['tools'], ['messages'], ['tool_choice']];

/** `where` stands in when the error has no path of its own. The first that matches is taken. */
export const REQUEST_REFUSALS: readonly RequestRefusal[] = [
  [
    /Too many strict tools/,
    TOOLS,
    `A request takes ${STRICT_LIMITS.tools} strict tools. Overview shows which to relax.`,
  ],
  [
    /too many optional parameters/,
    TOOLS,
    `All the strict schemas of a request share ${STRICT_LIMITS.optional} optional parameters. Overview shows which tools to relax.`,
  ],
  [
    /too many parameters with union types/,
    TOOLS,
    `All the strict schemas of a request share ${STRICT_LIMITS.unions} parameters with anyOf or a list of types. Overview shows which tools to relax.`,
  ],
  [
    /too complex for compilation|compiled grammar is too large|Grammar compilation timed out/,
    TOOLS,
    'The strict schemas together make too large a grammar, which can happen within the published limits. Switch strict off for the largest, or make optional parameters required.',
  ],
  [
    /All tools cannot be deferred|At least one tool must have defer_loading/,
    TOOLS,
    'At least one tool must stay loaded, normally tool search.',
  ],
  [
    /available_tools_limit_exceeded/,
    TOOLS,
    `The request has too many tools. It takes ${formatCount(API_LIMITS.deferredTools)} deferred ones, and the limit for loaded ones is unpublished.`,
  ],
  [
    /schema_compilation_rate_limit_exceeded/,
    TOOLS,
    'Too many new strict schemas were sent in a short time. Wait, and keep them the same from one request to the next.',
  ],
  [
    /request_too_large|request_json_values_limit_exceeded/,
    [],
    'The request is larger than this host takes. Images, documents and long tool results are the usual cause.',
  ],
  [
    /prompt is too long|Input is too long/,
    TOOLS,
    "The tools and messages overflow the model's context. Overview shows what the tools take, and can defer them.",
  ],
  [
    /toolConfig field must be defined/,
    TOOLS,
    'Converse needs the tools in every request whose history has calls or results.',
  ],
  [
    /'toolConfig\.tools' failed .*length|parameter toolConfig\.tools, value: 0/,
    TOOLS,
    'Converse takes no empty list of tools. Leave toolConfig out.',
  ],
  [/doesn.t support tool use/, ['model'], 'This model takes no tools on Bedrock, or none while streaming.'],
  [
    /not supported in the count_tokens endpoint/,
    TOOLS,
    'Token counting takes no server tools. Leave them out of the count.',
  ],
  [
    /A maximum of \d+ blocks with cache_control|ttl='1h' cache_control block must not come after/,
    ['cache_control'],
    `A request takes ${API_LIMITS.cacheBreakpoints} breakpoints over tools, system prompt and messages, and every 1h one comes before every 5m one.`,
  ],

  [
    /Tool reference .* not found/,
    MESSAGES,
    'A search in the history found a tool that this request does not send. Keep sending it, deferred and under the same name, or drop that turn.',
  ],
  [
    /found without `?tool_result`? blocks.*srvtoolu_|found without a corresponding `?\w+_tool_result|found in `?\w+_tool_result|server_tool_use\.id/,
    MESSAGES,
    'A call to a server tool and its result were changed or parted. Send each reply back exactly as it came.',
  ],
  [
    /found without `?tool_result`? blocks|Expected toolResult blocks|Did not find \d+ `?tool_result|tool use concurrency/,
    MESSAGES,
    'A call has no result. Answer every call in the very next user turn, with the results before any text.',
  ],
  [
    /unexpected `?tool_use_id|number of toolResult blocks .* exceeds|must have a single result/,
    MESSAGES,
    "A result has no call in the turn before it. The assistant's reply was left out or trimmed away, or the call is answered twice.",
  ],
  [/`?tool_use`? ids must be unique|duplicate Ids/, MESSAGES, 'Two calls in the conversation have the same id.'],
  [
    /(?:tool_use\.id|tool_use_id|toolUseId)'?:? .*pattern/,
    MESSAGES,
    "A call's id has letters, digits, _ and - only. Ids from other providers often do not.",
  ],
  [
    /tool_?use\.input\b/i,
    MESSAGES,
    "A call's input is an object, even when it is empty. It was sent back as JSON text, or as null.",
  ],
  [
    /tool_?use\.name\b/i,
    MESSAGES,
    'A call in the history has a name that no tool can have. Correct it, or drop the call and its result.',
  ],
  [
    /Unexpected role|blocks can only be in|must alternate between|must (?:start|end) with a user message|first message must use/,
    MESSAGES,
    'Turns go from the user to the assistant and back. Calls come from the assistant, and results from the user.',
  ],
  [
    /Conversation blocks and tool result blocks cannot/,
    MESSAGES,
    'This model takes results in a turn of their own on Converse. Send the text later.',
  ],
  [/at least one message is required/, MESSAGES, 'The request has no messages.'],
  [
    /Expected `?thinking`? or `?redacted_thinking/,
    MESSAGES,
    'While thinking is on, a reply that made calls goes back with its thinking blocks first.',
  ],
  [
    /image exceeds|image dimensions exceed|Could not process image|Image does not match/i,
    MESSAGES,
    'An image is too large, or is not of the type that it claims. Tool results often bring such images.',
  ],
  [/cannot be empty (?:if|when) .*error/, MESSAGES, 'A result that is an error needs content. Say what went wrong.'],
  [
    /must (?:be|have) non-empty|non-whitespace text|text field .* is blank|content field .* is empty|for empty text blocks/,
    MESSAGES,
    'A message or a text block is empty. Leave it out.',
  ],
  [
    /bound to a different conversation/,
    MESSAGES,
    'Thinking is bound to the tools, system prompt and messages before it, and one of those changed. Drop this block and all later thinking.',
  ],
  [
    /thinking.* cannot be modified|Invalid `?signature/,
    MESSAGES,
    'Send each reply back untouched, with its thinking blocks, empty ones too.',
  ],
  [
    /source: Input tag 'file'/,
    MESSAGES,
    "A file id was sent to an endpoint that does not take one. Add the Files API's beta header, or send the data.",
  ],
  [
    /content\.\d+: Input tag '/,
    MESSAGES,
    "The API has no block of this type in that place. It is misspelt, another provider's, or needs a beta header.",
  ],
  [/support assistant message prefill/, MESSAGES, 'This model refuses a request that ends with an assistant message.'],

  [/not found in provided tools/, [...CHOICE, 'name'], 'tool_choice names a tool that the request does not send.'],
  [/may only be specified while providing tools/, CHOICE, 'A call cannot be forced in a request that has no tools.'],
  [
    /"?any"? are not supported for this model|support the toolConfig\.toolChoice/,
    CHOICE,
    'This model refuses a forced call. Use auto, and ask for the call in the prompt.',
  ],
  [
    /Thinking may not be enabled when tool_choice/,
    CHOICE,
    'A call cannot be forced while the model thinks. Use auto, or switch thinking off.',
  ],
  [
    /must be greater than `?thinking\.budget_tokens/,
    ['thinking', 'budget_tokens'],
    'The thinking budget is part of max_tokens, so it must be less.',
  ],
  [/thinking.* (?:is )?not supported/, ['thinking'], 'This model does not take that thinking mode.'],
  [/not support (?:the )?effort/, ['output_config', 'effort'], 'This model does not have that effort level.'],
  [/max_tokens: \d+ > \d+/, ['max_tokens'], 'max_tokens is more than this model can write.'],
  ...SAMPLING_FIELDS.map(
    (field): RequestRefusal => [
      new RegExp(`${field}\`?:? .*(?:deprecated|not supported|not permitted|cannot|when thinking)`),
      [field],
      'This model, thinking mode or API version takes no temperature, top_p or top_k.',
    ],
  ),
  [
    /container: Input should be|container_id is required/,
    ['container'],
    "Send back the id of the last reply's container, as a string.",
  ],
  [
    /^model: |model identifier is invalid/,
    ['model'],
    'No model has this id on that host. It is misspelt, retired, or not open to this account.',
  ],
  [
    /on-demand throughput isn.t supported/,
    ['model'],
    'Bedrock serves this model through an inference profile. Put a prefix such as us. or global. before the id.',
  ],
  [
    /for the `?anthropic-beta`? header|invalid beta flag/,
    ['betas'],
    'This host does not know one of the betas that were sent.',
  ],
  [
    /CORS requests are not allowed/,
    [],
    "The key may be good, but this organization's settings refuse requests from a browser. Send them through a back end, such as toolwright serve.",
  ],
  [
    /invalid x-api-key|authentication_error/,
    [],
    'The key was refused, before the tools were looked at. Check the key and where it is sent.',
  ],
];
