// Turns a transcript of a session into what the reader should paste.

interface Prompt {
  first: RegExp;
  /** The prompt of a command's later lines. */
  later: RegExp;
  /** Whether the next line belongs to a command even without a prompt. */
  isOpen(command: string): boolean;
}

const PLACE = String.raw`(?:\([\w.-]+\) ?)?(?:\[[^\]]*@[^\]]*\] ?|[\w.-]+@[\w.-]+(?:[: ][^\s$#%]*)? ?|~[\w/.-]* ?)`;
/** A lone "#" is more often a comment, so it is a prompt only before programs that are not English words. */
const ROOT_COMMAND =
  "(?:apt|apt-get|aptitude|dpkg|dnf|yum|zypper|pacman|apk|rpm|systemctl|sysctl|modprobe|chmod|chown|mkdir|useradd|adduser) ";

const PROMPTS: Prompt[] = [
  {
    first: new RegExp(String.raw`^(?:${PLACE}[$#%]|(?:\([\w.-]+\) ?)?[$❯]|#(?= ${ROOT_COMMAND}))(?: |$)`),
    later: /^> ?/,
    isOpen: isOpenInShell,
  },
  { first: /^(?:\(\S+\) )?(?:PS(?: [^>]*)?|[A-Z]:\\[^>]*)> ?/, later: /^>> ?/, isOpen: (text) => /[`^|]$/.test(text) },
  { first: /^(?:>>>|In \[\d+\]:)(?: |$)/, later: /^(?:\.\.\.| +\.\.\.:)(?: |$)/, isOpen: () => false },
  {
    first: /^(?:(?:mysql|sqlite|SQL|MariaDB \[\S+\])>|\w+=[#>]|=>) /,
    later: /^(?:\s*(?:\.\.\.|-)>|\w*[-('][#>]) /,
    isOpen: (text) => !/^[.\\]|(?:;|\\[gG])\s*(?:--.*)?$/.test(text),
  },
];

/** Drops the prompts and the output of a session. Any other code is returned as it is. */
export function commandsOf(code: string): string {
  const lines = code.split("\n");
  const opening = lines.find((line) => PROMPTS.some(({ first }) => first.test(line)) || !/^\s*(#|\/\/|$)/.test(line));
  if (!PROMPTS.some(({ first }) => first.test(opening ?? ""))) return withSessionAfter(code);
  // Once a session has shown a root prompt, its other lines that start so are commands too.
  const isRoot = opening?.startsWith("# ");
  const commands: string[] = [];
  let current: Prompt | undefined;
  for (const line of lines) {
    const command = commands.at(-1) ?? "";
    const prompt = PROMPTS.find(({ first }) => first.test(line));
    const isPrompted = current?.later.test(line) && current.isOpen !== isOpenInShell;
    if (current && (isPrompted || (current.isOpen(command) && (!prompt || current.isOpen === isOpenInShell)))) {
      commands[commands.length - 1] += `\n${line.replace(current.later, "")}`;
    } else if (prompt || (isRoot && line.startsWith("# "))) {
      current = prompt ?? PROMPTS[0];
      commands.push(prompt ? line.replace(prompt.first, "") : line.slice(2));
    } else {
      current = undefined;
    }
  }
  return commands.join("\n").trim() || code;
}

/** Python's docs often define something and then try it at the prompt. A session inside a docstring is source. */
function withSessionAfter(code: string): string {
  const at = code.search(/^>>> /m);
  const before = code.slice(0, at);
  if (at < 0 || before.split(/"""|'''/).length % 2 === 0) return code;
  return (/^Python \d/.test(before) ? "" : before) + commandsOf(code.slice(at));
}

function isOpenInShell(command: string): boolean {
  const document = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/.exec(command);
  if (document) return command.split("\n").at(-1)?.trim() !== document[1];
  const bare = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?:^|\s)#[^\n]*/gs, "_");
  const count = (words: RegExp) => bare.match(words)?.length ?? 0;
  const isInBlock = count(/(?:^|;)\s*(?:for|while|if)\s|[({]/gm) > count(/(?:^|;)\s*(?:done|fi)\b|[)}]/gm);
  return isInBlock || /['"]|(?:[\\|]|&&)\s*$/.test(bare);
}
