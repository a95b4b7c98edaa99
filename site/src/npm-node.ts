// The npm package in Node. The engine runs in the calling thread.

import { readFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as api from "./api";
import { download, type Read } from "./engine/download";
import { closedError, openEndpoint } from "./engine/endpoint";
import { QuothError } from "./engine/errors";
import { lazy } from "./engine/lazy";
import { Library } from "./engine/library";
import { places } from "./engine/places";
import { toQuery } from "./engine/query";

export { QuothError };

const home = new URL(".", import.meta.url).href;

const read: Read = async (url, fresh) => {
  if (!url.startsWith("file:")) return download(url, fresh);
  const path = fileURLToPath(url);
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new QuothError(
      "bundle",
      `${path} ${error.code === "ENOENT" ? "is missing" : `cannot be read: ${error.code}`}`,
    );
  });
};

function resolve(address: string | URL): URL {
  const isPath = typeof address === "string" && !/^(https?|file):/i.test(address);
  return isPath ? pathToFileURL(address) : new URL(address);
}

export const open: typeof api.open = async (options = {}) => {
  if (options.endpoint) return openEndpoint(new URL(options.endpoint), String(options.base ?? "/"));
  const bundles = places(options, {
    defaultBundle: "quoth",
    resolve,
    root: (folder, base) => String(base ?? (folder.startsWith("file:") ? "/" : new URL("..", folder))),
  });
  let library: Library | undefined = await Library.open(home, bundles, read);
  return {
    info: library.info,
    async ask(question, askOptions) {
      if (!library) throw closedError();
      library.collect();
      return library.ask(toQuery(question, askOptions), askOptions?.signal);
    },
    close() {
      library = undefined;
    },
  };
};

const bareEngine = lazy(() => Library.open(home, [], read));

export const fivew: typeof api.fivew = async (text, options) => {
  const library = await bareEngine();
  library.collect();
  return library.fivew(text, options?.system);
};
