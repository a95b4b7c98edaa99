// Finds a result's sentence in the page. Only letters and digits are compared,
// so white space, inline markup and curled quotes make no difference.

const SIGNIFICANT = /[\p{L}\p{N}]/gu;
const INSIGNIFICANT = /[^\p{L}\p{N}]+/gu;

const reduce = (text: string) => text.replace(INSIGNIFICANT, "");

/**
 * Returns the first occurrence at or after `anchor`, or failing that the first in the page.
 * One that follows `prefix`, the words that a link's text fragment leans on, goes before either.
 */
export function locate(text: string, anchor: Element | null, prefix = ""): Range | undefined {
  const wanted = reduce(text);
  if (wanted === "") return undefined;
  const nodes: Text[] = [];
  const starts: number[] = [];
  let page = "";
  let anchorStart = 0;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node === anchor) anchorStart = page.length;
    if (node instanceof Text && !/^(script|style|noscript)$/.test(node.parentElement?.localName ?? "")) {
      nodes.push(node);
      starts.push(page.length);
      page += reduce(node.data);
    }
  }
  const after = (before: string, from: number) => {
    const found = page.indexOf(before + wanted, Math.max(from - before.length, 0));
    return found < 0 ? undefined : found + before.length;
  };
  const start = after(reduce(prefix), anchorStart) ?? after("", anchorStart) ?? after("", 0);
  if (start === undefined) return undefined;

  /** The node and offsets of the letter that covers a position of the reduced page. */
  const letterAt = (position: number) => {
    const index = starts.findLastIndex((nodeStart) => nodeStart <= position);
    const node = nodes[index];
    let reached = starts[index];
    for (const { 0: letter, index: offset } of node.data.matchAll(SIGNIFICANT)) {
      reached += letter.length;
      if (reached > position) return { node, from: offset, to: offset + letter.length };
    }
    return { node, from: 0, to: node.length };
  };
  const first = letterAt(start);
  const last = letterAt(start + wanted.length - 1);
  const marks = text.split(SIGNIFICANT);
  const opening = marks[0];
  const closing = marks[marks.length - 1];
  const range = new Range();
  range.setStart(first.node, first.from - (first.node.data.endsWith(opening, first.from) ? opening.length : 0));
  // A full stop after inline code is in the next node.
  const end = last.to < last.node.length ? last : { node: nodes[nodes.indexOf(last.node) + 1], to: 0 };
  if (closing && end.node?.data.startsWith(closing, end.to)) range.setEnd(end.node, end.to + closing.length);
  else range.setEnd(last.node, last.to);
  return range;
}
