import { type Bytes, MAX_FILE_SIZE, readUpTo, tooLarge } from "./bytes";
import { messageOf, QuothError, StallError } from "./errors";

/** Reads a file as the host stores it. `fresh` goes past any cache. */
export type Read = (url: string, fresh: boolean) => Promise<Bytes>;

/** How long a server may stay silent. A slow download is fine as long as bytes arrive. */
export const STALL_SECONDS = 15;

export function stalled(url: string): QuothError {
  return new StallError("bundle", `${url} sent nothing for ${STALL_SECONDS} seconds`);
}

/** Like fetch, but reads the body too, never waits for ever, and names the address in its errors. */
export async function request(url: string, init: RequestInit): Promise<{ response: Response; body: Bytes }> {
  const watchdog = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watchdog.abort(), STALL_SECONDS * 1000);
  };
  const name = url.split("?")[0];
  try {
    restartTimer();
    const response = await fetch(url, { ...init, signal: watchdog.signal });
    const body = (await readUpTo(MAX_FILE_SIZE, response.body, restartTimer)) ?? tooLarge(name);
    return { response, body };
  } catch (error) {
    if (error instanceof QuothError) throw error;
    if (watchdog.signal.aborted) throw stalled(name);
    const causes = "The network may be down, or CORS or a Content Security Policy may forbid it.";
    throw new QuothError("bundle", `${name} could not be fetched (${messageOf(error)}). ${causes}`);
  } finally {
    clearTimeout(timer);
  }
}

export const download: Read = async (url, fresh) => {
  // The manifest is the one file that changes under its name.
  const usual = url.endsWith(MANIFEST_FILE) ? "no-cache" : "default";
  const { response, body } = await request(url, { cache: fresh ? "reload" : usual });
  return checkFile(url, response, body);
};

/** Returns the body if the response is the file that was asked for. */
export function checkFile(url: string, response: Response, body: Bytes): Bytes {
  if (!response.ok) throw new QuothError("bundle", `${url} could not be fetched: HTTP ${response.status}`);
  // Hosts mislabel files, so the content decides.
  if (/^\s*<[!a-z]/i.test(new TextDecoder().decode(body.subarray(0, 256)))) {
    throw new QuothError("bundle", `${url} is missing: the server sent an HTML page in its place`);
  }
  return body;
}
