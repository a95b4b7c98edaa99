import type { Info } from "../api";
import { QuothError, retryingOnce } from "./errors";
import type { Query } from "./query";
import type { Reactor } from "./reactor";

/** Gives a bundle's file by its name, decompressed. */
export type Load = (name: string, fresh: boolean) => Promise<Uint8Array>;

/** Gives the engine its models, unless it has them. */
export type LoadModels = (fresh: boolean) => Promise<void>;

export interface BundleInfo extends Info {
  /** The base URL given at pack time. When it is empty, result URLs start at the site's root. */
  base: string;
}

/** A question takes up to five rounds. More only happen when others push their files out of the cache. */
const MAX_ROUNDS = 12;

/** One packed folder in a reactor: fetches what the engine lacks until it has a reply. */
export class Bundle {
  info: BundleInfo;

  constructor(
    private readonly reactor: Reactor,
    private readonly handle: number,
    private manifest: Uint8Array,
    private readonly load: Load,
    private readonly loadModels?: LoadModels,
  ) {
    this.info = this.#open(manifest);
  }

  /** Returns the reply as JSON. */
  ask(query: Query, signal?: AbortSignal): Promise<string> {
    return retryingOnce(async (fresh) => {
      // A file that is gone or wrong usually means that the site was redeployed.
      if (fresh) await this.#refresh();
      return this.#answer(query, fresh, signal);
    });
  }

  async #answer(query: Query, fresh: boolean, signal?: AbortSignal): Promise<string> {
    const loaded = new Map<string, Uint8Array>();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      signal?.throwIfAborted();
      const outcome = this.reactor.ask(this.handle, query);
      if (typeof outcome === "string") return outcome;
      const names = outcome.filter((name) => name !== MISSING_MODELS);
      await Promise.all([
        this.#supply(names, fresh, loaded),
        names.length < outcome.length && this.loadModels?.(fresh),
      ]);
    }
    throw new QuothError("engine", "the question needs more of the bundle than fits in memory");
  }

  /** Fetches what every query needs, or else what every question does. */
  fetchAhead(): Promise<void> {
    return this.#supply(this.reactor.ahead(this.handle), false, new Map());
  }

  /** The files of a round go in together, so that no other question pushes some out before they are used. */
  async #supply(names: string[], fresh: boolean, loaded: Map<string, Uint8Array>): Promise<void> {
    const files = await Promise.all(names.map((name) => loaded.get(name) ?? this.load(name, fresh)));
    for (const [index, name] of names.entries()) {
      loaded.set(name, files[index]);
      this.reactor.supply(this.handle, name, files[index]);
    }
  }

  async #refresh(): Promise<void> {
    const manifest = await this.load(MANIFEST_FILE, true);
    const same = manifest.length === this.manifest.length && manifest.every((byte, i) => byte === this.manifest[i]);
    if (same) return;
    this.info = this.#open(manifest);
    this.manifest = manifest;
  }

  #open(manifest: Uint8Array): BundleInfo {
    const { pages, sentences, base, filters, counts, areas } = JSON.parse(this.reactor.open(this.handle, manifest));
    return { pages, sentences, base, filters, counts, areas };
  }
}
