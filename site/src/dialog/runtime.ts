// What the dialog loads after the page has. All of it outlives elements, so that a page swap loads nothing again.

import type * as api from "../api";
import { gunzip } from "../engine/bytes";
import { download } from "../engine/download";
import { lazy } from "../engine/lazy";
import { asFolder } from "../engine/places";
import type { Host } from "../page/client";
import type * as replies from "./replies";

export interface Loaders extends Host {
  open: typeof api.open;
  /** Gives the code that draws replies, which only readers who ask should have to download. */
  replies(): Promise<typeof replies>;
}

export class Runtime {
  readonly #started = new Map<string, () => Promise<unknown>>();

  constructor(private readonly loaders: Loaders) {}

  docs(options: api.OpenOptions): Promise<api.Docs> {
    return this.#once(JSON.stringify(options), async () => {
      const docs = await this.loaders.open(options);
      docs.fetchAhead?.();
      return docs;
    });
  }

  replies(): Promise<typeof replies> {
    return this.#once("replies", this.loaders.replies);
  }

  /** The packed folder that the engine and the translations come from. */
  folder(bundles?: string[]): string {
    return this.loaders.home ?? asFolder(new URL(bundles?.[0] ?? "/quoth/", document.baseURI));
  }

  async translation(name: string, bundles?: string[]): Promise<unknown> {
    const url = this.folder(bundles) + TRANSLATION_FILE;
    const all = await this.#once(url, async () => {
      const bytes = await gunzip(url, await (this.loaders.read ?? download)(url, false));
      return JSON.parse(new TextDecoder().decode(bytes));
    });
    return all[name];
  }

  #once<T>(key: string, start: () => Promise<T>): Promise<T> {
    const started = this.#started.get(key) ?? lazy(start);
    this.#started.set(key, started);
    return started() as Promise<T>;
  }
}
