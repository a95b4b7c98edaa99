// Sites that `quoth pack --render` writes and `quoth serve` shows.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { folderWith, PORT_ANSWER, PORT_QUESTION, quoth, startServe, temporaryFolder } from "./support/quoth";
import { assertAnswers, firstShown, newPage, replied, visit } from "./support/reader";

const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const LONG = "a_name_without_any_break_".repeat(4);
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const filler = (name: string) => Array.from({ length: 40 }, (_, i) => `Shelf ${i} of ${name} holds jam.`).join("\n\n");

const DOCS: Record<string, string | Buffer> = {
  "quoth.toml": 'terms = ["hot standby", "cold storage"]',
  "index.md": `# Kettle\n\n${PORT_ANSWER}\n`,
  "ch38.md": `# ${LONG}\n\nThe name is long.\n`,
  "ch39.md": `# Marks\n\n## First part\n\n:::danger[Never do this]\nBoil it dry.\n:::\n\n- [x] Fill it.\n- [ ] Descale it.

![Dot](data:image/png;base64,${PIXEL}) ![Spot](spot.png)\n\n<video src="film.webm" width="900"></video>

Set \`${LONG}\` at <https://example.com/${LONG}>.\n\n| Name | Use |\n| - | - |\n| \`${LONG}\` | None. |

${filler("marks")}\n\n## Last part\n\nStart the hot standby at noon.\n`,
  "ch40.md": `# Servers\n\nWe like the hot standby.\n\n${filler("servers")}

A hot standby is a server that follows another. Cold storage is a place for old files.\n`,
  "hidden.md": "---\nunlisted: true\n---\n# Hidden\n\nIt is in no menu.\n",
  "spot.png": Buffer.from(PIXEL, "base64"),
  "film.webm": "",
  ...Object.fromEntries(
    Array.from({ length: 37 }, (_, i) => [`ch${i + 1}.md`, `# Part ${i + 1}\n\nIt has ${i} cups.`]),
  ),
};

function render(files: typeof DOCS, ...flags: string[]): string {
  const site = temporaryFolder();
  quoth(["pack", folderWith(files), "--quick", "--render", "-o", site, ...flags]);
  return site;
}

const help = render(DOCS, "--offline");
const open = (page: Page, name: string) => page.goto(pathToFileURL(join(help, name)).href);

async function assertInView(page: Page, selector: string, text: string): Promise<void> {
  const seen = await page.waitForFunction((wanted) => {
    const element = document.querySelector(wanted);
    const { left = 0, top = 0, height = 0 } = element?.getClientRects()[0] ?? {};
    return element?.contains(document.elementFromPoint(left + 2, top + height / 2)) && element.textContent;
  }, selector);
  assert.equal(await seen.jsonValue(), text);
}

test("a term leads to its entry, and the entry to the definition and to each use", async (t) => {
  const page = await newPage(t);
  await open(page, "ch39.html");
  await page.getByRole("link", { name: "hot standby" }).click();
  await assertInView(page, ":target dfn", "hot standby");
  await page.locator(":target a").first().click();
  await assertInView(page, ":target", "hot standby");
  assert.match(await page.locator("p:has(:target)").innerText(), /^A hot standby is a server/);
  await page.goBack();
  await page.locator(":target .uses a").click();
  await assertInView(page, "p:has(:target)", "Start the hot standby at noon.");
});

test("the lists of terms and of pages can be filtered", async (t) => {
  const page = await newPage(t);
  await open(page, "quoth/site-terms.html");
  await page.getByLabel("Filter this list").fill("OLD files");
  assert.deepEqual(await page.locator("dfn:visible").allInnerTexts(), ["cold storage"]);
  assert.equal(await page.locator(".count").innerText(), "1 of 2");
  await open(page, "quoth/site-pages.html");
  await page.getByLabel("Filter this list").fill("serv");
  assert.deepEqual(await page.locator(".contents li:visible").allInnerTexts(), ["Servers"]);
});

test("the menu shows the current page, and the page its boxes, marks, images and video", async (t) => {
  const page = await newPage(t);
  await open(page, "ch39.html");
  await assertInView(page, ".menu [aria-current]", "Marks");
  await assertInView(page, ".outline a", "First part");
  assert.match(await page.locator("aside.warning").innerText(), /Never do this\s+Boil it dry/);
  assert.equal(await page.getByRole("checkbox", { checked: true }).count(), 1);
  assert.equal(await page.getByRole("checkbox", { checked: false }).count(), 1);
  assert.deepEqual(await page.evaluate(() => [...document.images].map((image) => image.naturalWidth)), [1, 1]);
  assert.ok(await page.locator('video[controls][src$="film.webm"]').isVisible());
});

