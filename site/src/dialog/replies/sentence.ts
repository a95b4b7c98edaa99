import type { Part, Result } from "../../api";
import { element } from "../dom";

/** A result's own text, or as much of it as its part of the passage has room for. */
export function keySentence(tag: "p" | "span", result: Result, part?: Part): HTMLElement {
  const nodes = sentence({ ...(part ?? result), highlights: result.highlights });
  // On a card the sentence takes the direction of its paragraph.
  const direction = part ? undefined : { dir: result.kind === "code" ? "ltr" : "auto" };
  return element(tag, "text", { "data-kind": result.kind, ...direction }, ...nodes);
}

/** A text with its inline code and graded highlights, which may overlap. */
export function sentence(result: Pick<Result, "text" | "inlineCode"> & Partial<Pick<Result, "highlights">>): Node[] {
  const characters = [...result.text];
  const highlighted = (from: number, to: number) => {
    const nodes: Node[] = [];
    const text = (start: number, end: number) => new Text(characters.slice(start, end).join(""));
    let position = from;
    for (const highlight of result.highlights ?? []) {
      const start = Math.max(highlight.start, position);
      const end = Math.min(highlight.end, to);
      if (start >= end) continue;
      const mark = element("mark", "highlight", {}, text(start, end));
      mark.style.setProperty("--weight", String(highlight.weight));
      nodes.push(text(position, start), mark);
      position = end;
    }
    return [...nodes, text(position, to)];
  };

  const nodes: Node[] = [];
  let position = 0;
  for (const [start, end] of result.inlineCode ?? []) {
    nodes.push(...highlighted(position, start), element("code", "inline-code", {}, ...highlighted(start, end)));
    position = end;
  }
  return [...nodes, ...highlighted(position, characters.length)];
}
