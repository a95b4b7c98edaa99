/** Every word that the dialog shows. The `strings` attribute replaces any of them. */
const ENGLISH = {
  button: "Ask the docs",
  placeholder: "Ask a question or type keywords",
  close: "Close",
  hint: "Ask in your own words. The answer is quoted from these docs.",
  loading: "Looking for the answer…",
  answer: "Best answer",
  more: "More results",
  unanswered: "These docs do not seem to answer that.",
  nearest: "Nearest passages",
  nothing: "Nothing in these docs matches. Try other words.",
  announceAnswer: "Best answer: {text} Results: {count}.",
  announceNearest: "Nearest passages: {count}.",
  error: "The search could not be completed.",
  retry: "Try again",
  copy: "Copy",
  copied: "Copied",
  copyFailed: "Select the text to copy it",
  anyValue: "{name}: all",
  keyOpen: "open",
  keyMove: "move",
  keyClose: "close",
  why: "Why this answer",
  stageExact: "The passage states what the question asks, in the same words.",
  stageSynonym: "The passage states what the question asks, in words of the same meaning.",
  stageHyponym: "The passage states a particular case of what the question asks.",
  stageApproximate: "The passage states part of what the question asks.",
  stageKeyword: "The passage shares words with the question.",
  matchExact: "“{asked}” is {where}.",
  matchReworded: "“{asked}” is {where}, as “{found}”.",
  matchSynonym: "“{found}”, {where}, means the same as “{asked}”.",
  matchHyponym: "“{found}”, {where}, is a kind of “{asked}”.",
  matchSimilar: "“{found}”, {where}, is close in meaning to “{asked}”.",
  matchSpelling: "“{asked}” was read as “{found}”, which is {where}.",
  matchRelated: "A word that stands for “{asked}” is {where}.",
  matchMissing: "“{asked}” was not found.",
  whereSentence: "in the sentence",
  whereLabel: "in the entry’s name",
  whereHeading: "in a heading",
  whereTitle: "in the page’s title",
};

export type StringName = keyof typeof ENGLISH;

/** Returns a string with its {placeholders} filled in. */
export type Say = (name: StringName, values?: Record<string, string | number>) => string;

export function translator(json: string | null): Say {
  let strings = ENGLISH;
  try {
    strings = { ...ENGLISH, ...JSON.parse(json ?? "{}") };
  } catch (error) {
    console.error("quoth-ask: the strings attribute is not valid JSON.", error);
  }
  return (name, values = {}) =>
    String(strings[name] ?? "").replace(/\{(\w+)\}/g, (placeholder, key) => String(values[key] ?? placeholder));
}
