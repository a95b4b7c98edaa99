// Cuts a paste down to a question. This is not the engine's job, because a paste
// may be far over its limit, and because the reader should see and edit the choice.

/** Where an error's own words start, from the surest sign to the weakest. */
const ERROR_STARTS = [
  /[\w.$]*(?:Error|Exception|Warning)(?: \[\w+\])?: /,
  /\b(?:error|fatal|panic|ERR!)(?:\[\w+\]| [A-Z]+\d+)?:/i,
  /[\w.$]+(?:Error|Exception)$|^.*\b(?:error|fatal|failed|cannot|denied|not found)\b/i,
];
/** These traces end with the error that matters; others start with it. */
const ENDS_WITH_ERROR = /Traceback \(most recent call|Caused by: /;
const FRAME = /\s+at \S+ ?[(/].*/;
const MAX_SCANNED = 20_000;
const MAX_LINE = 300;

/** Returns the error line of a trace or a log, and of any other text as much as the engine takes. */
export function gist(text: string): string {
  if (text.length <= MAX_QUESTION_LENGTH && !text.trim().includes("\n")) return text;
  const isLast = ENDS_WITH_ERROR.test(text);
  const scanned = isLast ? text.slice(-MAX_SCANNED) : text.slice(0, MAX_SCANNED);
  // Words of great length would make the patterns slow.
  const lines = scanned.replace(/(\S{200})\S+/g, "$1").split(/\s*\n\s*/);
  if (isLast) lines.reverse();
  // A wrapped question may well speak of an error without being one.
  const starts = lines.length > 3 || text.length > MAX_QUESTION_LENGTH ? ERROR_STARTS : ERROR_STARTS.slice(0, 2);
  for (const start of starts) {
    for (const line of lines) {
      const at = line.search(start);
      if (at >= 0) return cut(line.slice(at).replace(FRAME, ""), MAX_LINE);
    }
  }
  return cut(text.slice(0, MAX_SCANNED), MAX_QUESTION_LENGTH);
}

function cut(text: string, most: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > most ? line.slice(0, most).replace(/ \S*$/, "") : line;
}
