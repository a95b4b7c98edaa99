// The Web Worker that runs the engine, away from the page's main thread.

import type { Bytes } from "./engine/bytes";
import { download, type Read } from "./engine/download";
import { Library, type Place } from "./engine/library";
import type { Query } from "./engine/query";
import { Channel } from "./engine/rpc";

export type WorkerMethods = typeof methods;
export type PageMethods = { read(url: string): Promise<Bytes> };

let library: Library;

const methods = {
  ping: () => true,
  async open(setup: { home: string; places: Place[]; pageReads: boolean }) {
    const read: Read = setup.pageReads ? (url) => page.call("read", url) : download;
    library = await Library.open(setup.home, setup.places, read);
    return library.info;
  },
  ask: (query: Query, signal: AbortSignal) => library.ask(query, signal),
  draft: (query: Query, signal: AbortSignal) => library.draft(query, signal),
  fetchAhead: () => library.fetchAhead(),
  fivew: ({ text, system }: { text: string; system?: string }) => library.fivew(text, system),
};

const page: Channel<PageMethods> = new Channel(self as unknown as Worker, methods, () => library?.collect());
