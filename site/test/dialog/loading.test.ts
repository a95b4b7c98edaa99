import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gate } from "../support/dialog";
import type { Served } from "../support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "../support/quoth";
import { assertFails, firstShown, replied, visit } from "../support/reader";

const root = packFixture();

const isModels = (path: string) => path.includes("/runtime/models-");

test("first results need no model, and the card waits for a moving pointer to rest", async (t) => {
  const { opened, open } = gate();
  const tamper = async (path: string, served: Served) => (isModels(path) ? opened.then(() => served) : served);
  const { page } = await visit(t, { root, tamper });
  await page
    .locator("quoth-ask")
    .evaluate((box, asked) => (box as never as { show(q: string): void }).show(asked), PORT_QUESTION);
  await page.locator(".result").first().hover();
  assert.equal(await page.locator(".answer").count(), 0);

  // The page moves the pointer itself, since a busy machine could leave gaps between real moves.
  const moving = await page
    .locator(".results")
    .evaluate((list) => setInterval(() => list.dispatchEvent(new PointerEvent("pointermove")), 20));
  open();
  await sleep(1500);
  assert.equal(await page.locator(".answer").count(), 0);
  await page.evaluate((timer) => clearInterval(timer), moving);
  await replied(page);
  assert.equal(await page.locator(".answer").count(), 1);
  assert.equal(await firstShown(page), PORT_ANSWER);
});

test("models that are cut short are an error", async (t) => {
  const cut = (served: Served) => ({ ...served, body: served.body.subarray(0, 999) });
  const { page } = await visit(t, { root, tamper: (path, served) => (isModels(path) ? cut(served) : served) });
  await assertFails(page, /models-\w+\.bin is damaged/);
});
