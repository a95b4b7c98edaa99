// Reads the element's attributes.

export function openOptions(host: Element): { bundle?: string[]; endpoint?: string; base?: string } {
  const absolute = (address: string) => new URL(address, document.baseURI).href;
  const [endpoint, base] = ["endpoint", "base"].map((name) => host.getAttribute(name) || undefined);
  return {
    bundle: host.getAttribute("bundle")?.match(/\S+/g)?.map(absolute),
    endpoint: endpoint && absolute(endpoint),
    base: base && absolute(base),
  };
}

const warned = new Set<string>();

/** An attribute that is not valid JSON is named in the console, and counts as absent. */
export function jsonAttribute(host: Element, name: string): unknown {
  const json = host.getAttribute(name);
  try {
    return json ? JSON.parse(json) : undefined;
  } catch (error) {
    if (!warned.has(name + json)) console.error(`quoth-ask: the ${name} attribute is not valid JSON.`, error);
    warned.add(name + json);
    return undefined;
  }
}

/** The language of the page around the element, in lower case. */
export function languageOf(host: Element): string {
  return (host.closest("[lang]") ?? document.documentElement).getAttribute("lang")?.toLowerCase() ?? "";
}
