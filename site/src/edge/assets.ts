// A bundle's files, read from the few assets that `quoth worker` joins them into.

import { type Bytes, gunzip } from "../engine/bytes";
import { checkFile } from "../engine/download";
import { keepingRecent } from "../engine/recent";

export interface Assets {
  fetch(url: string): Promise<Response>;
}

/** `index` says where each file is. */
export function assetReader(index: ArrayBuffer, assets: () => Assets): (name: string) => Promise<Bytes> {
  const places: Record<string, [asset: string, start: number, end: number]> = JSON.parse(
    new TextDecoder().decode(index),
  );
  const read = keepingRecent(async (asset) => {
    const response = await assets().fetch(`https://assets.invalid/${asset}`);
    return checkFile(asset, response, new Uint8Array(await response.arrayBuffer()));
  });
  // workerd cancels a read with the request that began it, so only the files of one
  // round share reads. Those are all asked for in one tick.
  const round = new Map<string, Promise<Bytes>>();
  return async (name) => {
    const [asset, start, end] = places[name];
    if (round.size === 0) queueMicrotask(() => round.clear());
    const reading = round.get(asset) ?? read(asset, false);
    round.set(asset, reading);
    return gunzip(asset, (await reading).subarray(start, end));
  };
}
