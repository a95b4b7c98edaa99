// The main flow in Firefox, over WebDriver BiDi. Run it with `npm run test:firefox`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { findProgram } from "./support/chromium";
import { PORT_ANSWER, PORT_QUESTION, packFixture, packForFiles } from "./support/quoth";
import { startHost } from "./support/reader";

const SHOWN = `document.querySelector("quoth-ask")?.shadowRoot?.querySelector('[aria-busy="false"] .text')?.textContent`;
const HIGHLIGHTED = `[...(CSS.highlights.get("quoth") ?? [])].join()`;

test("Firefox asks, lands on the sentence and goes back, over HTTP and from file://", async (t) => {
  const executablePath = process.env.FIREFOX || findProgram("firefox", "firefox-esr");
  assert.ok(executablePath, "Firefox is not on the PATH. Install it, or set FIREFOX to its path.");
  const host = await startHost(t, { root: packFixture() });
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  t.diagnostic(await browser.version());

  for (const url of [host.origin, pathToFileURL(join(packForFiles(), "index.html")).href]) {
    const page = await browser.newPage();
    const eventually = async (expression: string) => (await page.waitForFunction(expression)).jsonValue();
    await page.goto(url);
    await page.click("quoth-ask");
    await page.keyboard.type(PORT_QUESTION);
    assert.equal(await eventually(SHOWN), PORT_ANSWER);
    await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
    assert.match(page.url(), /settings\.html#port/);
    assert.equal(await eventually(HIGHLIGHTED), PORT_ANSWER);
    await page.evaluate("history.back()");
    assert.equal(await eventually(SHOWN), PORT_ANSWER);
  }
});
