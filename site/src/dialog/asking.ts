// Decides when to ask and what is on show: a list while the reader types, and a verdict once they stop.

import { Pacer } from "./pacer";
import type { Found, Search } from "./replies";

/** Typists leave shorter gaps than these between keys. A question mark is a sign of having finished. */
const PAUSE_MS = 600;
const PAUSE_AFTER_MARK_MS = 250;
/** A verdict is announced and reported once it has stood this long. */
const SETTLE_MS = 400;
/** The list for an earlier question gives way after this long without a reply. */
const STALE_MS = 1000;
/** The spinner shows after this long. */
const SLOW_MS = 250;

export type State =
  | { is: "empty" | "loading" }
  | { is: "listed" | "decided"; found: Found; search: Search }
  | { is: "failed"; question: string; error: unknown };

export interface AskingHost {
  search(): Promise<Search>;
  show(state: State): void;
  /** `isFetching` is false while only the reader's pause is awaited. */
  setBusy(isBusy: boolean, isFetching: boolean): void;
  /** Waits until the reader is not reaching for a result. */
  stillness(): Promise<void>;
  openFirst(): void;
  report(found: Found): void;
}

export class Asking {
  state: State = { is: "empty" };
  readonly #host: AskingHost;
  readonly #pacer = new Pacer();
  #question = "";
  /** Ends when the question changes, and with it all that was planned for the question. */
  #turn = new AbortController();
  #isConcluding = false;
  #isDraft = false;
  #unreported?: Found;
  #reported?: string;
  #enter?: { opensAfter: number };

  constructor(host: AskingHost) {
    this.#host = host;
  }

  /** Takes the box's new text, which `isFinished` unless the reader is typing it. */
  ask(question: string, isFinished: boolean): void {
    this.#turn.abort();
    this.#turn = new AbortController();
    this.#question = question;
    this.#isConcluding = false;
    this.#unreported = this.#enter = undefined;
    if (question.trim() === "") {
      this.#pacer.cancel();
      this.#show({ is: "empty" });
      this.#host.setBusy(false, false);
      return;
    }
    const { state } = this;
    if (state.is === "decided") this.#show({ ...state, is: "listed" });
    else if (state.is !== "listed") this.#show({ is: "loading" });
    this.#later(STALE_MS, () => this.#isCurrent || this.#show({ is: "loading" }));
    if (isFinished) {
      this.#conclude();
    } else {
      this.#fetch("listed", (search, signal) => search.list(question, signal));
      this.#later(/[?？؟]\s*$/.test(question) ? PAUSE_AFTER_MARK_MS : PAUSE_MS, () => this.#conclude());
    }
  }

  /** Opens the first result. Before there is a verdict, gets one; a reader who had to wait for it goes on to the page. */
  enter(): void {
    const { is } = this.state;
    if (is === "decided" || is === "failed") {
      this.#host.openFirst();
    } else if (is !== "empty") {
      const patience = is === "loading" ? 0 : this.#isCurrent ? Infinity : SLOW_MS;
      this.#enter = { opensAfter: performance.now() + patience };
      this.#conclude();
    }
  }

  /** Lengthens the list on show. */
  more(): void {
    const { state } = this;
    if (!("found" in state) || !this.#isCurrent) return;
    this.#isConcluding = true;
    this.#fetch("decided", (search, signal) => search.more(state.found, signal));
  }

  /** Reports the latest reply, once. A reader who is leaving no longer wants a page opened. */
  settle(): void {
    const found = this.#unreported;
    this.#unreported = this.#enter = undefined;
    if (found) this.#host.report(found);
    this.#reported = found?.id ?? this.#reported;
  }

  get #isCurrent(): boolean {
    return "found" in this.state && this.state.found.question === this.#question;
  }

  #conclude(): void {
    if (this.#isConcluding) return;
    this.#isConcluding = true;
    const question = this.#question;
    this.#fetch("decided", (search, signal) => search.decide(question, signal));
  }

  #fetch(is: "listed" | "decided", find: (search: Search, signal: AbortSignal) => Promise<Found>): void {
    const turn = this.#turn;
    const question = this.#question;
    this.#host.setBusy(true, true);
    this.#pacer.run(async (signal) => {
      try {
        const search = await this.#host.search();
        const draft = this.#isCurrent ? undefined : await search.draft(question, signal);
        if (draft && !signal.aborted) this.#show({ is: "listed", found: draft, search });
        this.#isDraft ||= draft !== undefined;
        const found = await find(search, signal);
        if (this.#isDraft) await this.#host.stillness();
        this.#isDraft &&= signal.aborted;
        if (signal.aborted) return;
        // A list that is a few keys behind is better than none, but a verdict is not.
        this.#show({ is: turn.signal.aborted ? "listed" : is, found, search });
        if (!turn.signal.aborted) this.#arrived(found);
      } catch (error) {
        if (signal.aborted || turn.signal.aborted) return;
        turn.abort();
        this.#pacer.cancel();
        this.#show({ is: "failed", question, error });
        this.#host.setBusy(false, false);
      }
    });
  }

  #arrived(found: Found): void {
    const isDecided = this.state.is === "decided";
    const { verdict } = found.reply;
    this.#host.setBusy(!isDecided, !isDecided && this.#isConcluding);
    this.#unreported = found.id === this.#reported ? undefined : found;
    if (!isDecided) return;
    const opensAfter = verdict === "lookup" ? 0 : this.#enter?.opensAfter;
    if (this.#enter && verdict !== "none" && performance.now() >= Number(opensAfter)) this.#host.openFirst();
    this.#enter = undefined;
    this.#later(SETTLE_MS, () => this.settle());
  }

  #show(state: State): void {
    this.state = state;
    this.#host.show(state);
  }

  #later(delay: number, run: () => unknown): void {
    const { signal } = this.#turn;
    setTimeout(() => signal.aborted || run(), delay);
  }
}
