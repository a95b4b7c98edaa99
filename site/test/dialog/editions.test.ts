import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { audit, reply, result } from "../support/dialog";
import { tags } from "../support/host";
import { PORT_ANSWER, PORT_QUESTION, packForFiles, quoth, REPOSITORY, temporaryFolder } from "../support/quoth";
import { ask, assertAnswers, firstShown, newPage, visit } from "../support/reader";

const PAGES = {
  "blog/news.html": ["en", "The annual conference takes place in Lisbon."],
  "v2/index.html": ["en", PORT_ANSWER],
  "v1/index.html": [
    "en",
    "The server listens on TCP port 900 by default. The janitor removes expired messages every night.",
  ],
  "fr/v2/index.html": [
    "fr",
    "Le serveur écoute par défaut sur le port TCP 7431, et il est dans la liste des services.",
  ],
  "fr/v1/index.html": ["fr", "Le serveur écoute par défaut sur le port TCP 900, et il est dans la liste des services."],
};
const OLD_ANSWER = PORT_ANSWER.replace("7431", "900");

const root = temporaryFolder();
for (const [path, [lang, text]] of Object.entries(PAGES)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  const version = /v\d/.exec(path)?.[0];
  const filter = version ? `data-quoth-filter="version:${version}"` : 'data-quoth-filter="tag:news"';
  const html = `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>Kettle</title><header><!--quoth--></header><main ${filter}><p>${text}</p></main>`;
  writeFileSync(join(root, path), html);
}
quoth(["pack", root]);
writeFileSync(join(root, "index.html"), '<!doctype html><html lang="en"><!--quoth-->');

const menus = (page: Page) =>
  page.getByRole("combobox").evaluateAll((all) => all.map((menu) => (menu as HTMLSelectElement).value));
const badges = (page: Page) => page.locator(".badge").allInnerTexts();
const set = (page: Page, name: string, value: string) =>
  page.evaluate(`document.querySelector("quoth-ask").setAttribute("${name}", '${value}')`);

test("the page's own version and language are searched, with pages that have no version", async (t) => {
  const { page, host } = await visit(t, { root, prefix: "/docs/" });
  await page.goto(`${host.origin}/docs/v1/`);
  await assertAnswers(page, PORT_QUESTION, OLD_ANSWER);
  assert.deepEqual([await menus(page), await badges(page)], [["en", "v1"], []]);
  assert.deepEqual(await page.getByLabel("Version").locator("option").allTextContents(), [
    "Version: all",
    "Version: v2 (2)",
    "Version: v1 (2)",
  ]);
  await assertAnswers(page, "Where does the annual conference take place?", PAGES["blog/news.html"][1]);

  // A router changes the address and nothing else.
  await assertAnswers(page, PORT_QUESTION, OLD_ANSWER);
  await page.keyboard.press("Escape");
  await page.evaluate("history.pushState(null, '', '/docs/v2/')");
  await page.keyboard.press("Control+k");
  await page.locator(".answer").getByText("7431").first().waitFor();
});

test("what only another version has is shown, with its label", async (t) => {
  const { page, host } = await visit(t, { root });
  await page.goto(`${host.origin}/v2/`);
  await ask(page, "When does the janitor remove expired messages?");
  await page.getByText("every night").first().waitFor();
  assert.deepEqual([[...new Set(await badges(page))], await page.locator(".notice").count()], [["v1"], 0]);
  await audit(page, "labelled");
});

test("an answer from elsewhere follows the related results of the reader's own version", async (t) => {
  const { page, host } = await visit(t, { root, tags: tags('endpoint="/ask" version="v2"') });
  await page.route("**/info", (route) => route.fulfill({ json: { filters: { version: ["v1", "v2"] } } }));
  const [own, other] = ["v2", "v1"].map((version) => result([`In ${version}.`], { filters: { version: [version] } }));
  await page.route(`${host.origin}/ask?*`, (route) =>
    route.fulfill({ json: /filter=/.test(route.request().url()) ? reply("related", own) : reply("answer", other) }),
  );
  await ask(page, PORT_QUESTION);
  assert.deepEqual(await page.locator(".results :is(.text, .heading, .badge)").allInnerTexts(), [
    "In v2.",
    "In another version or language",
    "v1",
    "In v1.",
  ]);
});

test("a chosen filter survives a reload, until the reader goes to another version", async (t) => {
  const { page, host } = await visit(t, { root });
  await page.goto(`${host.origin}/v2/`);
  await assertAnswers(page);
  await page.getByLabel("Version").selectOption("v1");
  await page.reload();
  await assertAnswers(page, PORT_QUESTION, OLD_ANSWER);
  assert.deepEqual(await badges(page), ["v1"]);
  await page.goto(`${host.origin}/v1/`);
  await assertAnswers(page, PORT_QUESTION, OLD_ANSWER);
  await page.goto(`${host.origin}/v2/`);
  await assertAnswers(page);
});

test("attributes name the page's version and language, and preset any filter, at any time", async (t) => {
  const { page } = await visit(t, { root, tags: tags('version="v1"') });
  await assertAnswers(page, PORT_QUESTION, OLD_ANSWER);
  await set(page, "language", "fr-CA");
  await ask(page, "port TCP 900?");
  assert.match(await firstShown(page), /^Le serveur.*900/);
  await set(page, "filters", '{"path": "v2/", "version": "", "language": "en"}');
  await page.locator(".results").getByText("7431").first().waitFor();
  assert.deepEqual(
    [await menus(page), await badges(page)],
    [
      ["en", ""],
      ["v2", "English"],
    ],
  );
});

test("the dialog speaks the page's language, fetched on demand, and turns right to left", async (t) => {
  const { page, host } = await visit(t, { root, tags: tags(`strings='{"close": "Zu"}'`) });
  const fetched = () => host.requests.filter((path) => path.includes("dialog-strings-")).length;
  await page.getByRole("button", { name: "Ask the docs" }).waitFor();
  assert.equal(fetched(), 0);
  await page.goto(`${host.origin}/fr/v2/`);
  await page.getByRole("button", { name: "Interroger la doc" }).click();
  await ask(page, "serveurs");
  assert.match(await firstShown(page), /^Le serveur.*7431/);

  await page.evaluate("document.documentElement.lang = 'ar-EG'");
  await page.getByRole("dialog", { name: "اسأل الوثائق" }).waitFor();
  assert.equal(await page.locator(".input").inputValue(), "serveurs");
  const left = async (part: string) => (await page.locator(part).boundingBox())?.x ?? assert.fail(part);
  assert.ok((await left('[aria-label="Zu"]')) < (await left(".input")));
  assert.equal(
    await page
      .locator(".text")
      .first()
      .evaluate((text) => getComputedStyle(text).direction),
    "ltr",
  );
  assert.equal(fetched(), 1);
  await audit(page, "right to left");
});

test("a translation also loads from file://", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(packForFiles(), "index.html")).href);
  await page.evaluate("document.documentElement.lang = 'zh-TW'");
  await page.getByRole("button", { name: "向文件提問" }).waitFor();
});

test("every translation has every string, with the same placeholders", () => {
  const folder = join(REPOSITORY, "site/src/dialog/strings");
  const shape = (name: string) =>
    Object.entries<string>(JSON.parse(readFileSync(join(folder, name), "utf8"))).map(([key, text]) => [
      key,
      text.match(/\{\w+\}/g)?.sort(),
    ]);
  for (const name of readdirSync(folder)) assert.deepEqual(shape(name), shape("en.json"), name);
});
