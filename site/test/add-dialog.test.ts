// Pages that `quoth pack --add-dialog` has edited. site/recipes tries the real themes.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PORT_ANSWER, quoth, temporaryFolder } from "./support/quoth";
import { assertAnswers, assertLanded, followFirst, newPage, visit } from "./support/reader";

function packSite(...flags: string[]): string {
  const root = temporaryFolder();
  const page = (head: string, body: string) => `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;
  mkdirSync(join(root, "guide"));
  const themed = '<div class="md-search">Search</div><main><p>Pebble stores small files.</p></main>';
  writeFileSync(join(root, "index.html"), page("", themed));
  writeFileSync(join(root, "guide", "index.html"), page('<base href="/else/where/">', "<p>Backups run at night.</p>"));
  writeFileSync(join(root, "guide", "server.html"), page("<title>Server</title>", `<p>${PORT_ANSWER}</p>`));
  quoth(["pack", root, "--add-dialog", ...flags]);
  return root;
}

const root = packSite();

test("the dialog replaces the theme's box, and works under a sub-path and past a <base>", async (t) => {
  const { page, host } = await visit(t, { root, prefix: "/a/b/" });
  await page.locator(".md-search").waitFor({ state: "hidden" });
  await assertAnswers(page);
  await page.goto(`${host.origin}/a/b/guide/`);
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
});

test("the theme's box stays where the script cannot load", async (t) => {
  const { page } = await visit(t, { root, tamper: (path, served) => (path.endsWith(".js") ? "drop" : served) });
  assert.equal(await page.locator(".md-search").isVisible(), true);
});

test("with --offline the pages work from file://", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(packSite("--offline"), "index.html")).href);
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
});
