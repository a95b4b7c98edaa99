// The answer: its passage, with the key sentence marked.

import type { Part, Result } from "../../api";
import { type Child, element, icon } from "../dom";
import type { Say } from "../strings";
import { codeBlock, copyable } from "./code";
import { replyIcon } from "./icons";
import { keySentence, sentence } from "./sentence";
import { badges, breadcrumb, type LinkActions, link, trailOf } from "./source";
import { type Explain, why } from "./why";

const DOUBLE_CLICK_MS = 300;
const DRAG_PIXELS = 4;

export function card(say: Say, result: Result, actions: LinkActions & { explain: Explain }): HTMLElement {
  const { short, label, yesNo, kind } = result;
  const source = [replyIcon("page"), breadcrumb(trailOf(result)), ...badges(result, actions), icon("enter")];
  const anchor = link("answer-link", result, actions, ...source);
  const gist = yesNo ? say(yesNo) : short;
  const passage = element(
    "div",
    "passage",
    {},
    label && kind !== "label" && element("div", "label", { dir: "auto" }, label),
    gist && element("div", "short", { dir: "auto" }, gist),
    ...runsOf(result.parts, (part, previous) => part.kind !== previous.kind).flatMap((run) => blocks(say, result, run)),
  );
  openOnClick(passage, anchor);
  return element("article", "answer", {}, anchor, passage, why(say, actions.explain));
}

function runsOf(parts: Part[], isBreak: (part: Part, previous: Part) => boolean | undefined): Part[][] {
  const runs: Part[][] = [];
  for (const [index, part] of parts.entries()) {
    if (index === 0 || isBreak(part, parts[index - 1])) runs.push([]);
    runs.at(-1)?.push(part);
  }
  return runs;
}

/** Draws parts of one kind as paragraphs, a list, a row or blocks of code. */
function blocks(say: Say, result: Result, parts: Part[]): HTMLElement[] {
  const words = (part: Part) =>
    part.key ? keySentence("span", result, part) : element("span", "context", {}, ...sentence(part));
  const paragraphs = runsOf(parts, (part) => part.starts);
  const drawn = <Tag extends "p" | "li" | "dd">(tag: Tag, paragraph: Part[]) =>
    element(tag, "", { dir: "auto" }, ...paragraph.flatMap((part): Child[] => [" ", words(part)]).slice(1));
  switch (parts[0].kind) {
    case "code":
      return parts.map((part) => codeBlock(say, part, part.key ? keySentence("span", result, part) : part.text));
    case "item": {
      const list = element("ul", "steps", { dir: "auto" }, ...paragraphs.map((item) => drawn("li", item)));
      const items = paragraphs.map((item) => item.map((part) => part.whole ?? part.text).join(" "));
      // A long list has more steps than the passage has room for.
      const all = result.steps?.[0] === items[0] ? (result.steps as string[]) : items;
      if (all.length > items.length) list.append(element("li", "context", {}, "…"));
      return [copyable(say, all.join("\n"), list)];
    }
    case "cell": {
      const cells = paragraphs.flatMap((cell) => [element("dt", "column", {}, cell[0].column), drawn("dd", cell)]);
      return [element("dl", "cells", {}, ...cells)];
    }
    default:
      return paragraphs.map((paragraph) => drawn("p", paragraph));
  }
}

/** Text inside a link cannot be selected, so the passage is not one. A plain click on it still opens the page. */
function openOnClick(passage: HTMLElement, anchor: HTMLElement): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let press: MouseEvent | undefined;
  passage.addEventListener("mousedown", (event) => {
    clearTimeout(timer);
    press = String(getSelection()) === "" ? event : undefined;
  });
  passage.addEventListener("click", ({ target, x, y, detail, ctrlKey, metaKey, shiftKey }) => {
    const isPlain = press && Math.hypot(x - press.x, y - press.y) < DRAG_PIXELS && !(ctrlKey || metaKey || shiftKey);
    if (!isPlain || detail > 1 || (target as Element).closest("button, pre")) return;
    timer = setTimeout(() => anchor.isConnected && anchor.click(), DOUBLE_CLICK_MS);
  });
}
