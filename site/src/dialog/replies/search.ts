// Asks the engine on behalf of the box, within the reader's version and language.

import type { AskOptions, Docs, Reply, Result } from "../../api";
import type { Child } from "../dom";
import { type Say, type Strings, translator } from "../strings";
import english from "../strings/en.json";
import { drawFilters } from "./filters";
import { type Actions, results } from "./results";
import { Scope, type ScopeSettings } from "./scope";

/** A reply, and how it was asked for. */
export interface Found {
  /** The same for one question under the same filters. */
  id: string;
  question: string;
  options: AskOptions & { limit: number };
  reply: Reply;
  /** What a screen reader says of it. */
  announcement: string;
  /** The answer that only another version or language has. */
  elsewhere?: Result;
  /** The shorter list that this one continues. */
  extends?: Found;
}

const MORE_RESULTS = 15;

const isSettled = ({ verdict }: Reply) => verdict === "answer" || verdict === "lookup";

export class Search {
  readonly #scope: Scope;
  readonly #say: Say;

  constructor(
    private readonly docs: Docs,
    strings: () => Strings,
    settings: ScopeSettings,
  ) {
    this.#scope = new Scope(docs.info, settings);
    this.#say = translator(english, strings);
  }

  idOf(question: string): string {
    return JSON.stringify([question, this.#scope.filters()]);
  }

  /** Results from the words alone, while the engine lacks its models. */
  async draft(question: string, signal: AbortSignal): Promise<Found | undefined> {
    const options = { limit: DEFAULT_LIMIT, filters: this.#scope.filters(), typing: true };
    const reply = await this.docs.draft?.(question, { ...options, signal });
    return reply?.results.length ? { id: this.idOf(question), question, options, reply, announcement: "" } : undefined;
  }

  /** The results for a question that is still being typed. */
  list(question: string, signal: AbortSignal): Promise<Found> {
    return this.#ask(question, { filters: this.#scope.filters(), typing: true }, signal);
  }

  /** The results and the verdict for a question that the reader has stopped typing. */
  async decide(question: string, signal: AbortSignal): Promise<Found> {
    const found = await this.#decideWithin(question, { filters: this.#scope.filters() }, signal);
    // To say that the docs lack what another version or language has would be false.
    const isLost = found.reply.verdict === "none" || found.reply.results.length === 0;
    for (const filters of isSettled(found.reply) ? [] : this.#scope.widenings()) {
      const wider = await this.#decideWithin(question, { filters, limit: isLost ? DEFAULT_LIMIT : 1 }, signal);
      const [best] = wider.reply.results;
      if (!best || this.#scope.foreign(best).length === 0) continue;
      if (isLost && wider.reply.verdict !== "none") return wider;
      const isNew = !found.reply.results.some(({ text }) => text === best.text);
      if (isNew && isSettled(wider.reply)) return { ...found, elsewhere: best };
    }
    return found;
  }

  async more(found: Found, signal: AbortSignal): Promise<Found> {
    const limit = Math.min(found.options.limit + MORE_RESULTS, MAX_LIMIT);
    return { ...found, ...(await this.#ask(found.question, { ...found.options, limit }, signal)), extends: found };
  }

  draw(found: Found, isDecided: boolean, actions: Pick<Actions, "follow" | "more">): Child[] {
    const { question, options, reply } = found;
    const mayHaveMore = reply.results.length === options.limit && options.limit < MAX_LIMIT;
    return results(this.#say, found, isDecided, {
      follow: actions.follow,
      more: mayHaveMore ? actions.more : undefined,
      explain: () => this.docs.ask(question, { ...options, limit: 1, explain: true }),
      foreign: (result) => this.#scope.foreign(result),
    });
  }

  drawFilters(bar: HTMLElement, onChange: () => void): void {
    drawFilters(bar, this.#say, this.#scope, onChange);
  }

  /** A reader may stop in the middle of a name, which is then worth more as a prefix than as a word. */
  async #decideWithin(question: string, options: AskOptions, signal: AbortSignal): Promise<Found> {
    const whole = await this.#ask(question, options, signal);
    const lastWord = wordsIn(question.slice(question.search(/[\p{L}\p{N}]*$/u)))[0];
    if (isSettled(whole.reply) || !lastWord) return whole;
    const prefixed = await this.#ask(question, { ...options, typing: true }, signal);
    const isCompleted = wordsOf(prefixed.reply).some((word) => word.startsWith(lastWord));
    const isHalfTyped = isCompleted && !wordsOf(whole.reply).includes(lastWord);
    return isHalfTyped || prefixed.reply.verdict === "lookup" ? prefixed : whole;
  }

  async #ask(question: string, given: AskOptions, signal: AbortSignal): Promise<Found> {
    const options = { limit: DEFAULT_LIMIT, ...given };
    const reply = await this.docs.ask(question, { ...options, signal });
    return { id: this.idOf(question), question, options, reply, announcement: announce(this.#say, reply) };
  }
}

function announce(say: Say, { verdict, results: [best], results: { length: count } }: Reply): string {
  if (verdict === "answer") return say("announceAnswer", { text: best.text, count });
  return verdict === "none"
    ? `${say("unanswered")} ${say("announceNearest", { count })}`
    : say("announceResults", { count });
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function wordsOf({ results: listed }: Reply): string[] {
  return wordsIn(listed.map(({ passage, label, title, headings }) => [passage, label, title, headings]).join());
}
