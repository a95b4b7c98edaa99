// quoth-sw.js: imported by a site's service worker, which then calls
// quothOffline(). It answers only for the files that it caches, so the site's
// own handlers keep everything else.

import { gunzip } from "./engine/bytes";
import { checkFile } from "./engine/download";
import { pageKey } from "./engine/links";
import { asFolder } from "./engine/places";
import { assetsOf } from "./page/assets";

declare const self: ServiceWorkerGlobalScope;

/** Package site writes this in front of the script. */
declare const RELEASE: { version: string; manifestHash: string; files: string[]; pages: string[]; root: string };

interface Options {
  /** The packed folder, relative to the service worker. */
  bundle?: string;
  /** Also caches every page, with the styles, scripts and images that it names. */
  pages?: boolean;
  /** The site's root, unless the pack was given one. By default, the folder above the bundle. */
  base?: string;
  /** Further addresses to cache, such as fonts. */
  assets?: string[];
}

const PARALLEL_DOWNLOADS = 6;
const ASSET_DESTINATIONS = ["style", "script", "image", "font"];

class OfflineCopy {
  readonly #folder: string;
  readonly #cachePrefix: string;
  readonly #cacheName: string;
  readonly #files: Set<string>;
  readonly #pages: string[];
  readonly #assets: Set<string>;
  readonly #pagesByKey: Map<string, string>;

  constructor({ bundle = "quoth/", pages = false, base, assets = [] }: Options) {
    const resolve = (address: string) => new URL(address, self.location.href);
    this.#folder = asFolder(resolve(bundle));
    const root = asFolder(resolve(RELEASE.root || base || `${this.#folder}..`));
    this.#cachePrefix = `quoth ${this.#folder} `;
    this.#cacheName = this.#cachePrefix + RELEASE.version;
    this.#files = new Set(RELEASE.files.map((name) => this.#folder + name));
    const sitePages = pages ? ["/", ...RELEASE.pages.filter((url) => url.startsWith("/"))] : [];
    this.#pages = [...new Set(sitePages.map((url) => new URL(`.${url}`, root).href))];
    this.#pagesByKey = new Map(this.#pages.map((url) => [pageKey(url), url]));
    this.#assets = new Set(assets.map((address) => resolve(address).href));
  }

  /** Fails unless the whole bundle arrives, which leaves the previous version in use. */
  async install(): Promise<void> {
    const cache = await caches.open(this.#cacheName);
    await inParallel([...this.#files], async (url) => {
      const kept = isImmutable(url) && (await caches.match(url));
      await cache.put(url, kept || (await fetchBundleFile(url)));
    });
    const seen = new Set([...this.#files, ...this.#pages, ...this.#assets].map(fileKey));
    let stored = 0;
    // Each round fetches what the last one named: styles, then their imports, then those ones' fonts.
    for (let round = [...this.#pages, ...this.#assets]; round.length > 0; ) {
      const named: string[] = [];
      await inParallel(round, async (url) => {
        const response = await store(cache, url);
        if (!response) return;
        if (this.#pagesByKey.has(pageKey(url))) stored++;
        for (const asset of await assetsOf(response)) {
          if (asset.startsWith(`${self.location.origin}/`) && !seen.has(fileKey(asset))) named.push(asset);
          seen.add(fileKey(asset));
        }
      });
      round = named;
    }
    // The first is the home page, which a site need not have.
    if (this.#pages.length > 1 && stored <= this.#pages.length / 2) {
      console.error(
        `Quoth cached only ${stored} of ${this.#pages.length} pages. Is ${this.#pages[0]} the site's root?`,
      );
    }
  }

  async activate(): Promise<void> {
    const stale = (await caches.keys()).filter(
      (name) => name.startsWith(this.#cachePrefix) && name !== this.#cacheName,
    );
    await Promise.all(stale.map((name) => caches.delete(name)));
    await self.clients.claim();
  }

  /** Returns undefined for a request that is not Quoth's to answer. */
  respond(request: Request): Promise<Response> | undefined {
    const { url, method, cache, destination } = request;
    if (method !== "GET") return undefined;
    const page = this.#pagesByKey.get(pageKey(url));
    const match = (key: string) => caches.match(key, { cacheName: this.#cacheName });
    // A site may have both a.html and a/index.html, so another spelling counts only second.
    const cached = async () => (await match(fileKey(url))) ?? (page ? match(fileKey(page)) : undefined);
    if (this.#files.has(url) && isImmutable(url) && cache !== "reload") {
      return cached().then((response) => response ?? fetch(request));
    }
    const isPageAsset =
      this.#pages.length > 0 && ASSET_DESTINATIONS.includes(destination) && url.startsWith(`${self.location.origin}/`);
    if (this.#files.has(url) || page || this.#assets.has(url) || isPageAsset) {
      // What the network sends is never stored, so the copy stays one whole version.
      return fetch(request).catch(async () => (await cached()) ?? Response.error());
    }
    return undefined;
  }
}

/** The address under which a file is cached. */
function fileKey(url: string): string {
  return url.replace(/[?#].*/, "").replace(/\/index\.html?$/, "/");
}

function isImmutable(url: string): boolean {
  return /\/(data|runtime)\/[^/]+$/.test(url);
}

async function fetchBundleFile(url: string): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache" });
  const body = checkFile(url, response, new Uint8Array(await response.arrayBuffer()));
  if (url.endsWith(`/${MANIFEST_FILE}`)) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await gunzip(url, body)));
    const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (hash !== RELEASE.manifestHash) throw new Error(`${url} belongs to another deployment`);
  }
  const headers = new Headers(response.headers);
  headers.delete("Vary");
  return new Response(body, { headers });
}

/** Caches a page or an asset. One that the site does not serve is left out; a network failure is fatal. */
async function store(cache: Cache, url: string): Promise<Response | undefined> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) return undefined;
  // A copy is needed because browsers refuse a redirected response for a page.
  const copy = new Response(response.clone().body, response);
  copy.headers.delete("Vary");
  await cache.put(fileKey(url), copy);
  return response;
}

async function inParallel<T>(items: T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const drain = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, drain));
}

function quothOffline(options: Options = {}): void {
  const copy = new OfflineCopy(options);
  self.addEventListener("install", (event) => event.waitUntil(copy.install()));
  self.addEventListener("activate", (event) => event.waitUntil(copy.activate()));
  self.addEventListener("fetch", (event) => {
    const response = copy.respond(event.request);
    if (response) event.respondWith(response);
  });
}

Object.assign(self, { quothOffline });
