// Which pages are searched: the reader's choices, over the site's presets, over the page's own version and language.

import type { AskOptions, Info, Result } from "../../api";
import { pageKey, unescaped } from "../../engine/links";
import type { Note } from "../../page/note";

/** The filters that a page belongs to, as opposed to those that only describe it. */
const EDITIONS = ["version", "language"] as const;
type Edition = (typeof EDITIONS)[number];

type Filters = NonNullable<AskOptions["filters"]>;

/** For each filter, the value that the reader chose ("" for all), and the default that it replaced. */
export type Choices = Record<string, { value: string; over?: string }>;

export interface ScopeSettings extends Record<Edition, string | null> {
  pageLanguage: string;
  presets: unknown;
  choices: Note<Choices>;
}

export function isEdition(name: string): name is Edition {
  return (EDITIONS as readonly string[]).includes(name);
}

export class Scope {
  /** The version and language of the page that the reader is on, where the site has several. */
  readonly #own = new Map<string, string>();
  readonly #presets = new Map<string, string[]>();

  constructor(
    readonly info: Info,
    private readonly settings: ScopeSettings,
  ) {
    for (const name of EDITIONS.filter((edition) => this.#offers(edition).length > 1)) {
      const declared = name === "language" ? settings.pageLanguage : metaContent("docsearch:version");
      const hints = [settings[name], areaOf(info.areas?.[name]), declared];
      const spellings = hints.flatMap((hint) => [hint, name === "language" && hint?.toLowerCase().split(/[-_]/)[0]]);
      const own = spellings.find((value) => value && this.#offers(name).includes(value));
      if (own) this.#own.set(name, own);
    }
    for (const [name, values] of Object.entries(settings.presets ?? {})) {
      this.#presets.set(name, [values ?? []].flat().map(String).filter(Boolean));
    }
    // Going to another version's page is a choice too, and the later one.
    const choices = Object.entries(this.#choices);
    const standing = choices.filter(([name, { over }]) => [over, undefined].includes(this.#defaults(name)[0]));
    if (standing.length < choices.length) settings.choices.write(Object.fromEntries(standing));
  }

  /** The filters that get a menu: those with a choice to make, which one value can express. */
  get menus(): string[] {
    return Object.keys(this.info.filters).filter((name) => {
      const values = this.valuesOf(name);
      const offers = this.#offers(name);
      return offers.length > 1 && values.length < 2 && values.every((value) => offers.includes(value));
    });
  }

  /** The values that a filter is set to; none means all. */
  valuesOf(name: string): string[] {
    const chosen = this.#chosen(name);
    return chosen === undefined ? this.#defaults(name) : [chosen].filter(Boolean);
  }

  choose(name: string, value: string): void {
    this.settings.choices.write({ ...this.#choices, [name]: { value, over: this.#defaults(name)[0] } });
  }

  /** The filters to ask with, but for those `dropped`. */
  filters(dropped: string[] = []): Filters {
    const names = [...new Set([...Object.keys(this.info.filters), ...this.#presets.keys()])];
    const set = names.filter((name) => this.valuesOf(name).length > 0 && !dropped.includes(name));
    // The empty value keeps pages that are in no version, such as a blog.
    return Object.fromEntries(set.map((name) => [name, [...this.valuesOf(name), ...(isEdition(name) ? [""] : [])]]));
  }

  /** Ever wider filters to fall back on: without the version, then without the language, where nobody chose them. */
  widenings(): Filters[] {
    const assumed = [...this.#own.keys()].filter(
      (name) => !this.#presets.has(name) && this.#chosen(name) === undefined,
    );
    return assumed.map((_, index) => this.filters(assumed.slice(0, index + 1)));
  }

  /** A result's version and language, where they are not those of the reader's page. */
  foreign({ filters = {} }: Result): [name: string, value: string][] {
    return EDITIONS.flatMap((name) => {
      // A page's later languages are those of the readers that it stands in for.
      const values = filters[name]?.slice(0, name === "language" ? 1 : undefined) ?? [];
      const isOwn = values.length === 0 || this.#offers(name).length < 2 || values.includes(this.#own.get(name) ?? "");
      return isOwn ? [] : [[name, values[0]] as [string, string]];
    });
  }

  get #choices(): Choices {
    return this.settings.choices.read() ?? {};
  }

  #offers(name: string): string[] {
    return Object.hasOwn(this.info.filters, name) ? this.info.filters[name] : [];
  }

  /** A stored choice counts only while the site still offers it. */
  #chosen(name: string): string | undefined {
    const value = this.#choices[name]?.value;
    return value === "" || this.#offers(name).includes(value) ? value : undefined;
  }

  #defaults(name: string): string[] {
    return this.#presets.get(name) ?? [this.#own.get(name) ?? []].flat();
  }
}

function metaContent(name: string): string | undefined {
  return document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;
}

/** The value of the innermost area of the site that the page is in. */
function areaOf(areas: Record<string, string> = {}): string | undefined {
  const here = `${pageKey(unescaped(location.pathname))}/`;
  const paths = Object.entries(areas).map(([url, value]) => [unescaped(new URL(url, location.href).pathname), value]);
  return paths.filter(([path]) => here.startsWith(path)).sort(([a], [b]) => b.length - a.length)[0]?.[1];
}
