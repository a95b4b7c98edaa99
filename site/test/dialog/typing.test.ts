import assert from "node:assert/strict";
import { test } from "node:test";
import { gist } from "../../src/dialog/paste";
import { audit, CLIPBOARD, gate, record, reply, result, scripted } from "../support/dialog";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "../support/quoth";
import { ask, assertAnswers, assertLanded, firstShown, replied, visit } from "../support/reader";

const root = packFixture();

const UNANSWERABLE = "Which zebras are painted in Antarctica?";
const TRACEBACK = `Traceback (most recent call last):\n${'  File "/srv/app/queue.py", line 12, in send\n    raise ValueError(reason)\n'.repeat(20)}kettle.IdleError: the broker closes an idle connection\n`;

test("typing gives a steady list, and a pause gives the card", async (t) => {
  const { page } = await visit(t, { root });
  await assertAnswers(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.locator(".input").fill("");
  for (const key of "How long until the broker closes an idle connection") {
    await page.keyboard.type(key);
    await page.clock.runFor(160);
    await page.locator(".panel:not(.busy)").waitFor();
    assert.equal(await page.locator(".answer, .notice").count(), 0, key);
  }
  assert.match(await firstShown(page), /ninety seconds/);
  await page.clock.runFor(500);
  await page.locator(".answer").waitFor();
  await page.keyboard.type("s");
  assert.equal(await page.locator(".answer").count(), 0);
});

test("Enter gives the verdict at once, and a second Enter opens the page", async (t) => {
  const { page } = await visit(t, { root });
  await page.clock.install();
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").waitFor();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.insertText(PORT_QUESTION);
  await page.locator(".result").first().waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".answer").waitFor();
  await page.clock.resume();
  await page.keyboard.press("Enter");
  await assertLanded(page, PORT_ANSWER);
});

test("a pause in the middle of a word keeps its matches, and one letter gets no card", async (t) => {
  const { page } = await visit(t, { root });
  await ask(page, "jani");
  assert.match(await firstShown(page), /janitor/);
  assert.equal(await page.locator(".notice").count(), 0);
  await ask(page, "H");
  assert.equal(await page.locator(".answer").count(), 0);
});

test("what the docs do not cover is said to be so, reported once, and sent nowhere", async (t) => {
  const { page, host } = await visit(t, { root });
  const sent: string[] = [];
  page.context().on("request", (request) => sent.push(request.url()));
  const events = await record(page, "quoth-unanswered");
  await ask(page, UNANSWERABLE);
  assert.equal(await page.locator(".notice").count(), 1);
  await page.getByRole("status").getByText("do not seem to answer").waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  assert.deepEqual(await events(), [["quoth-unanswered", UNANSWERABLE, "none"]]);
  assert.deepEqual(
    sent.filter((url) => !url.startsWith(`${host.origin}/quoth/`) || url.includes("?")),
    [],
  );
});

test("typing and Enter are both accepted before the engine has loaded", async (t) => {
  const engine = gate();
  const { page } = await visit(t, {
    root,
    tamper: (path, served) => (/engine-/.test(path) ? engine.opened.then(() => served) : served),
  });
  await page.keyboard.press("Control+k");
  await page.keyboard.type(PORT_QUESTION);
  await page.keyboard.press("Enter");
  assert.match(await page.locator(".results").innerText(), /Looking for the answer/);
  await audit(page, "loading");
  engine.open();
  await assertLanded(page, PORT_ANSWER);
});

test("on a stalled connection the last question's results give way", async (t) => {
  const card = reply("answer", result([PORT_ANSWER]));
  const page = await scripted(t, root, (query) =>
    query.get("q") === PORT_QUESTION ? card : gate().opened.then(() => card),
  );
  await assertAnswers(page);
  await page.locator(".input").fill("Where are the logs?");
  assert.equal(await page.locator(".answer").count(), 0);
  await page.getByText("Looking for the answer").waitFor({ timeout: 10_000 });
  assert.equal(await page.locator(".results a").count(), 0);
});

test("an error gives the reader advice, and keeps its cause for the site's owner", async (t) => {
  const { page } = await visit(t, { root, tamper: (path, served) => (/manifest/.test(path) ? "drop" : served) });
  await ask(page, PORT_QUESTION);
  assert.match(await page.getByRole("alert").innerText(), /Check your connection/);
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /CORS|manifest/);
  await page.getByText("Details").click();
  assert.match(await page.getByRole("alert").innerText(), /manifest\.bin.*CORS/);
  await audit(page, "error");
});

test("a pasted traceback is searched by its error line, and a long paste by its start", async (t) => {
  const { page } = await visit(t, { root }, CLIPBOARD);
  await page.keyboard.press("Control+k");
  await page.evaluate((text) => navigator.clipboard.writeText(text), TRACEBACK);
  await page.keyboard.press("ControlOrMeta+v");
  await replied(page);
  assert.equal(await page.locator(".input").inputValue(), "kettle.IdleError: the broker closes an idle connection");
  assert.match(await firstShown(page), /ninety seconds/);
  await ask(page, "janitor thread ".repeat(300));
  assert.match(await firstShown(page), /janitor/);
});

test("the error line is found in the traces of several languages", () => {
  Object.assign(globalThis, { MAX_QUESTION_LENGTH: 1000 });
  const frames = "\n    at send (/srv/app/queue.js:12:3)".repeat(40);
  for (const [pasted, line] of [
    [`Uncaught TypeError: queue is not a function${frames}`, "TypeError: queue is not a function"],
    [`TypeError: queue is not a function${frames.replaceAll("\n", "")}`, "TypeError: queue is not a function"],
    [
      `a.WrapException: failed${frames}\r\nCaused by: java.io.IOException: disk full${frames}`,
      "java.io.IOException: disk full",
    ],
    ["   Compiling app\nerror[E0382]: use of moved value\n --> src/main.rs:4:5", "error[E0382]: use of moved value"],
    ["panic: nil map\n\ngoroutine 1 [running]:\nmain.main()", "panic: nil map"],
    ["starting\nreading\nkettle: cannot open queue\nstopping", "kettle: cannot open queue"],
    ["Why do I get an\nerror at start?", "Why do I get an error at start?"],
    ["ValueError: as it was typed ", "ValueError: as it was typed "],
    ["x".repeat(1_000_000), "x".repeat(1000)],
  ]) {
    assert.equal(gist(pasted), line);
  }
});
