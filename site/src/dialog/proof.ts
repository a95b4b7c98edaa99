import type { Reply, Step } from "../api";
import { messageOf } from "../engine/errors";
import { element, icon, present } from "./dom";
import type { Say, StringName } from "./strings";

/** The "why this answer" disclosure. Proofs cost time, so `explain` runs only when it first opens. */
export function why(say: Say, explain: () => Promise<Reply>): HTMLElement {
  const body = element("div", "proof", { "aria-live": "polite" });
  const details = element("details", "why", {}, element("summary", "", {}, say("why")), body);
  let explained = false;
  details.addEventListener("toggle", async () => {
    if (!details.open || explained) return;
    body.replaceChildren(say("loading"));
    try {
      body.replaceChildren(...proof(say, await explain()));
      explained = true;
    } catch (error) {
      body.replaceChildren(`${say("error")} ${messageOf(error)}`);
    }
  });
  return details;
}

function proof(say: Say, { results: [best], form }: Reply): (Node | string)[] {
  // One word may head several predicates. A reader needs to hear of it once.
  const lines = new Map((best.proof ?? []).map((step) => [describe(say, step), step]));
  const items = [...lines].map(([line, step]) =>
    element("li", "", {}, icon(step.match === "missing" ? "dash" : "check"), line),
  );
  return present([
    element("p", "", {}, say(`stage${capitalised(best.stage)}`)),
    items.length > 0 && element("ul", "", {}, ...items),
    form && element("code", "form", {}, form),
  ]);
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
