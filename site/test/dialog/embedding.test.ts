import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { audit, isOpen } from "../support/dialog";
import { tags } from "../support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "../support/quoth";
import { ask, assertAnswers, assertLanded, replied, visit } from "../support/reader";

const root = packFixture();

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

test("the code that draws replies is fetched again after a failure", async (t) => {
  const { page, host } = await visit(t, { root, tamper: (path, served) => (/dialog-/.test(path) ? "drop" : served) });
  await ask(page, PORT_QUESTION);
  host.options.tamper = undefined;
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText(PORT_ANSWER).first().waitFor();
});

test("it follows a theme that turns dark by an attribute or a class, whatever the system prefers", async (t) => {
  const { page } = await visit(t, { root }, { colorScheme: "dark" });
  await page.addStyleTag({
    content: `body { background: #fff; transition: background 50ms }
      [data-theme=night] body { background: oklch(0.2 0 0) } body.dim { background: none; color: #eee }`,
  });
  const turns = (colour: string) =>
    page.waitForFunction((wanted) => {
      const parts = document.querySelector("quoth-ask")?.shadowRoot?.querySelectorAll(".button, .panel") ?? [];
      return [...parts].every((part) => getComputedStyle(part).backgroundColor === wanted);
    }, colour);
  const [light, dark] = ["rgb(245, 246, 250)", "rgb(20, 21, 29)"];
  await page.keyboard.press("Control+k");
  await turns(light);
  for (const [change, colour] of [
    ["document.documentElement.dataset.theme = 'night'", dark],
    ["document.documentElement.dataset.theme = 'day'", light],
    ["document.body.className = 'dim'", dark],
    ["document.querySelector('quoth-ask').setAttribute('theme', 'light')", light],
  ]) {
    await page.evaluate(change);
    await turns(colour);
  }
});

test("an empty box offers the site's questions and the reader's recent ones", async (t) => {
  const { page } = await visit(t, {
    root,
    tags: tags(`suggestions='${JSON.stringify([PORT_QUESTION, "Is it free?"])}'`),
  });
  const offered = () => page.locator(".results :is(.heading, .question)").allInnerTexts();
  await page.keyboard.press("Control+k");
  assert.deepEqual(await offered(), ["Try asking", PORT_QUESTION, "Is it free?"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await replied(page);
  await page.keyboard.press("Enter");
  await assertLanded(page, PORT_ANSWER);
  await page.keyboard.press("Control+k");
  assert.deepEqual(await offered(), ["Recent questions", PORT_QUESTION, "Try asking", "Is it free?"]);
  await audit(page, "offering questions");
  await page.getByRole("button", { name: "Clear" }).click();
  assert.deepEqual(await offered(), ["Try asking", PORT_QUESTION, "Is it free?"]);

  await page.locator("quoth-ask").evaluate((box) => box.setAttribute("recent", "off"));
  await assertAnswers(page);
  await page.keyboard.press("Escape");
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});
