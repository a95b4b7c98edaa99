// One HTTP contract, held against `quoth serve` and against workerd.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import type { Reply } from "../src/api";
import { tags } from "./support/host";
import { FIXTURE, PORT_ANSWER, PORT_QUESTION, packFixture, quoth, startServe, temporaryFolder } from "./support/quoth";
import { assertAnswers, assertFails, assertLanded, followFirst, visit } from "./support/reader";
import { startWorkerd } from "./support/workerd";

interface Server {
  origin: string;
  stop(): unknown;
}

function writeProject(): string {
  const project = join(temporaryFolder(), "project");
  quoth(["worker", FIXTURE, "-o", project, "--quick"]);
  return project;
}

// Without --quick, serve's replies change when its encoder finishes.
const site = packFixture(["--quick"]);
const native = (...args: string[]): Reply => JSON.parse(quoth(["ask", "-b", join(site, "quoth"), "--json", ...args]));
const query = `q=${encodeURIComponent(PORT_QUESTION)}`;
const post = (body: unknown) => ({ method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) });

/** A row of the table that Go's handler passes too. Each * stands for `repeat` letters. */
interface Case {
  method: string;
  target: string;
  body?: string;
  repeat?: number;
  /** A GET that must give the same reply. */
  like?: string;
  status: number;
}

const CASES: Case[] = JSON.parse(readFileSync(join(FIXTURE, "../../../pack/serve/testdata/requests.json"), "utf8"));

for (const [name, start] of Object.entries({
  serve: () => startServe(FIXTURE, "--no-watch", "--quick"),
  workerd: () => startWorkerd(writeProject()),
})) {
  describe(name, () => {
    let server: Server;
    before(async () => {
      server = await start();
    });
    after(() => server.stop());

    async function call(path: string, init?: RequestInit) {
      const response = await fetch(server.origin + path, init);
      assert.equal(response.headers.get("Content-Type"), "application/json; charset=utf-8");
      assert.equal(response.headers.get("Access-Control-Allow-Origin"), "*");
      assert.equal(response.headers.get("X-Content-Type-Options"), "nosniff");
      const { status, headers } = response;
      return { status, headers, cache: headers.get("Cache-Control"), body: await response.json() };
    }

    test("GET gives the reply that the command line gives", async () => {
      const { status, body, cache } = await call(`/ask?${query}`);
      assert.equal(status, 200);
      assert.equal(body.results[0].text, PORT_ANSWER);
      assert.deepEqual(body, native(PORT_QUESTION));
      assert.equal(cache, name === "serve" ? "no-cache" : "public, max-age=300");
    });

    test("GET and POST take the same options", async () => {
      const expected = native("-n", "1", "--explain", "--filter", "version:1", PORT_QUESTION);
      assert.equal(expected.results[0].page, "legacy.html");
      assert.deepEqual((await call(`/ask?${query}&n=1&explain=1&filter=version:1`)).body, expected);
      const posted = await call("/ask", post({ q: PORT_QUESTION, n: 1, explain: true, filters: { version: ["1"] } }));
      assert.deepEqual(posted.body, expected);
      assert.equal(posted.cache, "no-store");
    });

    test("typing completes the last word", async () => {
      assert.match((await call("/ask?q=jani&typing=1")).body.results[0].text, /janitor/);
    });

    test("the limit on a question counts code points", async () => {
      assert.equal((await call("/ask", post({ q: "🫖".repeat(1000) }))).status, 200);
    });

    test("HEAD, OPTIONS and /info", async () => {
      const head = await fetch(`${server.origin}/ask?${query}`, { method: "HEAD" });
      assert.deepEqual([head.status, await head.text()], [200, ""]);
      const { status, headers } = await fetch(`${server.origin}/ask`, { method: "OPTIONS" });
      assert.equal(status, 204);
      assert.equal(headers.get("Access-Control-Allow-Methods"), "GET, HEAD, POST, OPTIONS");
      assert.equal(headers.get("Access-Control-Allow-Headers"), "Content-Type");
      const { body } = await call("/info");
      assert.deepEqual([body.pages, typeof body.base, body.filters.version], [4, "string", ["1", "2"]]);
      assert.deepEqual(body.counts.language, { en: 4 });
    });

    test("every request of the shared table gets its reply, or a JSON error", async () => {
      for (const expected of CASES) {
        const fill = (text: string) => text.replace("*", "a".repeat(expected.repeat ?? 0));
        const init = { method: expected.method, body: expected.body ? fill(expected.body) : null };
        const { status, body, cache, headers } = await call(fill(expected.target), init);
        const request = JSON.stringify(expected);
        assert.equal(status, expected.status, request);
        if (expected.like) assert.deepEqual(body, (await call(expected.like)).body, request);
        if (status !== 200) assert.equal(typeof body.error, "string", request);
        if (status !== 200 || expected.method === "POST") assert.equal(cache, "no-store", request);
        if (status === 405) assert.equal(headers.get("Allow"), "GET, HEAD, POST, OPTIONS");
      }
      assert.equal((await fetch(`${server.origin}/nowhere`)).status, 404);
    });

    test("the dialog uses it as an endpoint, and downloads no engine", async (t) => {
      const script = server.origin + (name === "serve" ? "/quoth/quoth.js" : "/quoth.js");
      const endpoint = `endpoint="${server.origin}/ask"`;
      const { page } = await visit(t, { root: site, tags: tags(endpoint, name === "serve" ? undefined : script) });
      const fetched: string[] = [];
      page.context().on("request", (request) => fetched.push(new URL(request.url()).pathname));
      await assertAnswers(page);
      assert.deepEqual([...new Set(fetched.filter((path) => !path.includes("/dialog-")))], ["/info", "/ask"]);
      await followFirst(page);
      await assertLanded(page, PORT_ANSWER);
    });
  });
}

test("workerd names a missing file with a 500, which the dialog shows", async (t) => {
  const project = writeProject();
  rmSync(join(project, "public", "data"), { recursive: true });
  const server = await startWorkerd(project);
  t.after(() => server.stop());
  assert.equal((await fetch(`${server.origin}/ask?${query}`)).status, 500);
  const { page } = await visit(t, { root: site, tags: tags(`endpoint="${server.origin}/ask"`) });
  await assertFails(page, /data\/\w+\.bin could not be fetched: HTTP 404/);
});
