// The page's side of the engine: starts the Web Worker and forwards questions to it.

import type * as api from "../api";
import { type Bytes, gunzip } from "../engine/bytes";
import { download, STALL_SECONDS, stalled } from "../engine/download";
import { closedError, openEndpoint } from "../engine/endpoint";
import { QuothError } from "../engine/errors";
import { lazy } from "../engine/lazy";
import type { Place } from "../engine/library";
import { asFolder, places } from "../engine/places";
import { toQuery } from "../engine/query";
import { Channel } from "../engine/rpc";
import type { WorkerMethods } from "../worker";
import { scriptURL } from "./trusted";

/** What differs between the scripts that a page can load. */
export interface Host {
  /** The packed folder that the script came from. Without one, the engine comes from the first bundle. */
  home?: string;
  /** Reads files where the worker cannot fetch them. */
  read?: (url: string) => Promise<Bytes>;
}

const resolve = (address: string | URL) => new URL(address, document.baseURI);

/** Links on the page's own origin stay short, as `quoth ask` prints them. */
function rootOf(url: URL): string {
  const isLocal = url.origin === location.origin && url.protocol !== "file:";
  return asFolder(url).slice(isLocal ? url.origin.length : 0);
}

/** The JavaScript API in a page. */
export function createAPI(host: Host): Pick<typeof api, "open" | "fivew"> {
  const defaultBundle = host.home ?? "/quoth/";

  async function open(options: api.OpenOptions = {}): Promise<api.Docs> {
    if (options.endpoint) return openEndpoint(resolve(options.endpoint), rootOf(resolve(options.base ?? "/")));
    const bundles = places(options, {
      defaultBundle,
      resolve,
      root: (folder, base) => rootOf(base ? resolve(base) : new URL("..", folder)),
    });
    const { channel, info, close } = await startEngine(host.home ?? bundles[0].folder, bundles, host);
    let needsDrafts = true;
    return {
      info,
      async draft(question, askOptions) {
        if (!needsDrafts) return undefined;
        const reply = await channel.call("draft", toQuery(question, askOptions), askOptions?.signal);
        needsDrafts &&= reply !== undefined;
        return reply;
      },
      // The question that needs a file reports its failure.
      fetchAhead: () => void channel.call("fetchAhead", undefined).catch(() => {}),
      ask: async (question, askOptions) => channel.call("ask", toQuery(question, askOptions), askOptions?.signal),
      close,
    };
  }

  const bareEngine = lazy(() => startEngine(resolve(defaultBundle).href, [], host));
  return {
    open,
    fivew: async (text, options) => (await bareEngine()).channel.call("fivew", { text, system: options?.system }),
  };
}

async function startEngine(home: string, bundles: Place[], host: Host) {
  const { channel, close } = await startWorker(home + WORKER_FILE, host);
  try {
    const info = await channel.call("open", { home, places: bundles, pageReads: host.read !== undefined });
    return { channel, info, close };
  } catch (error) {
    close();
    throw error;
  }
}

async function startWorker(url: string, host: Host) {
  // A worker's script must be on the page's origin. Any other is copied into a blob.
  const isCopied = host.read !== undefined || new URL(url).origin !== location.origin;
  const address = isCopied ? await copyOf(url, host) : url;
  const advice = `add ${isCopied ? "blob:" : "'self'"} to its worker-src.`;
  const blocked = new QuothError(
    "engine",
    `The Web Worker did not start. If the site has a Content Security Policy, ${advice}`,
  );
  let worker: Worker;
  try {
    worker = new Worker(scriptURL(address), { name: "quoth" });
  } catch {
    throw blocked;
  }
  const channel = new Channel<WorkerMethods>(worker, host.read ? { read: host.read } : {});
  const stop = (error: Error) => {
    channel.fail(error);
    worker.terminate();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    // Browsers do not say why a worker failed to load. Fetching its script finds out, and refreshes the cache.
    const fetching = isCopied ? Promise.resolve() : download(url, true);
    fetching.then(() => stop(event.message ? new QuothError("engine", `${url}: ${event.message}`) : blocked), stop);
  };
  const timer = setTimeout(() => stop(stalled(url)), STALL_SECONDS * 1000);
  await channel.call("ping", undefined).finally(() => {
    clearTimeout(timer);
    if (isCopied) URL.revokeObjectURL(address);
  });
  return { channel, close: () => stop(closedError()) };
}

async function copyOf(url: string, host: Host): Promise<string> {
  const source = await gunzip(url, await (host.read ?? download)(url, false));
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}
