import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./installed";
import { DIMENSIONS } from "./neural";

const KEY_SIZE = 20;
const RECORD_SIZE = KEY_SIZE + DIMENSIONS;
const BATCH_SIZE = 16;
/** No component of a unit vector from this model comes near 0.4, so this scale fills a byte. */
const SCALE = 127 / 0.4;

const keyOf = (text: string) => createHash("sha1").update(text).digest("hex");

/**
 * Returns a byte vector for each text, end to end. Embedding a manual takes
 * many minutes, so vectors are kept on disk by their text's hash as they are made.
 */
export async function embedAll(texts: string[], embed: (texts: string[]) => Promise<Float32Array>): Promise<Int8Array> {
  mkdirSync(CACHE, { recursive: true });
  const file = join(CACHE, "embeddings.bin");
  const known = readCache(file);
  const missing = [...new Set(texts)].filter((text) => !known.has(keyOf(text))).sort((a, b) => a.length - b.length);
  for (let start = 0; start < missing.length; start += BATCH_SIZE) {
    if (start % 4096 === 0) console.error(`embedding: ${missing.length - start} sentences to go`);
    const batch = missing.slice(start, start + BATCH_SIZE);
    const bytes = Int8Array.from(await embed(batch), (value) =>
      Math.max(-127, Math.min(127, Math.round(value * SCALE))),
    );
    const records = batch.flatMap((text, i) => {
      const vector = new Uint8Array(bytes.buffer, i * DIMENSIONS, DIMENSIONS);
      known.set(keyOf(text), vector);
      return [Buffer.from(keyOf(text), "hex"), vector];
    });
    appendFileSync(file, Buffer.concat(records));
  }
  const vectors = new Int8Array(texts.length * DIMENSIONS);
  for (const [i, text] of texts.entries()) vectors.set(known.get(keyOf(text)) ?? [], i * DIMENSIONS);
  return vectors;
}

function readCache(file: string): Map<string, Uint8Array> {
  const known = new Map<string, Uint8Array>();
  if (!existsSync(file)) return known;
  const stored = readFileSync(file);
  // A run that was stopped may have left part of a record.
  const end = stored.length - (stored.length % RECORD_SIZE);
  if (end < stored.length) truncateSync(file, end);
  for (let offset = 0; offset < end; offset += RECORD_SIZE) {
    known.set(
      stored.toString("hex", offset, offset + KEY_SIZE),
      stored.subarray(offset + KEY_SIZE, offset + RECORD_SIZE),
    );
  }
  return known;
}
