// Indexes sentences with MiniSearch. It is a program of its own so that it can be timed like the others.

import { readFileSync, writeFileSync } from "node:fs";
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";

const [input, output] = process.argv.slice(2);
const index = new MiniSearch({
  fields: ["text", "context"],
  storeFields: ["page", "text"],
  processTerm: (term) => stemmer(term),
});
index.addAll(JSON.parse(readFileSync(input, "utf8")));
writeFileSync(output, JSON.stringify(index));
