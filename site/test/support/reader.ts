// Drives a page as a reader would.

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launchChromium, TSX_HELPER } from "./chromium";
import { Host, type HostOptions } from "./host";
import { PORT_ANSWER, PORT_QUESTION } from "./quoth";

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** A page in a fresh profile. The test fails if a script in it throws. */
export async function newPage(t: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= launchChromium();
  const context = await (await browser).newContext(options);
  context.setDefaultTimeout(30_000);
  await context.addInitScript(TSX_HELPER);
  const thrown: string[] = [];
  context.on("weberror", (failure) => thrown.push(failure.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(thrown, []);
  });
  return context.newPage();
}

export async function startHost(t: TestContext, options: HostOptions): Promise<Host> {
  const host = await Host.start(options);
  t.after(() => host.stop());
  return host;
}

/** Serves a site and opens its first page. */
export async function visit(t: TestContext, options: HostOptions, contextOptions?: BrowserContextOptions) {
  const host = await startHost(t, options);
  const page = await newPage(t, contextOptions);
  await page.goto(host.origin + (options.prefix ?? "/"));
  return { host, page };
}

/** Enters a question, opening the dialog if need be, and waits for the reply or the error. */
export async function ask(page: Page, question: string): Promise<void> {
  await page.locator("quoth-ask .input").waitFor({ state: "attached" });
  if (!(await page.locator("quoth-ask .input").isVisible())) await page.locator("quoth-ask .button").click();
  await page.locator("quoth-ask .input").fill(question);
  await replied(page);
}

export async function replied(page: Page): Promise<void> {
  await page.locator('.results[aria-busy="false"] :is(a, .notice, .error, .hint)').first().waitFor();
}

/** The first result's sentence. */
export function firstShown(page: Page): Promise<string> {
  return page.locator(".results .text").first().innerText();
}

export async function assertAnswers(page: Page, question = PORT_QUESTION, answer = PORT_ANSWER): Promise<void> {
  await ask(page, question);
  assert.equal(await firstShown(page), answer);
}

export async function assertFails(page: Page, cause: RegExp): Promise<void> {
  await ask(page, PORT_QUESTION);
  assert.match((await page.getByRole("alert").locator(".cause").textContent()) ?? "", cause);
}

/** Waits until exactly `sentence` is highlighted, visible and inside the window. */
export async function assertLanded(page: Page, sentence: string): Promise<void> {
  const landed = await page.waitForFunction(() => {
    const ranges = [...(CSS.highlights.get("quoth") ?? [])] as Range[];
    const { top, bottom, height } = ranges[0]?.getBoundingClientRect() ?? {};
    const isShown = height > 0 && top >= 0 && bottom <= innerHeight;
    return isShown && ranges[0].startContainer.parentElement?.checkVisibility() && ranges.map(String);
  });
  assert.deepEqual(await landed.jsonValue(), [sentence]);
}

export async function followFirst(page: Page): Promise<void> {
  await page.locator(".results a").first().click();
}
