import type { Info, Reply } from "../api";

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

/** Does the same for the addresses of a site's versions and languages. */
export function placeAreas(areas: Info["areas"] = {}, root: string): Info["areas"] {
  const place = ([url, value]: [string, string]) => [url.startsWith("/") ? root.replace(/\/$/, "") + url : url, value];
  const placed = Object.entries(areas).map(([name, own]) => [name, Object.fromEntries(Object.entries(own).map(place))]);
  return Object.fromEntries(placed);
}

/** Decodes the percent signs in a part of an address, and leaves any that are malformed. */
export function unescaped(part: string): string {
  return new URLSearchParams(`part=${part.replace(/[+&]/g, encodeURIComponent)}`).get("part") ?? "";
}

/** Is the same for the addresses under which hosts serve one page: /a, /a/, /a.html and /a/index.html. */
export function pageKey(address: string): string {
  return address.replace(/(\/index\.html?|\.html?|\/)?([?#].*)?$/, "");
}
