// What an empty box offers: the reader's recent questions and the site's suggested ones.

import { Note } from "../page/note";
import { button, type Child, element, icon } from "./dom";
import type { FrameSay } from "./strings";

const MAX_RECENT = 5;

export class Recent {
  readonly #note: Note<string[]>;

  /** `site` tells apart the sites of one origin. */
  constructor(site: string) {
    this.#note = new Note("localStorage", `quoth-recent ${site}`);
  }

  get questions(): string[] {
    return texts(this.#note.read());
  }

  /** A question replaces the shorter ones that were typed on the way to it. */
  add(question: string): void {
    const others = this.questions.filter((old) => !question.toLowerCase().startsWith(old.toLowerCase()));
    this.#note.write([question, ...others].slice(0, MAX_RECENT));
  }

  clear(): void {
    this.#note.write(undefined);
  }
}

export function texts(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string" && item.trim()) : [];
}

interface StartActions {
  ask(question: string): void;
  forget(): void;
}

export function start(say: FrameSay, recent: string[], suggested: string[], { ask, forget }: StartActions): Child[] {
  const group = (heading: string, picture: "clock" | "search", questions: string[], control?: Child) => {
    const items = questions.map((question) => {
      const words = element("span", "", { dir: "auto" }, question);
      return element(
        "li",
        "",
        {},
        button("question", () => ask(question), icon(picture), words),
      );
    });
    const title = element("div", "titled", {}, element("h2", "heading", {}, heading), control);
    return items.length > 0 ? [title, element("ul", "list", {}, ...items)] : [];
  };
  const unasked = suggested.filter((question) => !recent.includes(question));
  return [
    ...group(say("recent"), "clock", recent, button("forget", forget, say("forget"))),
    ...group(say("suggested"), "search", unasked),
  ];
}
