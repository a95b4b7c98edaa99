import { QuothError } from "./errors";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The most that one file may hold, before and after decompression. */
export const MAX_FILE_SIZE = 64 << 20;

/** Reads a stream to its end, or gives up and returns undefined once it passes `limit`. */
export async function readUpTo(
  limit: number,
  stream: ReadableStream<Uint8Array> | null,
  onProgress?: () => void,
): Promise<Bytes | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = stream?.getReader();
  while (reader) {
    const { value } = await reader.read();
    if (!value) break;
    size += value.length;
    if (size > limit) {
      await reader.cancel();
      return undefined;
    }
    chunks.push(value);
    onProgress?.();
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Removes the packer's gzip, which a host may have stripped, and any that a host has added. */
export async function gunzip(name: string, data: Bytes): Promise<Bytes> {
  let bytes = data;
  for (let layer = 0; layer < 3 && bytes[0] === 0x1f && bytes[1] === 0x8b; layer++) {
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")) ?? null;
    const inflated = await readUpTo(MAX_FILE_SIZE, stream).catch(() => {
      throw new QuothError("bundle", `${name} is damaged or cut short`);
    });
    bytes = inflated ?? tooLarge(name);
  }
  return bytes;
}

export function tooLarge(name: string): never {
  throw new QuothError("bundle", `${name} is larger than ${MAX_FILE_SIZE >> 20} MB`);
}
