// Finds what a page or a style sheet loads. A service worker has no DOMParser.

const TAG = /<(link|script|img|source|video)\b[^>]*>/gi;
const ADDRESS = /\s(href|src|srcset|poster)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi;
const LOADED_LINK = /\srel=["']?[\w ]*(stylesheet|preload|icon)/i;
const OWN_STYLES = /<style\b.*?<\/style|<[a-z][^<>]*\sstyle=(?:"[^"]*"|'[^']*')/gis;
const STYLE_ADDRESS = /(?:url\(|@import)\s*(?:"([^"]*)"|'([^']*)')|url\(\s*([^\s"')]+)/gi;

/** Returns absolute addresses. Films and sounds are left out for their size. */
export async function assetsOf(response: Response): Promise<string[]> {
  const type = response.headers.get("Content-Type") ?? "";
  const find = type.includes("html") ? inPage : type.includes("css") ? inStyles : undefined;
  const addresses = find?.(await response.text()) ?? [];
  return addresses.flatMap((address) => URL.parse(address, response.url)?.href ?? []);
}

function inPage(html: string): string[] {
  const found = (html.match(OWN_STYLES) ?? []).flatMap((styles) => inStyles(styles.replaceAll("&quot;", '"')));
  for (const [tag, name] of html.matchAll(TAG)) {
    if (/link/i.test(name) && !LOADED_LINK.test(tag)) continue;
    for (const [, attribute, ...values] of tag.matchAll(ADDRESS)) {
      const value = values.join("").replaceAll("&amp;", "&");
      if (/srcset/i.test(attribute)) found.push(...value.split(",").map((choice) => choice.trim().split(/\s/)[0]));
      else if (!/^(source|video) src$/i.test(`${name} ${attribute}`)) found.push(value);
    }
  }
  return found;
}

function inStyles(css: string): string[] {
  return [...css.replace(/\/\*.*?\*\//gs, "").matchAll(STYLE_ADDRESS)].map((match) => match.slice(1).join(""));
}
