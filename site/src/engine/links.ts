import type { Reply } from "../api";

/** Puts `root` in front of the URLs that start at the site's root. */
export function placeLinks(reply: Reply, root: string): Reply {
  const prefix = root.replace(/\/$/, "");
  // No server picks a folder's index page for a file: URL.
  const index = prefix.startsWith("file:") ? "/index.html" : "/";
  for (const result of reply.results) {
    if (result.url.startsWith("/")) {
      result.url = prefix + result.url.replace(/^([^#]*)\/(?=#|$)/, `$1${index}`);
    }
  }
  return reply;
}

/** Is the same for the addresses under which hosts serve one page: /a, /a/, /a.html and /a/index.html. */
export function pageKey(address: string): string {
  return address.replace(/(\/index\.html?|\.html?|\/)?([?#].*)?$/, "");
}
