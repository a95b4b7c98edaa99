import assert from "node:assert/strict";
import { test } from "node:test";
import { joinWoven } from "../src/engine/woven";

test("joining the engine stops once the module is full", () => {
  const [size, shapes, streams, pieces] = [[2], [1, 0, 1, 7], [2, 3, 0], [0, 0, 99]];
  assert.deepEqual([...joinWoven(Uint8Array.from([size, shapes, streams, pieces].flat()))], [7, 7]);
});
