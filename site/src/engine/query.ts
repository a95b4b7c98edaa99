import type { AskOptions } from "../api";
import { QuothError } from "./errors";

/** A question with its options checked and filled in. */
export interface Query {
  question: string;
  limit: number;
  filters: [name: string, value: string][];
  typing: boolean;
  explain: boolean;
  /** Asks for results from the words alone. */
  draft?: boolean;
}

/** Checks values that may come from untyped callers or from a request's body. */
export function toQuery(question: string, options: AskOptions = {}): Query {
  const limit = options.limit ?? DEFAULT_LIMIT;
  const filters = options.filters ?? {};
  const typing = options.typing ?? false;
  const explain = options.explain ?? false;
  check(typeof question === "string", "the question must be text");
  check(
    Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT,
    `the number of results must be a whole number from 1 to ${MAX_LIMIT}`,
  );
  check(typeof typing === "boolean" && typeof explain === "boolean", "typing and explain must be true or false");
  check(typeof filters === "object" && !Array.isArray(filters), "filters must map names to values");
  // A code point is at most two units. Refusing here keeps huge input out of the
  // engine, whose memory never shrinks; the engine applies the exact limit.
  if (question.length > 2 * MAX_QUESTION_LENGTH) {
    throw new QuothError("too-long", `the question is longer than ${MAX_QUESTION_LENGTH} characters`);
  }
  const pairs: Query["filters"] = [];
  for (const [name, values] of Object.entries(filters)) {
    for (const value of [values].flat()) {
      check(typeof value === "string", `the filter "${name}" must have text values`);
      pairs.push([name, value]);
    }
  }
  return { question, limit, filters: pairs, typing, explain };
}

export function check(condition: boolean, message: string): asserts condition {
  if (!condition) throw new QuothError("invalid", message);
}
