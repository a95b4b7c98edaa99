// A slow line, a slow CPU and a host that speaks HTTP/2.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { createSecureServer } from "node:http2";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { renderers } from "./session";

/** One link that all responses share. The server does this because a page's own throttling may spare its workers. */
export function slowLink(bitsPerSecond: number, latencyMs: number): (bytes: number) => Promise<void> {
  let freeAt = 0;
  return (bytes) => {
    freeAt = Math.max(freeAt, performance.now() + latencyMs) + (bytes * 8000) / bitsPerSecond;
    return sleep(freeAt - performance.now());
  };
}

const SLICE_MS = 4;

/**
 * Pauses the browser's renderers for most of the time, until the returned function is called.
 * DevTools' own throttling slows only a page's main thread, and both engines run in workers.
 */
export async function slowRenderers(browser: Browser, factor: number): Promise<() => Promise<void>> {
  const ids = (await renderers(browser)).map(({ id }) => id);
  const signal = (name: NodeJS.Signals) => {
    for (const id of ids) {
      try {
        process.kill(id, name);
      } catch {
        // The renderer of an earlier page has ended.
      }
    }
  };
  let isSlowing = true;
  const slowing = (async () => {
    while (isSlowing) {
      signal("SIGSTOP");
      await sleep((factor - 1) * SLICE_MS);
      signal("SIGCONT");
      await sleep(SLICE_MS);
    }
  })();
  return () => {
    isSlowing = false;
    return slowing;
  };
}

/** Stands in front of a host. Over HTTP/1.1, a browser would fetch only six files at a time. */
export async function startHTTP2(behind: string): Promise<{ origin: string; stop(): unknown }> {
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout - -out -".split(" ");
  const pem = execFileSync("openssl", selfSigned, { stdio: "pipe" });
  const server = createSecureServer({ key: pem, cert: pem }, (request, response) => {
    get(behind + request.url, (served) => {
      const { connection, "keep-alive": _alive, "transfer-encoding": _chunked, ...headers } = served.headers;
      served.pipe(response.writeHead(served.statusCode ?? 502, headers));
    }).on("error", () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { origin: `https://127.0.0.1:${(server.address() as AddressInfo).port}`, stop: () => server.close() };
}
