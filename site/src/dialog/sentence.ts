import type { Result } from "../api";
import { element } from "./dom";

/** A result's text with its inline code and graded highlights, which may overlap. */
export function sentence(result: Result): Node[] {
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
