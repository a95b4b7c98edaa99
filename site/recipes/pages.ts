// The text of the sample sites.

export const QUESTION = "Which port does the server listen on?";
export const answer = (port = 7431) => `The server listens on port ${port} by default.`;
export const FRENCH_QUESTION = "serveur port";
export const FRENCH_ANSWER = "Le serveur écoute sur le port 7431.";

export const STATIC_ANSWER = "A token expires after nine hours.";
export const STATIC_PAGE = `<!doctype html><html lang="en"><title>Tokens</title><p>${STATIC_ANSWER}</p></html>`;

export const HOME = "Pebble stores small files. It keeps three copies of each.";

/** The answer comes last, below the first screen, so that landing on it has to scroll. */
export function serverText(sentence = answer(), heading = (title: string) => `## ${title}`): string {
  const topics = ["Logs", "Backups", "Quotas", "Users", "Alerts", "Upgrades", "Caches", "Locks", "Jobs", "Keys"];
  const sections = topics.map((topic, i) => `${heading(topic)}\n\n${topic} are reviewed every ${i + 2} days.`);
  return [...sections, heading("Network"), sentence].join("\n\n");
}

export const headed = (title: string, text: string) => `# ${title}\n\n${text}\n`;
export const titled = (title: string, text: string) => `---\ntitle: ${title}\n---\n\n${text}\n`;
