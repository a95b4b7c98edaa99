import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { tags } from "./support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "./support/quoth";
import { ask, assertAnswers, assertLanded, firstShown, followFirst, replied, visit } from "./support/reader";

const root = packFixture();

async function assertBackRestores(page: Page): Promise<void> {
  await page.goBack();
  await replied(page);
  assert.equal(await page.locator(".input").inputValue(), PORT_QUESTION);
  assert.equal(await firstShown(page), PORT_ANSWER);
}

test("a link lands on its sentence, once, and Back restores the question", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  assert.match((await page.locator(".answer a").getAttribute("href")) ?? "", /^\/settings\.html#port:~:text=The%20/);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
  assert.equal(await page.locator("dialog").isVisible(), false);
  const nativeHighlight = await page.evaluate(() => getComputedStyle(document.body, "::target-text").backgroundColor);
  assert.equal(nativeHighlight, "rgba(0, 0, 0, 0)");
  await page.reload();
  assert.equal(await page.evaluate(() => CSS.highlights.size), 0);
  await assertBackRestores(page);
  await page.keyboard.press("Escape");
  await page.reload();
  assert.equal(await page.locator("dialog").isVisible(), false);
});

test("a link to the same page lands too", async (t) => {
  const { page, host } = await visit(t, { root });
  await page.goto(`${host.origin}/settings.html`);
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
  assert.equal(await page.locator("dialog").isVisible(), false);
  await assertBackRestores(page);
});

test("a link opened in a new tab lands, and leaves the dialog open", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  const opening = page.context().waitForEvent("page");
  await page.locator(".answer a").click({ modifiers: ["ControlOrMeta"] });
  await assertLanded(await opening, PORT_ANSWER);
  assert.equal(await page.locator("dialog").isVisible(), true);
});

test("a link lands on the right one of two equal sentences", async (t) => {
  const twice = "<p>Kilns cool slowly. Wait a day.</p><p>Glazes dry slowly. Wait a day.</p>";
  const { page } = await visit(t, { root: packFixture([], (html) => html.replace("</main>", `${twice}</main>`)) });
  await ask(page, '"wait a day"');
  await page.locator('a[href*="-,Wait"]').first().click();
  await assertLanded(page, "Wait a day.");
  const paragraph = await page.evaluate(() => [...(CSS.highlights.get("quoth") ?? [])][0].startContainer.textContent);
  assert.match(paragraph ?? "", /^Glazes/);
});

for (const [hiding, question, sentence] of [
  ["a closed details element", "janitor thread", "The janitor thread removes expired messages every night."],
  ["a closed ARIA tab", "registry licence key", "On Windows, the registry stores the licence key."],
  ["a closed radio tab", "vendor abbreviations", "Fish autoloads abbreviations from a vendor directory."],
]) {
  test(`a link lands inside ${hiding}`, async (t) => {
    const { page } = await visit(t, { root });
    await assertAnswers(page, question, sentence);
    await followFirst(page);
    await assertLanded(page, sentence);
  });
}

/** Swaps the whole body some time after the address changes, then scrolls to the top, as routers do. */
function installRouter(): void {
  const draw = async () => {
    const html = await (await fetch(location.pathname)).text();
    await new Promise((resolve) => setTimeout(resolve, 300));
    document.body.innerHTML = new DOMParser().parseFromString(html, "text/html").body.innerHTML;
    scrollTo(0, 0);
    document.documentElement.dataset.drawn = location.pathname;
  };
  window.addEventListener("popstate", draw);
  document.addEventListener("quoth-navigate", (event) => {
    event.preventDefault();
    history.pushState(null, "", (event as CustomEvent).detail.url);
    draw();
  });
}

test("a client-routed site lands and goes back without a page load", async (t) => {
  const { page } = await visit(t, { root });
  await page.evaluate(installRouter);
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
  await page.goBack();
  await page.locator('html[data-drawn="/"]').waitFor();
  await replied(page);
  assert.equal(await firstShown(page), PORT_ANSWER);
});

test("Back restores an inline box", async (t) => {
  const { page } = await visit(t, { root, tags: tags("inline") });
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
  await assertBackRestores(page);
});
