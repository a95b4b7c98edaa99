import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { type Served, type Tamper, tags } from "./support/host";
import { PORT_ANSWER, packFixture, quoth, temporaryFolder } from "./support/quoth";
import {
  assertAnswers,
  assertFails,
  assertLanded,
  firstShown,
  followFirst,
  replied,
  startHost,
  visit,
} from "./support/reader";

const root = packFixture();
const CORS = { "Access-Control-Allow-Origin": "*" };
const STRICT = "default-src 'none'; style-src 'self'; connect-src 'self'; require-trusted-types-for 'script'";
const FALLBACK_PAGE: Served = {
  status: 200,
  headers: { "Content-Type": "text/html" },
  body: Buffer.from("<!doctype html><title>Home</title>"),
};

function at(pattern: RegExp, change: (served: Served) => ReturnType<Tamper>): Tamper {
  return (path, served) => (pattern.test(path) ? change(served) : served);
}

const firstLink = (page: Page) => page.locator(".results a").first().getAttribute("href");

// The test of a silent server waits 15 s, so it runs beside the others.
describe("hosting", { concurrency: 2 }, () => {
  test("a server that stays silent is given up on", async (t) => {
    const { page } = await visit(t, { root, tamper: at(/\/data\//, () => "hang") });
    await assertFails(page, /data\/\w+\.bin sent nothing for 15 seconds/);
  });

  test("under a sub-path", async (t) => {
    const { page } = await visit(t, { root, prefix: "/product/v2/" });
    await assertAnswers(page);
    await followFirst(page);
    await assertLanded(page, PORT_ANSWER);
    assert.equal(new URL(page.url()).pathname, "/product/v2/settings.html");
  });

  test("a base URL given at pack time is used as it is", async (t) => {
    const { page } = await visit(t, { root: packFixture(["--base-url", "/docs/"]), prefix: "/docs/" });
    await assertAnswers(page);
    assert.match((await firstLink(page)) ?? "", /^\/docs\/settings\.html#/);
  });

  test("the script and the bundle on another origin", async (t) => {
    const other = await startHost(t, { root, headers: CORS });
    const { page, host } = await visit(t, { root, tags: tags('base="/"', `${other.origin}/quoth/quoth.js`) });
    await assertAnswers(page);
    assert.match((await firstLink(page)) ?? "", /^\/settings\.html#/);
    assert.ok(!host.requests.some((path) => path.startsWith("/quoth/")));
  });

  test("a bundle on an origin without CORS", async (t) => {
    const other = await startHost(t, { root });
    const { page } = await visit(t, { root, tags: tags(`bundle="${other.origin}/quoth"`) });
    await assertFails(page, /manifest\.bin could not be fetched.*CORS/);
  });

  test("several bundles are asked as one, each with its own links", async (t) => {
    const plugins = temporaryFolder();
    writeFileSync(join(plugins, "index.html"), "<h1>Plugins</h1><p>The webhook plugin signs each payload.</p>");
    quoth(["pack", plugins]);
    const other = await startHost(t, { root: plugins, headers: CORS });
    const { page } = await visit(t, { root, tags: tags(`bundle="/quoth/ ${other.origin}/quoth/"`) });
    await assertAnswers(page);
    await assertAnswers(page, "Which plugin signs each payload?", "The webhook plugin signs each payload.");
    assert.ok((await firstLink(page))?.startsWith(`${other.origin}/`));
  });

  const harmless: Record<string, (served: Served) => Served> = {
    "sends the wrong MIME type": (served) => ({ ...served, headers: { "Content-Type": "text/html" } }),
    "gzips again": (served) => ({ ...served, headers: { "Content-Encoding": "gzip" }, body: gzipSync(served.body) }),
    "gzips again without saying so": (served) => ({ ...served, body: gzipSync(served.body) }),
    "declares the gzip as an encoding": (served) => ({ ...served, headers: { "Content-Encoding": "gzip" } }),
    "strips the gzip": (served) => ({ ...served, body: gunzipSync(served.body) }),
  };
  for (const [habit, change] of Object.entries(harmless)) {
    test(`a host that ${habit}`, async (t) => {
      const { page } = await visit(t, { root, tamper: at(/\.bin$/, change) });
      await assertAnswers(page);
    });
  }

  const altered = (served: Served) => {
    const plain = gunzipSync(served.body);
    plain[plain.length >> 1] ^= 1;
    return { ...served, body: gzipSync(plain) };
  };
  const truncated = (served: Served) => ({ ...served, body: served.body.subarray(0, served.body.length >> 1) });
  const faults: [string, Tamper, RegExp][] = [
    ["HTML for the manifest", at(/manifest/, () => FALLBACK_PAGE), /manifest\.bin is missing.*HTML page/],
    ["HTML for a data file", at(/\/data\//, () => FALLBACK_PAGE), /data\/\w+\.bin is missing.*HTML page/],
    ["HTML for the worker", at(/worker-/, () => FALLBACK_PAGE), /worker-\w+\.js is missing.*HTML page/],
    ["a 503", at(/engine-/, (served) => ({ ...served, status: 503 })), /engine-\w+\.bin.*HTTP 503/],
    ["a dropped connection", at(/\/data\//, () => "drop"), /data\/\w+\.bin could not be fetched/],
    ["a truncated file", at(/\/data\//, truncated), /data\/\w+\.bin is damaged/],
    ["an altered file", at(/\/data\//, altered), /data\/\w+\.bin/],
    ["an altered manifest", at(/manifest/, altered), /manifest\.bin/],
  ];
  for (const [fault, tamper, message] of faults) {
    test(`${fault} is named, and the next try recovers`, async (t) => {
      const { page, host } = await visit(t, { root, tamper });
      await assertFails(page, message);
      host.options.tamper = undefined;
      await page.getByRole("button", { name: "Try again" }).click();
      await replied(page);
      assert.equal(await firstShown(page), PORT_ANSWER);
    });
  }

  test("a file that inflates without end is refused", async (t) => {
    const bomb = gzipSync(Buffer.alloc(65 << 20), { level: 1 });
    const { page } = await visit(t, { root, tamper: at(/manifest/, (served) => ({ ...served, body: bomb })) });
    await assertFails(page, /manifest\.bin is larger than 64 MB/);
  });

  test("one failed request is retried unseen, past a cache that kept the failure", async (t) => {
    const failed = new Set<string>();
    const cachedPage = { ...FALLBACK_PAGE, headers: { "Cache-Control": "max-age=600" } };
    const tamper: Tamper = (path, served) =>
      /\/data\//.test(path) && failed.size === 0 && failed.add(path) ? cachedPage : served;
    const { page } = await visit(t, { root, tamper });
    await assertAnswers(page);
    assert.equal(failed.size, 1);
  });

  test("after a redeploy the manifest is fetched once more, and the answer is the new site's", async (t) => {
    const { page, host } = await visit(t, { root, headers: { "Cache-Control": "max-age=600" } });
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "version" }).waitFor();
    host.options.root = packFixture([], (html) => html.replace("7431", "8542"));
    await assertAnswers(page, undefined, PORT_ANSWER.replace("7431", "8542"));
    assert.equal(host.requests.filter((path) => path.endsWith("manifest.bin")).length, 2);
  });

  test("a strict CSP needs only 'wasm-unsafe-eval'", async (t) => {
    const headers = { "Content-Security-Policy": `${STRICT}; script-src 'self' 'wasm-unsafe-eval'` };
    const { page } = await visit(t, { root, headers });
    const violations: string[] = [];
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && violations.push(message.text()));
    await assertAnswers(page);
    assert.equal(await page.locator(".panel").evaluate((panel) => getComputedStyle(panel).display), "flex");
    await followFirst(page);
    await page.waitForURL(/settings/);
    assert.deepEqual(
      await page.evaluate(() => new Promise((done) => setTimeout(() => done(CSS.highlights.size), 300))),
      1,
    );
    assert.deepEqual(violations, []);
  });

  test("a CSP without it is named", async (t) => {
    const { page } = await visit(t, { root, headers: { "Content-Security-Policy": `${STRICT}; script-src 'self'` } });
    await assertFails(page, /Content Security Policy.*'wasm-unsafe-eval'/);
  });

  test("a CSP that forbids the worker of a script on another origin is named", async (t) => {
    const other = await startHost(t, { root, headers: CORS });
    const headers = { "Content-Security-Policy": `script-src 'self' ${other.origin} 'wasm-unsafe-eval'` };
    const { page } = await visit(t, { root, headers, tags: tags("", `${other.origin}/quoth/quoth.js`) });
    await assertFails(page, /Content Security Policy.*blob:/);
  });
});
