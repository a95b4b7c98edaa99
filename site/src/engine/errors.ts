import type * as api from "../api";

export class QuothError extends Error implements api.QuothError {
  override readonly name = "QuothError";

  constructor(
    readonly code: api.QuothError["code"],
    message: string,
  ) {
    super(message);
  }
}

/** A server stayed silent. Trying again would only double the reader's wait. */
export class StallError extends QuothError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `attempt` again, past the HTTP cache, if a file failed it. */
export async function retryingOnce<T>(attempt: (fresh: boolean) => Promise<T>): Promise<T> {
  try {
    return await attempt(false);
  } catch (error) {
    if (error instanceof QuothError && error.code === "bundle" && !(error instanceof StallError)) return attempt(true);
    throw error;
  }
}
