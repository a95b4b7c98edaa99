// "Why this answer": which words of the question the passage has, and what was checked.

import type { Reply, Step } from "../../api";
import { type Child, element, present } from "../dom";
import type { Say, StringName } from "../strings";
import { replyIcon } from "./icons";

export type Explain = () => Promise<Reply>;

/** The engine words its checks itself. */
const ENGLISH = { lang: "en", dir: "ltr" };

/** An explanation costs time, so it is asked for only when the disclosure first opens. */
export function why(say: Say, explain: Explain): HTMLElement {
  const body = element("div", "proof", { "aria-live": "polite" });
  const details = element("details", "why", {}, element("summary", "", {}, say("why")), body);
  let explained = false;
  details.addEventListener("toggle", async () => {
    if (!details.open || explained) return;
    body.replaceChildren(say("loading"));
    try {
      body.replaceChildren(...present(explanation(say, await explain())));
      explained = true;
    } catch {
      body.replaceChildren(say("error"));
    }
  });
  return details;
}

function explanation(say: Say, { results: [best], form }: Reply): Child[] {
  const steps = best.proof ?? [];
  const line = (isMet: boolean, text: Child) => element("li", "", {}, replyIcon(isMet ? "check" : "dash"), text);
  const list = (title: StringName, items: HTMLElement[]) =>
    items.length > 0 && element("div", "", {}, element("h3", "", {}, say(title)), element("ul", "", {}, ...items));
  const words = wordSteps(steps).map((step) =>
    line(!["missing", "opposite"].includes(step.match), describe(say, step)),
  );
  const checks = (best.checks ?? []).map(({ passed, detail }) => line(passed, element("span", "", ENGLISH, detail)));
  const logic = [form, ...steps.filter(({ fact }) => fact).map(unification)].join("\n");
  const forms = element("pre", "form", { dir: "ltr" }, logic);
  return [
    list("whyWords", words),
    list("whyChecks", checks),
    form && element("details", "logic", {}, element("summary", "", {}, say("whyLogic")), forms),
  ];
}

/** One word may head several predicates. A reader hears of it once, as found if any of them found it. */
function wordSteps(steps: Step[]): Step[] {
  const byWord = new Map<string, Step>();
  for (const step of steps) {
    const word = step.asked.toLowerCase();
    if ((byWord.get(word)?.match ?? "missing") === "missing") byWord.set(word, step);
  }
  return [...byWord.values()];
}

function unification({ goal, fact, bindings = [] }: Step): string {
  return [`${goal} = ${fact}`, ...bindings].join(", ");
}

function describe(say: Say, step: Step): string {
  const { asked, found = "", where = "sentence" } = step;
  return say(wording(step), { asked, found, where: say(`where${capitalised(where)}`) });
}

function wording({ asked, found, match }: Step): StringName {
  if (match === "exact") return found && found.toLowerCase() !== asked.toLowerCase() ? "matchReworded" : "matchExact";
  // For a label, heading or title the engine knows that a word matched, but not always which.
  return found || match === "missing" ? `match${capitalised(match)}` : "matchRelated";
}

function capitalised<Word extends string>(word: Word): Capitalize<Word> {
  return (word[0].toUpperCase() + word.slice(1)) as Capitalize<Word>;
}
