// quoth-sw.js: imported by a site's service worker, which then calls
// quothOffline(). It answers only for the files that it caches, so the site's
// own handlers keep everything else.

import { gunzip } from "./engine/bytes";
import { checkFile } from "./engine/download";
import { pageKey } from "./engine/links";
import { asFolder } from "./engine/places";

declare const self: ServiceWorkerGlobalScope;

/** Package site writes this in front of the script. */
declare const RELEASE: { version: string; manifestHash: string; files: string[]; pages: string[] };

interface Options {
  /** The packed folder, relative to the service worker. */
  bundle?: string;
  /** Also caches every page, with the styles, scripts and images that it names. */
  pages?: boolean;
  /** The site's root. By default, the folder above the bundle. */
  base?: string;
  /** Further addresses to cache, such as fonts. */
  assets?: string[];
}

const PARALLEL_DOWNLOADS = 6;
const PAGE_ASSET = /<(?:link\b(?=[^>]*stylesheet)[^>]*\shref|(?:script|img)\b[^>]*\ssrc)=["']?([^"'\s>]+)/gi;
const ASSET_DESTINATIONS = ["style", "script", "image", "font"];

class OfflineCopy {
  readonly #folder: string;
  readonly #root: string;
  readonly #cachePrefix: string;
  readonly #cacheName: string;
  readonly #files: Set<string>;
  readonly #pages: string[];
  readonly #assets: Set<string>;
  readonly #pageKeys: Set<string>;

  constructor({ bundle = "quoth/", pages = false, base, assets = [] }: Options) {
    const resolve = (address: string) => new URL(address, self.location.href);
    this.#folder = asFolder(resolve(bundle));
    this.#root = asFolder(base ? resolve(base) : new URL("..", this.#folder));
    this.#cachePrefix = `quoth ${this.#folder} `;
    this.#cacheName = this.#cachePrefix + RELEASE.version;
    this.#files = new Set(RELEASE.files.map((name) => this.#folder + name));
    const sitePages = pages ? ["/", ...RELEASE.pages.filter((url) => url.startsWith("/"))] : [];
    this.#pages = sitePages.map((url) => new URL(`.${url}`, this.#root).href);
    this.#pageKeys = new Set(this.#pages.map(pageKey));
    this.#assets = new Set(assets.map((address) => resolve(address).href));
  }

  /** Fails unless the whole bundle arrives, which leaves the previous version in use. */
  async install(): Promise<void> {
    const cache = await caches.open(this.#cacheName);
    await inParallel([...this.#files], async (url) => {
      const kept = isImmutable(url) && (await caches.match(url));
      await cache.put(url, kept || (await fetchBundleFile(url)));
    });
    const assets = new Set(this.#assets);
    await inParallel(this.#pages, async (url) => {
      const page = await store(cache, url);
      for (const [, address] of (await page?.text())?.matchAll(PAGE_ASSET) ?? []) {
        const asset = URL.parse(address.replaceAll("&amp;", "&"), page?.url)?.href ?? "";
        if (asset.startsWith(`${self.location.origin}/`) && !this.#files.has(asset)) assets.add(asset);
      }
    });
    await inParallel([...assets], (url) => store(cache, url));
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
    const cached = () => caches.match(this.#files.has(url) ? url : pageKey(url), { cacheName: this.#cacheName });
    if (this.#files.has(url) && isImmutable(url) && cache !== "reload") {
      return cached().then((response) => response ?? fetch(request));
    }
    const isPageAsset =
      this.#pages.length > 0 && ASSET_DESTINATIONS.includes(destination) && url.startsWith(`${self.location.origin}/`);
    if (this.#files.has(url) || this.#pageKeys.has(pageKey(url)) || this.#assets.has(url) || isPageAsset) {
      // What the network sends is never stored, so the copy stays one whole version.
      return fetch(request).catch(async () => (await cached()) ?? Response.error());
    }
    return undefined;
  }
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
  await cache.put(pageKey(url), new Response(response.clone().body, response));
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
