import assert from "node:assert/strict";
import { test } from "node:test";
import { focused, isOpen, record, reply, result, scripted } from "../support/dialog";
import { tags } from "../support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "../support/quoth";
import { ask, assertAnswers, assertLanded, firstShown, followFirst, replied, visit } from "../support/reader";

const root = packFixture();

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

test("the shortcut passes over a box that the layout hides", async (t) => {
  const { page } = await visit(t, { root, tags: `<div hidden><quoth-ask></quoth-ask></div>${tags()}` });
  await page.keyboard.press("Control+k");
  assert.equal(await page.locator("dialog[open]").isVisible(), true);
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
  const keys = await record(page, "keydown", "keypress", "keyup");
  await page.keyboard.type(" s/");
  await replied(page);
  for (const key of ["Enter", "ArrowDown", "Escape"]) {
    await page.locator(".input").dispatchEvent("keydown", { key, isComposing: true });
  }
  assert.deepEqual(await keys(), []);
  assert.equal(await isOpen(page), true);
  assert.equal(await focused(page), "input");
});

test("the shortcut works on a radio button and a checkbox", async (t) => {
  const { page } = await visit(t, { root, tags: `${tags()}<input type="radio"><input type="checkbox">` });
  for (const role of ["radio", "checkbox"] as const) {
    await page.getByRole(role).press("Control+k");
    assert.equal(await isOpen(page), true, role);
    await page.keyboard.press("Escape");
  }
});

test("arrows go on from Copy and from the explanation", async (t) => {
  const answer = result(["Install it:", { kind: "code", text: "make install" }]);
  const page = await scripted(t, root, () => reply("answer", answer, result(["Or build it."])));
  await ask(page, "How do I install it?");
  for (const [control, key, target] of [
    [".copy", "ArrowDown", "result"],
    [".copy", "ArrowUp", "answer-link"],
    [".why > summary", "ArrowDown", "result"],
    [".result", "ArrowDown", "input"],
    [".input", "ArrowUp", "result"],
  ]) {
    await page.locator(control).press(key);
    assert.equal(await focused(page), target, `${key} on ${control}`);
  }
});

test("Back and Forward bring back each question of a trail", async (t) => {
  const { page } = await visit(t, { root });
  const snapshot = "The snapshot command copies all queues to an archive.";
  const trail = [
    [PORT_QUESTION, PORT_ANSWER],
    ["Which command copies the queues?", snapshot],
    ["Which TCP port does the server listen on?", PORT_ANSWER],
    ["What does the snapshot command copy?", snapshot],
  ];
  for (const [question, answer] of trail) {
    await assertAnswers(page, question, answer);
    await followFirst(page);
    await assertLanded(page, answer);
  }
  for (const [question] of trail.toReversed()) {
    await page.goBack();
    assert.equal(await page.locator(".input").inputValue(), question);
  }
  await page.goForward();
  await replied(page);
  assert.equal(await firstShown(page), snapshot);
  // WebKit empties a box with this attribute on Back.
  assert.equal(await page.locator(".input").getAttribute("autocomplete"), null);
});
