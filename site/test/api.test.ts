import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type * as api from "../src/api";
import { tags } from "./support/host";
import { assertIdenticalReplies } from "./support/identical";
import {
  PORT_ANSWER,
  PORT_QUESTION,
  packFixture,
  parseLines,
  quoth,
  REPOSITORY,
  temporaryFolder,
} from "./support/quoth";
import { assertAnswers, visit } from "./support/reader";

const root = packFixture();
const bundle = join(root, "quoth");

const npm = temporaryFolder();
execFileSync("go", ["run", "./site/build", "-npm", npm], { cwd: REPOSITORY });
writeFileSync(join(npm, "package.json"), '{"type": "module"}');
const { open, fivew }: typeof api = await import(pathToFileURL(join(npm, "node.js")).href);

test("native and WebAssembly replies are identical on Quoth's own manual", async (t) => {
  const docs = join(REPOSITORY, "docs");
  const site = temporaryFolder();
  writeFileSync(join(site, "index.html"), "<!doctype html>");
  quoth(["pack", docs, "-o", join(site, "quoth")]);
  const sentences = parseLines<{ text: string }>(quoth(["sentences", docs]));
  const fragments = sentences.filter((_, i) => i % 10 === 0).map(({ text }) => text.split(" ", 7).join(" "));
  const questions = [
    ...["How do I translate the dialog?", "does it work ofline", "--base-url", "naïve 🫖 \u0000 “quotes”", "?"],
    ...fragments.map((fragment, i) => `${["", "why ", "How do I ", "what is "][i % 4]}${fragment}`),
  ];
  const { page } = await visit(t, { root: site });
  await assertIdenticalReplies(page, join(site, "quoth"), questions);
});

test("in a browser, a question can be dropped, and errors carry a code", async (t) => {
  const { page } = await visit(t, { root });
  const outcomes = await page.evaluate(async (script) => {
    const docs = await ((await import(script)) as typeof api).open();
    const outcome = (asking: Promise<api.Reply>) =>
      asking.then(
        (reply) => reply.results.length,
        (error) => (error.name === "QuothError" ? error.code : error.name),
      );
    const controller = new AbortController();
    const dropped = outcome(docs.ask("port", { signal: controller.signal }));
    controller.abort();
    const early = await Promise.all([
      dropped,
      outcome(docs.ask(" ")),
      outcome(docs.ask("port", { limit: 0 })),
      outcome(docs.ask("a".repeat(1001))),
      outcome(docs.ask("port", { limit: 2 })),
    ]);
    docs.close();
    return [...early, await outcome(docs.ask("port"))];
  }, "/quoth/quoth.js");
  assert.deepEqual(outcomes, ["AbortError", "invalid", "invalid", "too-long", 2, "engine"]);
});

test("the npm package's browser entry takes the engine from the bundle's folder", async (t) => {
  const site = packFixture();
  cpSync(join(npm, "quoth.js"), join(site, "assets", "app.js"));
  const { page } = await visit(t, { root: site, tags: tags("", "/assets/app.js") });
  await assertAnswers(page);
});

test("Node reads a folder, and replies as the command line does", async () => {
  const docs = await open({ bundle });
  assert.deepEqual(await docs.ask(PORT_QUESTION), JSON.parse(quoth(["ask", "-b", bundle, "--json", PORT_QUESTION])));
  assert.equal(docs.info.pages, 4);
  assert.deepEqual(docs.info.counts.language, { en: 4 });
  const filtered = await docs.ask(PORT_QUESTION, { filters: { path: "legacy" } });
  assert.deepEqual([...new Set(filtered.results.map((result) => result.page))], ["legacy.html"]);
});

test("Node asks several bundles as one, with a base for each", async () => {
  const docs = await open({ bundle: ["/a", "/b/"].map((base) => ({ url: bundle, base })) });
  const { results } = await docs.ask(PORT_QUESTION, { limit: 2 });
  assert.deepEqual(
    results.map(({ text, url }) => [text, url.split("#")[0]]),
    [
      [PORT_ANSWER, "/a/settings.html"],
      [PORT_ANSWER, "/b/settings.html"],
    ],
  );
});

test("Node names a missing bundle and a swapped file", async () => {
  await assert.rejects(open({ bundle: join(root, "nowhere") }), {
    code: "bundle",
    message: /manifest\.bin is missing/,
  });
  const swapped = join(packFixture(), "quoth");
  const docs = await open({ bundle: swapped });
  for (const name of readdirSync(join(swapped, "data")))
    cpSync(join(bundle, "manifest.bin"), join(swapped, "data", name));
  await assert.rejects(docs.ask(PORT_QUESTION), { code: "bundle", message: /data\/\w+\.bin/ });
  cpSync(bundle, swapped, { recursive: true });
  assert.equal((await docs.ask(PORT_QUESTION)).results[0].text, PORT_ANSWER);
});

const SENTENCE = "The team moved the server to Berlin on Monday because the rent was lower.";

test("fivew gives the command line's answers, and fetches its model only when first called", async (t) => {
  const { page, host } = await visit(t, { root });
  const modelFetches = () => host.requests.filter((path) => path.includes("/fivew-")).length;
  await assertAnswers(page);
  assert.equal(modelFetches(), 0);
  for (const system of ["answer-level", "a"] as const) {
    const line = JSON.stringify({ id: "1", text: SENTENCE });
    const { id: _, ...native } = JSON.parse(quoth(["fivew", "--system", system, "--batch", "-"], line));
    assert.equal(native.who.text, "The team");
    assert.deepEqual(await fivew(SENTENCE, { system }), native);
    const inBrowser = await page.evaluate(
      async ([script, text, options]) => ((await import(script)) as typeof api).fivew(text, options),
      ["/quoth/quoth.js", SENTENCE, { system }] as const,
    );
    assert.deepEqual(inBrowser, native);
  }
  assert.equal(modelFetches(), 1);
});

test("fivew gives nulls or a clear error for odd input", async () => {
  assert.equal((await fivew("")).what, null);
  await assert.rejects(fivew("word ".repeat(10_000)), { code: "too-long" });
  await assert.rejects(fivew(SENTENCE, { system: "d" as "a" }), { code: "invalid" });
});
