import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { tags } from "./support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "./support/quoth";
import { ask, assertAnswers, assertLanded, firstShown, replied, visit } from "./support/reader";

const root = packFixture();
const UNANSWERABLE = "Which server paints zebras in Antarctica?";

const focused = (page: Page) =>
  page.evaluate(() => {
    const active = document.activeElement;
    return active?.shadowRoot?.activeElement?.className ?? active?.localName;
  });
const isOpen = (page: Page) => page.locator("dialog").isVisible();

async function record(page: Page, target: "document" | "window", ...types: string[]) {
  await page.evaluate(
    ([name, listened]) => {
      const log: unknown[] = [];
      Object.assign(window, { log });
      for (const type of listened) {
        window[name].addEventListener(type, (event) => log.push([type, (event as CustomEvent).detail?.question]), true);
      }
    },
    [target, types] as const,
  );
  return () => page.evaluate("log");
}

test("only a script of under 15 kB loads until the reader reaches for the box", async (t) => {
  const { page, host } = await visit(t, { root });
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    host.requests.filter((path) => path.startsWith("/quoth/")),
    ["/quoth/quoth.js"],
  );
  assert.ok(gzipSync(readFileSync(join(root, "quoth/quoth.js"))).length <= 15_000);
  await Promise.all([page.context().waitForEvent("request", (r) => /engine-/.test(r.url())), page.hover("quoth-ask")]);
});

test("typing is accepted before the engine has loaded", async (t) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const { page } = await visit(t, {
    root,
    tamper: (path, served) => (/engine-/.test(path) ? held.then(() => served) : served),
  });
  await page.keyboard.press("Control+k");
  await page.keyboard.type(PORT_QUESTION);
  assert.match(await page.locator(".results").innerText(), /Looking for the answer/);
  release();
  await replied(page);
  assert.equal(await firstShown(page), PORT_ANSWER);
});

test("the card shows the sentence in its context, and why it was chosen", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  const card = page.locator(".answer");
  assert.equal(await card.locator(".label").innerText(), "port (integer)");
  assert.equal(await card.locator(".breadcrumb").innerText(), "Settings › Network");
  assert.equal(await card.locator(".inline-code").innerText(), "7431");
  assert.deepEqual(await card.locator(".context").allInnerTexts(), [
    "This entry matters on shared machines.",
    "A change takes effect after a restart.",
  ]);
  assert.match((await card.locator("mark").allInnerTexts()).join(" "), /listens/);
  assert.equal(await card.locator(".proof").textContent(), "");
  await card.getByText("Why this answer").click();
  await card.getByText("“server” is in the sentence.").waitFor();
});

test("highlights count code points", async (t) => {
  const { page } = await visit(t, { root });
  await ask(page, "healthy replica");
  assert.equal((await page.locator(".text").first().locator("mark").allInnerTexts()).join(" "), "healthy replica");
});

test("code and steps come with the sentence that introduces them, and can be copied", async (t) => {
  const { page } = await visit(t, { root }, { permissions: ["clipboard-read", "clipboard-write"] });
  await ask(page, "How do I install Kettle on Debian?");
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "apt-get update\napt-get install kettle");
  await ask(page, "How do I upgrade a cluster?");
  assert.deepEqual(await page.locator(".steps li").allInnerTexts(), [
    "Drain one node.",
    "Replace its package.",
    "Start it again.",
  ]);
});

test("an unanswered question is said to be so, and reported once, when it is finished", async (t) => {
  const { page, host } = await visit(t, { root });
  const sent: string[] = [];
  page.context().on("request", (request) => sent.push(request.url()));
  const events = await record(page, "document", "quoth-unanswered");
  await ask(page, UNANSWERABLE);
  assert.equal(await page.locator(".answer").count(), 0);
  assert.match(await page.locator(".results").innerText(), /do not seem to answer.*Nearest passages/s);
  await page.getByRole("status").getByText("do not seem to answer").waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  assert.deepEqual(await events(), [["quoth-unanswered", UNANSWERABLE]]);
  assert.deepEqual(
    sent.filter((url) => !url.startsWith(`${host.origin}/quoth/`) || url.includes("?")),
    [],
  );
});

test("a listed result shows the start of the code that it introduces", async (t) => {
  const { page } = await visit(t, { root });
  await ask(page, "Can zebras paint Debian in Antarctica?");
  assert.equal(await page.locator(".result code.preview").innerText(), "apt-get update apt-get install kettle");
});

test("the wheel does not scroll the page behind the dialog", async (t) => {
  const { page } = await visit(t, { root });
  await page.addStyleTag({ content: "body { height: 5000px }" });
  await page.keyboard.press("Control+k");
  const wheelAt = async (x: number, y: number) => {
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, 300);
    await page.waitForTimeout(300);
  };
  await wheelAt(5, 5);
  await wheelAt(640, 90);
  assert.equal(await page.evaluate("scrollY"), 0);
  await page.keyboard.press("Escape");
  await wheelAt(640, 90);
  await page.waitForFunction("scrollY > 0");
});

