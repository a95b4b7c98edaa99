// Draws the comparison as an SVG: a row of bar charts for each corpus.

import { rounded } from "./report";

export interface Bars {
  corpus: string;
  /** The tools, Quoth first. */
  names: string[];
  panels: { title: string; values: number[] }[];
}

const NAMES_WIDTH = 104;
const PANEL_WIDTH = 190;
const BAR_WIDTH = 128;
const LINE_HEIGHT = 22;

const STYLES = `text{font:12px system-ui,sans-serif;fill:#1b1d29}.title{font-weight:600}
.page{fill:#fff}.quoth{fill:#4a43d4}.peer{fill:#b4b8ca}
@media(prefers-color-scheme:dark){text{fill:#e9eaf2}.page{fill:#14151d}.quoth{fill:#a9b0ff}.peer{fill:#565b73}}`;

function text(x: number, y: number, content: string, kind = ""): string {
  const escaped = content.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" class="${kind}">${escaped}</text>`;
}

export function chart(rows: Bars[]): string {
  const shapes: string[] = [];
  let top = 26;
  for (const { corpus, names, panels } of rows) {
    const lineOf = (index: number) => top + (index + 1) * LINE_HEIGHT;
    shapes.push(text(14, top, corpus, "title"), ...names.map((name, i) => text(14, lineOf(i), name)));
    for (const [column, { title, values }] of panels.entries()) {
      const left = NAMES_WIDTH + column * PANEL_WIDTH;
      shapes.push(text(left, top, title, "title"));
      for (const [i, value] of values.entries()) {
        const width = Math.max(1, Math.round((BAR_WIDTH * value) / (Math.max(...values) || 1)));
        const kind = i === 0 ? "quoth" : "peer";
        shapes.push(`<rect x="${left}" y="${lineOf(i) - 12}" width="${width}" height="15" rx="2" class="${kind}"/>`);
        shapes.push(text(left + width + 6, lineOf(i), rounded(value)));
      }
    }
    top = lineOf(names.length) + 14;
  }
  const columns = Math.max(...rows.map(({ panels }) => panels.length));
  const size = `width="${NAMES_WIDTH + columns * PANEL_WIDTH}" height="${top - 18}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img">
<title>Quoth beside other search tools</title>
<style>${STYLES}</style>
<rect ${size} rx="8" class="page"/>
${shapes.join("\n")}
</svg>
`;
}
