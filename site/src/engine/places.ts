import type { OpenOptions } from "../api";
import type { Place } from "./library";
import { check } from "./query";

/** How a host reads the addresses in OpenOptions. */
export interface Addressing {
  defaultBundle: string;
  resolve(address: string | URL): URL;
  /** The prefix for a bundle's links, given the maintainer's `base`, if any. */
  root(folder: string, base: string | URL | undefined): string;
}

export function places(options: OpenOptions, addressing: Addressing): Place[] {
  const sources = [options.bundle ?? addressing.defaultBundle].flat();
  check(sources.length > 0, "the list of bundles is empty");
  return sources.map((source) => {
    const { url, base } = typeof source === "object" && "url" in source ? source : { url: source, base: undefined };
    const folder = asFolder(addressing.resolve(url));
    return { folder, root: addressing.root(folder, base ?? options.base) };
  });
}

export function asFolder(url: URL): string {
  return url.href.replace(/\/?([?#].*)?$/, "/");
}