test("on a phone, the outline is above the text, nothing sticks out, and axe finds nothing", async (t) => {
  const page = await newPage(t, PHONE);
  for (const name of ["quoth/site-pages.html", "quoth/site-terms.html", "ch38.html", "ch39.html"]) {
    await open(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, name);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
      name,
    );
  }
  await assertInView(page, ".outline summary", "On this page");
  await page.getByText("On this page").tap();
  await page.getByRole("link", { name: "Last part" }).tap();
  await assertInView(page, ":target", "Last part");
});

const controlled = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("with service_worker, every page of a site under a base URL works with the network off", async (t) => {
  const twins = { "guide.md": "# Outer\n\nIt is a file.", "guide/index.md": "# Inner\n\nIt is a folder." };
  const root = render({ ...DOCS, ...twins, "quoth.toml": "service_worker = true" }, "--base-url", "/docs/");
  const { page, host } = await visit(t, { root, prefix: "/docs/" });
  await controlled(page);
  host.options.tamper = () => "drop";
  for (const [name, title] of Object.entries({
    "quoth/site-pages.html": "All pages",
    "quoth/site-terms.html": "Terms",
    "hidden.html": "Hidden",
    "guide.html": "Outer",
    "guide/": "Inner",
    ch39: "Marks",
  })) {
    await page.goto(`${host.origin}/docs/${name}`);
    assert.equal(await page.locator("h1").innerText(), title);
  }
  assert.equal(await page.evaluate(() => document.images[1].naturalWidth), 1);
  await assertInView(page, ".menu [aria-current]", "Marks");
  await assertAnswers(page);
});

for (const base of ["/docs/", "https://example.com/docs/"]) {
  test(`a site's own pages under ${base} are cached, with what their styles import`, async (t) => {
    const head = '<link rel="stylesheet" href="css/a.css?v=1"><style>@import "css/own.css";</style>';
    const root = folderWith({
      "index.html": `<script type="module" src="quoth/quoth.js"></script><quoth-ask service-worker="sw.js"></quoth-ask>`,
      "port.html": `<title>Port</title>${head}<p>${PORT_ANSWER}</p>`,
      "css/a.css": "@import url(deep/b.css);",
      "css/deep/b.css": "@import '../a.css'; @import 'c.css';",
      "css/deep/c.css": "p { z-index: 7 }",
      "css/own.css": "p { order: 8 }",
      "sw.js": 'importScripts("quoth/quoth-sw.js"); quothOffline({ pages: true });',
    });
    quoth(["pack", root, "--quick", "--base-url", base]);
    const { page, host } = await visit(t, { root, prefix: "/docs/" });
    await controlled(page);
    host.options.tamper = () => "drop";
    await page.goto(`${host.origin}/docs/port.html`);
    const { zIndex, order } = await page.locator("p").evaluate((p) => ({ ...getComputedStyle(p) }));
    assert.deepEqual([zIndex, order], ["7", "8"]);
  });
}

test("serve reloads an open tab when its text changes, and a page that has gone leads back", async (t) => {
  const docs = folderWith({ "index.md": DOCS["index.md"], "old/lid.html": "<h1>Lid</h1><p>The lid opens.</p>" });
  const server = await startServe(docs, "--quick");
  t.after(server.stop);
  const page = await newPage(t);
  await page.goto(`${server.origin}/old/lid.html`);
  await assertAnswers(page);

  const changed = PORT_ANSWER.replace("7431", "8542");
  await Promise.all([page.waitForEvent("load"), writeFileSync(join(docs, "index.md"), `# Kettle\n\n${changed}`)]);
  await assertAnswers(page, undefined, changed);

  rmSync(join(docs, "old"), { recursive: true });
  await page.getByRole("link", { name: "home page" }).click();
  await page.getByRole("heading", { name: "Kettle" }).waitFor();
});

test("on a phone, serve's button is on screen however wide the page, and offers the site's questions", async (t) => {
  const docs = folderWith({
    "quoth.toml": `suggestions = ["${PORT_QUESTION}"]`,
    "index.md": DOCS["index.md"],
    "wide.html": `<meta name="viewport" content="width=device-width, initial-scale=1"><pre>${LONG} ${LONG}</pre>`,
  });
  const server = await startServe(docs, "--quick", "--no-watch");
  t.after(server.stop);
  const page = await newPage(t, PHONE);
  for (const name of ["wide.html", "index.html"]) {
    await page.goto(`${server.origin}/${name}`);
    const button = page.locator("quoth-ask .button");
    const margins = await button.evaluate((element) => {
      const { right, bottom } = element.getBoundingClientRect();
      const { offsetLeft, offsetTop, width, height } = visualViewport as VisualViewport;
      return [offsetLeft + width - right, offsetTop + height - bottom];
    });
    assert.ok(Math.min(...margins) >= 0, name);
    await button.dispatchEvent("click");
    await page.getByText(PORT_QUESTION).dispatchEvent("click");
    await replied(page);
    assert.equal(await firstShown(page), PORT_ANSWER);
  }
});
