/** One stateless request: everything in it is already fenced and masked. */
export interface ModelRequest {
  system: string;
  user: string;
  schema_name: string;
  schema: Record<string, unknown>;
  max_tokens: number;
}

export interface TokenUsage {
  /** Those neither written to a cache nor read from one. */
  input: number;
  output: number;
  cache_write: number;
  cache_read: number;
}

export interface Completion {
  stop: 'finished' | 'refused' | 'cut_off' | 'other';
  text: string;
  /** Some servers report none. */
  usage?: TokenUsage;
  served_model?: string;
}

/** Sends exactly one request, and throws only `ModelFailure`. */
export type Provider = (request: ModelRequest, signal: AbortSignal) => Promise<Completion>;

export interface Connection {
  model: string;
  apiKey: string;
  baseUrl: string;
  /** Which field limits the reply, on an OpenAI-compatible server. */
  tokenField?: 'max_tokens' | 'max_completion_tokens';
  /** Sees each HTTP request as the SDK made it, and stops it by throwing. */
  inspect?: (url: string, init: RequestInit) => void;
}
