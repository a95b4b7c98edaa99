import type { Bytes } from "./bytes";
import type { Read } from "./download";

const KEPT_BYTES = 16 << 20;

/**
 * Keeps the files that were read last, still compressed. On a very large site the
 * engine drops files that it will need again, and even a browser's cache is slow to ask.
 */
export function keepingRecent(read: Read, limit: number = KEPT_BYTES): Read {
  // A Map lists its keys in the order that they were set, so the first is the least recently used.
  const kept = new Map<string, Bytes>();
  let size = 0;
  const drop = (url: string) => {
    size -= kept.get(url)?.length ?? 0;
    kept.delete(url);
  };
  return async (url, fresh) => {
    const bytes = (!fresh && kept.get(url)) || (await read(url, fresh));
    drop(url);
    kept.set(url, bytes);
    size += bytes.length;
    for (const oldest of kept.keys()) {
      if (size <= limit) break;
      drop(oldest);
    }
    return bytes;
  };
}
