import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { audit, reply, result, scripted } from "../support/dialog";
import { tags } from "../support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture } from "../support/quoth";
import { ask, assertAnswers, assertLanded, visit } from "../support/reader";

const WIDE = '<pre style="width:1400px">wide</pre>';
const root = packFixture([], (html) =>
  html.replace("<dd><p>This", '<dd><p style="width:1200px;padding-left:500px">This'),
);
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

/** Where a rectangle of the page is on the screen: left, top, right and bottom, in the screen's own pixels. */
function onScreen(page: Page, rectangle: string): Promise<number[]> {
  return page.evaluate(`((box, { offsetLeft: x, offsetTop: y, scale }) =>
    [box.left - x, box.top - y, box.right - x, box.bottom - y].map((edge) => Math.round(edge * scale) + 0)
  )(${rectangle}, visualViewport)`);
}

const part = (name: string) =>
  `document.querySelector("quoth-ask").shadowRoot.querySelector("${name}").getBoundingClientRect()`;

for (const [kind, viewport] of [
  ["a page wider than the screen", "width=device-width, initial-scale=1"],
  ["a page that the phone zooms out", "width=980"],
]) {
  test(`on ${kind}, the button is in view, the dialog fills the screen and landing shows the start`, async (t) => {
    const { page } = await visit(
      t,
      {
        root,
        tags: tags("floating") + WIDE,
        tamper: (path, served) =>
          path.startsWith("/quoth/")
            ? served
            : { ...served, body: Buffer.from(String(served.body).replace(/width=device[^"]*/, viewport)) },
      },
      PHONE,
    );
    const [, top, right, bottom] = await onScreen(page, part(".button"));
    assert.deepEqual([top, right, bottom], [646, 344, 684]);
    await page.keyboard.press("Control+k");
    assert.deepEqual(await onScreen(page, part(".panel")), [0, 0, 360, 700]);
    assert.equal((await onScreen(page, part(".box")))[3], 58);
    await assertAnswers(page);
    await page.keyboard.press("Enter");
    await assertLanded(page, PORT_ANSWER);
    await page.waitForTimeout(400);
    const [x, y] = await onScreen(page, '[...CSS.highlights.get("quoth")][0].getClientRects()[0]');
    assert.ok(x >= 0 && x < 330 && y >= 0 && y < 690, `the sentence starts at ${x}, ${y}`);
  });
}

test("a long breadcrumb loses its start, not its end", async (t) => {
  const headings = ["Server administration and operation", "Connections and authentication", "Listening ports"];
  const page = await scripted(
    t,
    root,
    () => reply("answer", result(["One."], { headings }), result(["Two."], { headings })),
    PHONE,
  );
  await ask(page, PORT_QUESTION);
  const ends = await page
    .getByText("Listening ports", { exact: true })
    .evaluateAll((crumbs) =>
      crumbs.map((crumb) => crumb.getBoundingClientRect().right <= 360 && crumb.scrollWidth <= crumb.clientWidth),
    );
  assert.deepEqual(ends, [true, true]);
  await audit(page, "long breadcrumbs");
});
