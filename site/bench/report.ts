// Scores, statistics and Markdown.

import type { Passage, Question } from "./corpus";

const reduce = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A result is right if it is on an answer's page and holds its text, or at least half of it. */
function isRight(result: Passage, answers: Passage[]): boolean {
  const text = reduce(result.text.slice(0, 600));
  return answers.some((answer) => {
    const wanted = reduce(answer.text);
    const overlaps = text.includes(wanted) || (wanted.includes(text) && 2 * text.length >= wanted.length);
    return answer.page === result.page && overlaps;
  });
}

/** The rank of the first right result for each answerable question; 0 if none is in the first ten. */
export function ranks(questions: Question[], results: Passage[][]): number[] {
  return questions.flatMap(({ answers }, i) =>
    answers.length === 0 ? [] : results[i].slice(0, 10).findIndex((result) => isRight(result, answers)) + 1,
  );
}

/** Top-1, top-3 and MRR. */
export function scores(found: number[]): string {
  const mean = (value: (rank: number) => number) => sum(found.filter(Boolean).map(value)) / found.length;
  const figures = [mean((rank) => Number(rank === 1)), mean((rank) => Number(rank <= 3)), mean((rank) => 1 / rank)];
  return found.length === 0 ? "–" : figures.map((figure) => figure.toFixed(2).replace(/^0/, "")).join(" / ");
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** Three significant digits, or a whole number. */
export function rounded(value: number): string {
  return (value >= 100 ? Math.round(value) : Number(value.toPrecision(value >= 1 ? 3 : 2))).toLocaleString("en");
}

/** The median and the 95th percentile. */
export function spread(values: number[]): string {
  return `${rounded(percentile(values, 0.5))} / ${rounded(percentile(values, 0.95))}`;
}

export function printTable(heading: string[], rows: string[][]): void {
  const lines = [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}

/** From a row's name to how a column's measurements fill its cell. */
export type Rows<Measured> = Record<string, (measured: Measured) => string>;

export function printColumns<Measured>(heading: string[], rows: Rows<Measured>, columns: Measured[]): void {
  printTable(
    heading,
    Object.entries(rows).map(([name, cell]) => [name, ...columns.map(cell)]),
  );
}
