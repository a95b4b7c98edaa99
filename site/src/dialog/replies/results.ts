// Draws a reply: a card or a notice once there is a verdict, and a list grouped by page.

import type { Result } from "../../api";
import { button, type Child, element, icon, notice } from "../dom";
import type { Say, StringName } from "../strings";
import { card } from "./card";
import { codePreview } from "./code";
import { replyIcon } from "./icons";
import type { Found } from "./search";
import { keySentence } from "./sentence";
import { badges, breadcrumb, type LinkActions, link, trailOf } from "./source";
import type { Explain } from "./why";

export interface Actions extends LinkActions {
  explain: Explain;
  /** Absent when the list cannot grow. */
  more?(): void;
}

export function results(say: Say, { reply, elsewhere }: Found, isDecided: boolean, actions: Actions): Child[] {
  // While the reader types, nothing is claimed and nothing jumps.
  const verdict = isDecided ? reply.verdict : "related";
  const [best, ...others] = reply.results;
  if (!best && verdict === "none") return [notice("notice", say("nothing"))];
  if (!best) return [element("p", "hint", {}, say(isDecided ? "noResults" : "hint"))];

  const heading = (name: StringName) => element("h2", "heading", {}, say(name));
  const list = (listed: Result[], title?: StringName) =>
    listed.length > 0 ? [title && heading(title), byPage(say, listed, actions)] : [];
  const shown = {
    answer: () => [heading("answer"), card(say, best, actions), ...list(others, "more")],
    none: () => [notice("notice", say("unanswered")), ...list(reply.results, "nearest")],
    lookup: () => list(reply.results),
    related: () => list(reply.results),
  }[verdict]();
  const more = actions.more && button("show-more", actions.more, say("showMore"));
  return [...shown, more, ...list(isDecided && elsewhere ? [elsewhere] : [], "elsewhere")];
}

/** Pages come in the order of their best results. */
function byPage(say: Say, listed: Result[], actions: Actions): HTMLElement {
  const pages = new Map<string, Result[]>();
  for (const result of listed) {
    const address = result.url.split("#")[0];
    pages.set(address, [...(pages.get(address) ?? []), result]);
  }
  const groups = [...pages.values()].map((found) => {
    const [first] = found;
    const rows = found.map((result) => element("li", "row", {}, ...row(say, result, actions)));
    const name = element("span", "", { dir: "auto" }, first.title || first.page);
    // A result that is the page itself already names it.
    const title =
      first.kind !== "page" && element("div", "page", {}, replyIcon("page"), name, ...badges(first, actions));
    return element("li", "group", {}, title, element("ol", "rows", {}, ...rows));
  });
  return element("ol", "list", {}, ...groups);
}

function row(say: Say, result: Result, actions: Actions): Child[] {
  const { kind, parts } = result;
  const picture = kind === "page" ? "page" : kind === "section" || kind === "heading" ? "section" : "passage";
  const body = element("div", "body", {}, ...(picture === "passage" ? passageRow(result) : placeRow(result, actions)));
  const fromKey = parts.slice(parts.findIndex((part) => part.key));
  const code = picture === "passage" && [...fromKey, ...parts].find((part) => part.kind === "code");
  return [
    link("result", result, actions, replyIcon(picture), body, icon("enter")),
    code && codePreview(say, code, code.key),
  ];
}

function passageRow(result: Result): Child[] {
  const { kind, label, column, steps } = result;
  const name = [kind !== "label" && label, column].filter(Boolean).join(" · ");
  const trail = trailOf(result).slice(1);
  return [
    (name || trail.length > 0) &&
      element("div", "source", {}, breadcrumb(trail), name && element("span", "label", { dir: "auto" }, name)),
    keySentence("p", result),
    // "To upgrade a cluster:" says nothing without the start of what it introduces.
    steps && element("p", "preview", { dir: "auto" }, steps.join(" ")),
  ];
}

/** A page or a section: its name, and the text that it opens with. */
function placeRow(result: Result, actions: Actions): Child[] {
  const { kind, text } = result;
  const trail = trailOf(result);
  const name = kind === "heading" ? text : trail.at(-1);
  const above = trail.slice(1).filter((crumb) => crumb !== name);
  const title = text === name ? keySentence("span", result) : element("span", "", { dir: "auto" }, name);
  return [
    above.length > 0 && element("div", "source", {}, breadcrumb(above)),
    element("div", "name", {}, title, ...(kind === "page" ? badges(result, actions) : [])),
    text !== name && keySentence("p", result),
  ];
}
