// What the page and `toolwright serve` say to each other, besides the API's own requests.

export interface ProjectIdentity {
  /** The same for every run on the same path and command. It gives neither away. */
  readonly id: string;
  readonly name: string;
}

/** What this run of `serve` has for the page. */
export interface Offer {
  readonly hasKey: boolean;
  readonly project?: ProjectIdentity;
  /** It runs an MCP server, whose tools are the project's. */
  readonly hasServer?: boolean;
}

export const TOPICS = ['project', 'server'] as const;

/** An event says only that something under a topic has changed, so a page that missed some just asks again. */
export type Topic = (typeof TOPICS)[number];

/** A method, and a path under `/local`. */
export type Route = `${'GET' | 'POST'} /${string}`;

/** The page's end. Both reject with a `ServeError`. */
export interface LocalServer {
  call<Reply>(route: Route, body?: object, signal?: AbortSignal): Promise<Reply>;
  /** Gives every topic once it is connected, and then each as it changes, until the connection ends. */
  listen(onTopic: (topic: Topic) => void, signal: AbortSignal): Promise<void>;
}

export class ServeError extends Error {
  constructor(
    message: string,
    /** Absent when the server did not answer. */
    readonly status?: number,
  ) {
    super(message);
  }
}
