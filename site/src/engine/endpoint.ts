import type { Docs, Reply } from "../api";
import type { BundleInfo } from "./bundle";
import { checkFile, request } from "./download";
import { QuothError } from "./errors";
import { placeAreas, placeLinks } from "./links";
import { type Query, toQuery } from "./query";

/** Asks an edge worker or `quoth serve` in place of the local engine. */
export async function openEndpoint(endpoint: URL, root: string): Promise<Docs> {
  const folder = endpoint.origin + endpoint.pathname.replace(/(\/ask)?\/?$/, "/");
  const { base, pages, sentences, filters, counts, areas } = await getJSON<BundleInfo>(`${folder}info`);
  let closed = false;
  return {
    info: {
      pages,
      sentences,
      filters: filters ?? {},
      counts: counts ?? {},
      areas: placeAreas(areas, base ? "" : root),
    },
    async ask(question, options) {
      if (closed) throw closedError();
      options?.signal?.throwIfAborted();
      const reply = await getJSON<Reply>(`${folder}ask?${parameters(toQuery(question, options))}`);
      options?.signal?.throwIfAborted();
      return base ? reply : placeLinks(reply, root);
    },
    close() {
      closed = true;
    },
  };
}

export function closedError(): QuothError {
  return new QuothError("engine", "the engine has been closed");
}

function parameters(query: Query): URLSearchParams {
  const search = new URLSearchParams({ q: query.question, n: String(query.limit) });
  if (query.typing) search.set("typing", "1");
  if (query.explain) search.set("explain", "1");
  for (const [name, value] of query.filters) search.append("filter", `${name}:${value}`);
  return search;
}

async function getJSON<T>(url: string): Promise<T> {
  const { response, body } = await request(url, {});
  const name = url.split("?")[0];
  let json: (T & { error?: string }) | undefined;
  try {
    json = JSON.parse(new TextDecoder().decode(body));
  } catch {
    checkFile(name, response, body);
  }
  if (json?.error) {
    const code = ({ 400: "invalid", 413: "too-long" } as const)[response.status];
    throw new QuothError(code ?? "bundle", json.error);
  }
  checkFile(name, response, body);
  if (!json) throw new QuothError("bundle", `${name} did not answer with JSON`);
  return json;
}
