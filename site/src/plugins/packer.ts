// Runs `quoth pack` for a generator's plugin, after a build or behind its dev server.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { QuothOptions } from "./options";

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** The path of a file of the npm package, from dist/npm/plugins. */
export const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export class Packer {
  /** @param project The folder that may hold a quoth.toml. One in the output would be published, or wiped. */
  constructor(
    private readonly project: string,
    private readonly options: QuothOptions,
  ) {}

  /** Packs a built site. The promise is rejected with Quoth's own message, which fails the build. */
  async pack(folder: string, flags: string[] = []): Promise<void> {
    process.stdout.write(await this.#run(folder, flags));
  }

  /**
   * Serves a bundle of the Markdown sources at `base`quoth/, since a dev server builds no pages.
   * They are packed again whenever a page is loaded.
   */
  preview(sources: string, cache: string, base: string): Middleware {
    const [prefix, output] = [cleanPath(`${base}/quoth/`), join(cache, "quoth")];
    const flags = ["--output", output, "--include", "**/*.{md,mdx}", "--quick", "--quiet"];
    const read = async (name: string) => {
      const failure = name === "quoth.js" && (await this.#run(sources, flags).then(() => undefined, explanation));
      return failure || readFile(join(output, name));
    };
    return (request, response, next) => {
      // Vite may have taken the base off the url.
      const address = (request as { originalUrl?: string }).originalUrl ?? request.url;
      const path = cleanPath(address ?? "");
      if (!path.startsWith(prefix) || !/\.(js|bin|txt)$/.test(path)) return next();
      const type = path.endsWith(".js") ? "text/javascript" : "application/octet-stream";
      read(path.slice(prefix.length)).then(
        (body) => response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(body),
        () => response.writeHead(404).end(),
      );
    };
  }

  #run(folder: string, flags: string[]): Promise<string> {
    const config = join(this.project, "quoth.toml");
    const settings = existsSync(config) ? ["--config", config] : [];
    // Of a repeated flag the last counts, so the site's own come last.
    const words = ["pack", folder, ...settings, ...flags, ...(this.options.flags ?? [])];
    const command = [beside("../../../packaging/quoth.cjs"), ...words];
    return new Promise((resolve, reject) => {
      execFile(process.execPath, command, { maxBuffer: Infinity }, (error, summary, warnings) => {
        if (error) return reject(new Error(warnings.trim() || error.message));
        process.stderr.write(warnings);
        resolve(summary);
      });
    });
  }
}

/** The escaped path of an address, with no ".." and no doubled slash. */
function cleanPath(address: string): string {
  return new URL(`http://localhost/${address}`).pathname.replace(/\/+/g, "/");
}

/** Reports a failed pack in the terminal, and returns a script that shows it in the box's place. */
function explanation({ message }: Error): string {
  console.error(message);
  return `customElements.define("quoth-ask", class extends HTMLElement {
    constructor() {
      super();
      const notice = Object.assign(document.createElement("small"), { title: ${JSON.stringify(message)} });
      notice.append("Quoth cannot pack: see the terminal");
      this.attachShadow({ mode: "open" }).append(notice);
    }
  });`;
}
