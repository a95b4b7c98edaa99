import assert from "node:assert/strict";
import { test } from "node:test";
import { keepingRecent } from "../src/engine/recent";

function countingReads(limit: number) {
  const reads: string[] = [];
  const read = keepingRecent(async (url) => new Uint8Array(4).fill(reads.push(url)), limit);
  return { read, reads };
}

test("the least recently used file is the one that is read again", async () => {
  const { read, reads } = countingReads(8);
  for (const url of "abacab") await read(url, false);
  assert.deepEqual(reads, ["a", "b", "c", "b"]);
});

test("a fresh read replaces the kept file", async () => {
  const { read } = countingReads(8);
  const first = await read("a", false);
  const fresh = await read("a", true);
  assert.notDeepEqual(fresh, first);
  assert.deepEqual(await read("a", false), fresh);
});
