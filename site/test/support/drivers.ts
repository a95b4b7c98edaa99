// Firefox and WebKitGTK behind one small interface. Playwright drives only its own builds of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "puppeteer-core";
import { findProgram } from "./chromium";

export interface Driver {
  version: string;
  goto(url: string): Promise<unknown>;
  back(): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  /** Presses keys together. Named keys are those of KEYS. */
  press(...keys: string[]): Promise<unknown>;
  /** A PNG in base 64. */
  screenshot(): Promise<string>;
  close(): Promise<unknown>;
}

const KEYS: Record<string, string> = { Control: "\uE009", Enter: "\uE007", Escape: "\uE00C", ArrowDown: "\uE015" };

/** Tries until `attempt` gives something, since a page that is being replaced throws. */
export async function eventually<T>(attempt: () => Promise<T>, what: string): Promise<T> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    const value = await attempt().catch(() => undefined);
    if (value) return value;
  }
  assert.fail(`gave up waiting for ${what}`);
}

export async function firefox(): Promise<Driver> {
  const executablePath = process.env.FIREFOX || findProgram("firefox", "firefox-esr");
  assert.ok(executablePath, "Firefox is not on the PATH. Install it, or set FIREFOX to its path.");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  let page = await browser.newPage();
  return {
    version: await browser.version(),
    // Puppeteer loses track of a tab's loads once it has gone back.
    async goto(url) {
      await page.close();
      page = await browser.newPage();
      await page.goto(url);
    },
    back: () => page.evaluate("setTimeout(() => history.back())"),
    evaluate: (expression) => page.evaluate(expression),
    async press(...keys) {
      for (const key of keys) await page.keyboard.down(key as "Enter");
      for (const key of keys.toReversed()) await page.keyboard.up(key as "Enter");
    },
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function webkit(): Promise<Driver> {
  assert.ok(findProgram("WebKitWebDriver") && findProgram("xvfb-run"), "Install webkit2gtk-driver, xvfb and xauth.");
  const port = await freePort();
  const server = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  const stop = () => process.kill(-(server.pid as number));
  const call = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  const { sessionId, capabilities } = await eventually(() => call("/status"), "WebKitWebDriver")
    .then(() => call("/session", { capabilities: {} }))
    .catch((error) => {
      stop();
      throw error;
    });
  const session = `/session/${sessionId}`;
  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    goto: (url) => call(`${session}/url`, { url }),
    // The driver never answers a script that runs while a page navigates by itself.
    back: () => call(`${session}/back`, {}),
    evaluate: (source) => call(`${session}/execute/sync`, { script: "return (0, eval)(arguments[0])", args: [source] }),
    press(...keys) {
      const strokes = (type: string, names: string[]) => names.map((name) => ({ type, value: KEYS[name] ?? name }));
      const actions = [...strokes("keyDown", keys), ...strokes("keyUp", keys.toReversed())];
      return call(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    screenshot: () => call(`${session}/screenshot`),
    close: () => call(session, undefined, "DELETE").finally(stop),
  };
}
