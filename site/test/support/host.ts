// A static host on loopback, with hooks to make it misbehave as real ones do.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export interface Served {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** Changes a response. "drop" closes the connection; "hang" never answers. */
export type Tamper = (path: string, served: Served) => Served | "drop" | "hang" | Promise<Served>;

export interface HostOptions {
  root: string;
  /** The path that the site is served under. */
  prefix?: string;
  /** What replaces the comment <!--quoth--> in pages. */
  tags?: string;
  headers?: Record<string, string>;
  tamper?: Tamper;
}

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

export function tags(attributes = "", script = "/quoth/quoth.js"): string {
  return `<script type="module" src="${script}"></script><quoth-ask ${attributes}></quoth-ask>`;
}

export class Host {
  /** The paths asked for, in order. */
  readonly requests: string[] = [];
  readonly #server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "/", this.origin).pathname);
    this.requests.push(path);
    const served = await this.#read(path);
    const outcome = (await this.options.tamper?.(path, served)) ?? served;
    if (outcome === "drop") response.destroy();
    else if (outcome !== "hang") response.writeHead(outcome.status, outcome.headers).end(outcome.body);
  });

  /** The options may be changed while the host runs. */
  private constructor(readonly options: HostOptions) {}

  static async start(options: HostOptions): Promise<Host> {
    const host = new Host(options);
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    return host;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #read(path: string): Promise<Served> {
    const { root, prefix = "/", headers } = this.options;
    const name = path.slice(prefix.length) + (path.endsWith("/") ? "index.html" : "");
    const body = path.startsWith(prefix) && (await readFile(join(root, join("/", name))).catch(() => undefined));
    if (!body) return { status: 404, headers: { ...headers }, body: Buffer.from("Not found") };
    const inserted = this.options.tags ?? tags("", `${prefix}quoth/quoth.js`);
    return {
      status: 200,
      headers: { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream", ...headers },
      body: name.endsWith(".html") ? Buffer.from(body.toString().replace("<!--quoth-->", inserted)) : body,
    };
  }
}
