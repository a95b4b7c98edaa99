import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseLines, quoth } from "../test/support/quoth";

/** What the scoring rule needs of a result, and of a known answer. */
export interface Passage {
  page: string;
  text: string;
}

export interface Question {
  question: string;
  /** Empty when the documents hold no answer. */
  answers: Passage[];
}

export interface Sentence extends Passage {
  url: string;
  /** The title, headings and label above the sentence. */
  context: string;
  /** The innermost of those. */
  name: string;
}

export class Corpus {
  readonly name: string;
  readonly docs: string;
  readonly questionFile: string;
  readonly questions: Question[];
  #sentences?: Sentence[];

  constructor(docs: string, questionFile: string) {
    this.docs = resolve(docs);
    this.name = basename(this.docs);
    this.questionFile = resolve(questionFile);
    const lines = readFileSync(questionFile, "utf8");
    this.questions = parseLines<Question>(lines).map(({ question, answers = [] }) => ({ question, answers }));
  }

  get asked(): string[] {
    return this.questions.map(({ question }) => question);
  }

  get hasAnswers(): boolean {
    return this.questions.some(({ answers }) => answers.length > 0);
  }

  /** Titles, headings and entries from all over the docs, as a reader would look them up. */
  get names(): string[] {
    const bare = this.sentences.map(({ name }) => name.replace(/^[\d.]+\s+|\s*[(,].*/g, ""));
    return evenly([...new Set(bare)].filter((name) => /\p{L}{2}/u.test(name) && name.length <= 60));
  }

  /** Three words from each of some sentences, in quotes. */
  get phrases(): string[] {
    return evenly(this.sentences.flatMap(({ text }) => text.match(/(?<= )[a-z]+ [a-z]+ [a-z]+(?= )/)?.[0] ?? [])).map(
      (words) => `"${words}"`,
    );
  }

  /** The sentences that Quoth packs, so that tools with no reader of their own index the same text. */
  get sentences(): Sentence[] {
    type Line = Passage & { url: string; title: string; headings: string[]; label: string };
    this.#sentences ??= parseLines<Line>(quoth(["sentences", this.docs])).map((line) => ({
      page: line.page,
      text: line.text,
      url: line.url,
      context: [line.title, ...line.headings, line.label].filter(Boolean).join(" > "),
      name: line.label || (line.headings.at(-1) ?? line.title),
    }));
    return this.#sentences;
  }
}

const SAMPLE = 150;

function evenly<T>(items: T[]): T[] {
  return items.filter((_, i) => i % Math.ceil(items.length / SAMPLE) === 0);
}

/** The paths of all files under a folder, in order. */
export function filesIn(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((entry) => join(entry.parentPath, entry.name)).sort();
}

const STOP_WORDS = new Set(
  `a about an and any are as at be by can could did do does for from get has have how i if in into is it its me my of on
  or our should so that the their there this to was we what when where which who why will with would you your`.split(
    /\s+/,
  ),
);

/** The words of a text that a keyword search should get, in lower case. */
export function contentWords(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** A keyword query for a question: its two longest content words, in order. */
export function keywordsOf(question: string): string {
  const words = contentWords(question);
  const longest = words.toSorted((a, b) => b.length - a.length).slice(0, 2);
  return words.filter((word) => longest.includes(word)).join(" ") || question;
}
