// The main flows in Firefox and WebKitGTK, with axe on every state. Run it with `npm run test:browsers`.
// With SCREENSHOTS set to a folder, it also leaves a picture of each state there.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { AXE_RUN } from "./support/dialog";
import { type Driver, eventually, firefox, webkit } from "./support/drivers";
import { tags } from "./support/host";
import { PORT_ANSWER, PORT_QUESTION, packFixture, packForFiles } from "./support/quoth";
import { startHost } from "./support/reader";

const root = packFixture();
writeFileSync(join(root, "sw.js"), 'importScripts("quoth/quoth-sw.js"); quothOffline({ pages: true });');
const files = packForFiles();

const part = (selector: string) => `document.querySelector("quoth-ask").shadowRoot.querySelector('${selector}')`;

for (const [name, start] of Object.entries({ firefox, webkit })) {
  describe(name, () => {
    let browser: Driver;
    before(async () => {
      browser = await start();
    });
    after(() => browser?.close());

    const until = (expression: string) => eventually(() => browser.evaluate(expression), expression);
    const shown = (selector: string) => until(`${part(selector)}?.textContent`);
    const type = async (text: string) => {
      await browser.evaluate(`${part(".input")}.select()`);
      for (const key of text.toLowerCase().replace("?", "")) await browser.press(key);
    };
    const open = async (url: string) => {
      await browser.goto(url);
      await shown(".button");
      await browser.press("Control", "k");
      await until(`${part("dialog")}.open`);
    };

    async function audit(state: string): Promise<void> {
      if (!(await browser.evaluate("'axe' in window"))) await browser.evaluate(`${axe.source}; true`);
      for (const theme of ["dark", "light"]) {
        await browser.evaluate(`document.querySelector("quoth-ask").setAttribute("theme", "${theme}")`);
        assert.deepEqual(await browser.evaluate(AXE_RUN), [], `${state}, ${theme}`);
      }
      const folder = process.env.SCREENSHOTS;
      if (folder) writeFileSync(join(folder, `${name}-${state}.png`), await browser.screenshot(), "base64");
    }

    async function askLandAndReturn(url: string): Promise<void> {
      await open(url);
      await type(PORT_QUESTION);
      assert.equal(await shown(".answer .text"), PORT_ANSWER);
      await audit("answer");
      await browser.press("Enter");
      assert.equal(await until(`[...CSS.highlights.get("quoth")].join()`), PORT_ANSWER);
      await browser.back();
      assert.equal(await shown("dialog[open] .answer .text"), PORT_ANSWER);
      assert.match(String(await browser.evaluate(`${part(".input")}.value`)), /^which tcp port/);
    }

    test("over HTTP", async (t) => {
      t.diagnostic(browser.version);
      await askLandAndReturn((await startHost(t, { root })).origin);
    });

    test("from file://", () => askLandAndReturn(pathToFileURL(join(files, "index.html")).href));

    test("with the network off", async (t) => {
      const host = await startHost(t, { root, tags: tags('service-worker="/sw.js"') });
      await browser.goto(host.origin);
      // WebKit can miss a worker's changes of state, but one that controls the page has been installed.
      await until("navigator.serviceWorker.controller !== null");
      host.options.tamper = () => "drop";
      await askLandAndReturn(`${host.origin}/guide/`);
    });

    test("in every other state", async (t) => {
      const host = await startHost(t, { root, tags: tags(`suggestions='["How do I upgrade a cluster?"]'`) });
      host.options.tamper = (path, served) => (path.includes("manifest") ? { ...served, status: 503 } : served);
      await open(host.origin);
      await audit("empty");
      await browser.press("ArrowDown");
      await browser.press("Enter");
      await shown(".error");
      await audit("error");
      host.options.tamper = undefined;
      await browser.press("Enter");
      await shown(".answer .steps");
      await audit("steps");
      await type("How do I install Kettle on Debian?");
      await shown(".answer .code");
      await browser.evaluate(`${part(".why")}.open = true`);
      await shown(".proof li");
      await browser.evaluate(`${part(".logic")}.open = true`);
      await audit("explained");
      await shown(".logic[open] .form");
      await type("settings");
      await until(`${part('[aria-busy="false"] .result')} !== null`);
      await audit("list");
      await type("Which zebras are painted in Antarctica?");
      await shown(".notice");
      await audit("none");
      await browser.evaluate(`document.documentElement.lang = "ar"`);
      await shown(".right-to-left");
      await audit("right-to-left");
      await browser.press("Escape");
      await until(`!${part("dialog")}.open`);
      await audit("closed");
    });
  });
}