test("filters appear when the site has them, if they offer a choice", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  assert.equal(await page.getByRole("combobox").count(), 1);
  await page.getByRole("combobox", { name: "version" }).selectOption("1");
  await replied(page);
  assert.equal(await firstShown(page), "The first release of the server listened on UDP port 900.");
});

test("the keyboard alone opens, moves, closes and follows", async (t) => {
  const { page } = await visit(t, { root });
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.type(PORT_QUESTION);
  await replied(page);
  await page.getByRole("status").getByText(PORT_ANSWER).waitFor({ state: "attached" });
  for (const [key, target] of [
    ["ArrowDown", "answer-link"],
    ["ArrowDown", "result"],
    ["ArrowUp", "answer-link"],
    ["Backspace", "input"],
    ["Escape", "button"],
    ["Control+k", "input"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(page), target, key);
  }
  assert.equal(await page.locator(".input").inputValue(), PORT_QUESTION.slice(0, -1));
  await replied(page);
  await page.keyboard.press("Enter");
  await assertLanded(page, PORT_ANSWER);
});

test("the shortcut is configurable, and silent inside the page's inputs", async (t) => {
  const { page } = await visit(t, { root, tags: tags('shortcut="/"') });
  await page.keyboard.press("Control+k");
  await page.getByLabel("Newsletter address").press("/");
  assert.equal(await isOpen(page), false);
  assert.equal(await page.getByLabel("Newsletter address").inputValue(), "/");
  await page.locator("h1").click();
  await page.keyboard.type("/a/b");
  assert.equal(await page.locator(".input").inputValue(), "a/b");
});

test("keys never reach the page's shortcuts, and are ignored during composition", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  const keys = await record(page, "document", "keydown", "keypress", "keyup");
  await page.keyboard.type(" s/");
  await replied(page);
  for (const key of ["Enter", "ArrowDown", "Escape"]) {
    await page.locator(".input").dispatchEvent("keydown", { key, isComposing: true });
  }
  assert.deepEqual(await keys(), []);
  assert.equal(await isOpen(page), true);
  assert.equal(await focused(page), "input");
});

test("axe finds nothing in any state, light or dark, and nothing overflows 360 px", async (t) => {
  const { page } = await visit(t, { root }, { viewport: { width: 360, height: 700 } });
  await page.evaluate(axe.source);
  const audit = async (state: string) => {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run(document.querySelector('quoth-ask'))");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
        `${state}, ${colorScheme}`,
      );
    }
    const overflow = await page.locator(".results").evaluate((results) => results.scrollWidth - results.clientWidth);
    assert.equal(overflow, 0, state);
  };
  await audit("closed");
  await page.keyboard.press("Control+k");
  await audit("empty");
  await ask(page, "How do I install Kettle on Debian?");
  await page.getByText("Why this answer").click();
  await page.locator(".proof li").first().waitFor();
  await audit("answered");
  await ask(page, UNANSWERABLE);
  await audit("unanswered");
  await ask(page, "long ".repeat(300));
  assert.match(await firstShown(page), /longer than 1000 characters/);
  await audit("error");
});

test("inline, translated and themed", async (t) => {
  const strings = JSON.stringify({ placeholder: "Stellen Sie eine Frage", answer: "Beste Antwort" });
  const style = "<style>quoth-ask{--quoth-surface:#102030} quoth-ask::part(heading){color:#010203}</style>";
  const { page } = await visit(t, { root, tags: tags(`inline strings='${strings}'`) + style });
  await page.getByPlaceholder("Stellen Sie eine Frage").fill(PORT_QUESTION);
  await replied(page);
  assert.equal(await page.locator("dialog").count(), 0);
  const heading = page.getByRole("heading", { name: "Beste Antwort" });
  assert.equal(await heading.evaluate((node) => getComputedStyle(node).color), "rgb(1, 2, 3)");
  const surface = await page.locator(".answer").evaluate((node) => getComputedStyle(node).backgroundColor);
  assert.equal(surface, "rgb(16, 32, 48)");
});

test("it survives being loaded twice and page swaps, with one engine", async (t) => {
  const twice = `${tags()}<script type="module" src="/quoth/quoth.js?again"></script>`;
  const { page, host } = await visit(t, { root, tags: twice });
  await assertAnswers(page);
  await page.evaluate(() => {
    document.body.innerHTML = "<p>Another page</p><quoth-ask></quoth-ask>";
  });
  await page.keyboard.press("Control+k");
  assert.equal(await isOpen(page), true);
  await assertAnswers(page);
  assert.equal(host.requests.filter((path) => /engine-/.test(path)).length, 1);
});

test("markup in documents and questions stays text", async (t) => {
  const { page } = await visit(t, { root });
  await ask(page, 'banner template <img src=x onerror=pwned()> "<script>pwned()</script>"');
  const shown = await page.locator(".results").innerText();
  assert.ok(shown.includes("<script>pwned()</script> and <img src=x onerror=pwned()> as literal text"), shown);
  assert.ok(shown.includes("Templates <img src=x onerror=pwned()>"), shown);
  assert.equal(await page.locator("quoth-ask :is(img, script)").count(), 0);
});
