import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type * as api from "../../src/api";
import { parseLines, quoth } from "./quoth";

/** Checks that the engine in `page`, which serves `bundle` at /quoth/, replies exactly as the native one. */
export async function assertIdenticalReplies(page: Page, bundle: string, questions: string[]): Promise<void> {
  const batch = questions.map((question, id) => JSON.stringify({ id: String(id), question })).join("\n");
  const native = parseLines<api.Reply>(quoth(["ask", "-b", bundle, "--explain", "--batch", "-"], batch));
  const inBrowser = await page.evaluate(
    async ([script, asked]) => {
      const docs = await ((await import(script)) as typeof api).open();
      const replies = [];
      for (const question of asked) replies.push(await docs.ask(question, { limit: 10, explain: true }));
      return JSON.stringify(replies);
    },
    ["/quoth/quoth.js", questions] as const,
  );
  assert.equal(native.length, questions.length);
  assert.ok(native.some((reply) => reply.results.length > 0));
  for (const [id, reply] of (JSON.parse(inBrowser) as api.Reply[]).entries()) {
    assert.deepEqual({ id: String(id), ...reply }, native[id], questions[id]);
  }
}
