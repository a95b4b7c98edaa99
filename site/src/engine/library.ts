import type { FiveW, Info, Reply, Verdict } from "../api";
import { Bundle, type Load } from "./bundle";
import { gunzip } from "./bytes";
import type { Read } from "./download";
import { messageOf, QuothError, retryingOnce } from "./errors";
import { placeAreas, placeLinks } from "./links";
import { check, type Query } from "./query";
import { Reactor } from "./reactor";
import { keepingRecent } from "./recent";
import { joinWoven } from "./woven";

/** Where a bundle is, and where its site's root is. */
export interface Place {
  folder: string;
  root: string;
}

/** Any number of bundles in one reactor, asked as one. */
export class Library {
  #drafts = 0;

  private constructor(
    private readonly reactor: Reactor,
    private readonly loadOwn: Load,
    private readonly bundles: { bundle: Bundle; root: string }[],
  ) {}

  /** `home` is the folder that holds the engine's files. */
  static async open(home: string, places: Place[], read: Read): Promise<Library> {
    const loadOwn = loader(home, read);
    const starting = retryingOnce(async (fresh) => {
      return new Reactor(await compile(home + ENGINE_FILE, await loadOwn(ENGINE_FILE, fresh)));
    });
    const readData = keepingRecent(read);
    const opening = places.map(({ folder, root }, handle) =>
      retryingOnce(async (fresh) => {
        const load = loader(folder, readData);
        const manifest = await load(MANIFEST_FILE, fresh);
        const reactor = await starting;
        return {
          bundle: new Bundle(reactor, handle, manifest, load, (again) => loadModels(reactor, loadOwn, again)),
          root,
        };
      }),
    );
    // A wrong address fails both. The manifest's error is the one that explains it.
    starting.catch(() => {});
    const bundles = await Promise.all(opening);
    return new Library(await starting, loadOwn, bundles);
  }

  get info(): Info {
    const info: Info = { pages: 0, sentences: 0, filters: {}, counts: {}, areas: {} };
    // Maps, because a filter may be called "constructor".
    const filters = new Map<string, Map<string, number>>();
    for (const { bundle, root } of this.bundles) {
      for (const [name, areas] of Object.entries(placeAreas(bundle.info.areas, bundle.info.base ? "" : root))) {
        info.areas[name] = { ...areas, ...info.areas[name] };
      }
      info.pages += bundle.info.pages;
      info.sentences += bundle.info.sentences;
      for (const [name, values] of Object.entries(bundle.info.filters)) {
        const counts = filters.get(name) ?? new Map<string, number>();
        for (const value of values) {
          counts.set(value, (counts.get(value) ?? 0) + (bundle.info.counts[name]?.[value] ?? 0));
        }
        filters.set(name, counts);
      }
    }
    info.filters = Object.fromEntries([...filters].map(([name, counts]) => [name, [...counts.keys()]]));
    info.counts = Object.fromEntries([...filters].map(([name, counts]) => [name, Object.fromEntries(counts)]));
    return info;
  }

  async ask(query: Query, signal?: AbortSignal): Promise<Reply> {
    const asking = this.bundles.map(async ({ bundle, root }) => {
      const reply: Reply = JSON.parse(await bundle.ask(query, signal));
      return bundle.info.base ? reply : placeLinks(reply, root);
    });
    return merge(await Promise.all(asking), query.limit);
  }

  /** Answers from the words alone. Gives undefined once a whole reply is as quick. */
  async draft(query: Query, signal?: AbortSignal): Promise<Reply | undefined> {
    if (this.reactor.hasModels) return undefined;
    this.#drafts++;
    return this.ask({ ...query, draft: true }, signal).finally(() => this.#drafts--);
  }

  /** Fetches what the first question will need, but leaves the line to any results that a reader awaits. */
  async fetchAhead(): Promise<void> {
    const fetchFiles = () => this.bundles.map(({ bundle }) => bundle.fetchAhead());
    await Promise.all(fetchFiles());
    if (this.#drafts === 0) await Promise.all([...fetchFiles(), loadModels(this.reactor, this.loadOwn, false)]);
  }

  async fivew(text: string, system = ""): Promise<FiveW> {
    check(typeof text === "string" && typeof system === "string", "the sentence and the system's name must be text");
    // One unit past the limit is enough for the engine to refuse, without its memory growing.
    const extract = () => this.reactor.fiveW(system, text.slice(0, MAX_FIVEW_BYTES + 1));
    const json = await retryingOnce(async (fresh) => {
      const answers = extract();
      if (answers !== undefined) return answers;
      const [model] = await Promise.all([
        this.loadOwn(FIVEW_FILE, fresh),
        loadModels(this.reactor, this.loadOwn, fresh),
      ]);
      this.reactor.loadFiveW(model);
      return extract() as string;
    });
    return JSON.parse(json);
  }

  collect(): void {
    this.reactor.collect();
  }
}

async function loadModels(reactor: Reactor, loadOwn: Load, fresh: boolean): Promise<void> {
  if (!reactor.hasModels) reactor.loadModels(await loadOwn(MODELS_FILE, fresh));
}

/** Questions typed in quick succession want the same files, so they share downloads. */
function loader(folder: string, read: Read): Load {
  const underWay = new Map<string, Promise<Uint8Array>>();
  return (name, fresh) => {
    const key = `${fresh} ${name}`;
    let loading = underWay.get(key);
    if (!loading) {
      loading = read(folder + name, fresh)
        .then((bytes) => gunzip(folder + name, bytes))
        .finally(() => underWay.delete(key));
      underWay.set(key, loading);
    }
    return loading;
  };
}

async function compile(url: string, file: Uint8Array): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") throw new QuothError("engine", "this browser has WebAssembly turned off");
  let module = new Uint8Array();
  try {
    module = joinWoven(file);
    return await WebAssembly.compile(module);
  } catch (error) {
    if (!WebAssembly.validate(module)) throw new QuothError("bundle", `${url} is damaged: ${messageOf(error)}`);
    const advice = "Add 'wasm-unsafe-eval' to its script-src.";
    throw new QuothError("engine", `The site's Content Security Policy blocks WebAssembly. ${advice}`);
  }
}

const VERDICTS: Verdict[] = ["lookup", "answer", "related", "none"];

/**
 * Interleaves replies by confidence, which is comparable between bundles, keeping each one's order.
 * The strongest verdict leads, so the docs lack an answer only if every bundle does.
 */
function merge(replies: Reply[], limit: number): Reply {
  const confidence = (reply: Reply) => reply.results[0]?.confidence ?? -1;
  const best = () => replies.reduce((a, b) => (confidence(b) > confidence(a) ? b : a));
  const strength = (reply: Reply) => -VERDICTS.indexOf(reply.verdict);
  const [leader] = replies.toSorted((a, b) => strength(b) - strength(a) || confidence(b) - confidence(a));
  const results = leader.results.splice(0, 1);
  while (results.length < limit) {
    const next = best().results.shift();
    if (!next) break;
    results.push(next);
  }
  return { ...leader, results };
}
