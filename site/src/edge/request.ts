// Reads a question from an HTTP request. pack/serve/testdata/requests.json
// holds this and package serve to the same rules.

import { readUpTo } from "../engine/bytes";
import { QuothError } from "../engine/errors";
import { check, type Query, toQuery } from "../engine/query";

const MAX_BODY_SIZE = 16384;

export function queryFromURL({ searchParams }: URL): Query {
  const filters: Record<string, string[]> = Object.create(null);
  for (const filter of searchParams.getAll("filter")) {
    const colon = filter.indexOf(":");
    check(colon > 0, "a filter must be written as name:value");
    const name = filter.slice(0, colon);
    filters[name] = [...(filters[name] ?? []), filter.slice(colon + 1)];
  }
  const isOn = (name: string) => ["1", "true"].includes(searchParams.get(name) ?? "");
  const count = searchParams.get("n");
  return toQuery(searchParams.get("q") ?? "", {
    limit: count ? Number(/^\d+$/.exec(count)?.[0]) : undefined,
    filters,
    typing: isOn("typing"),
    explain: isOn("explain"),
  });
}

export async function queryFromBody(request: Request): Promise<Query> {
  const body = await readUpTo(MAX_BODY_SIZE, request.body);
  if (!body) throw new QuothError("too-long", `the request body is larger than ${MAX_BODY_SIZE} bytes`);
  const { q, n, filters, typing, explain } = parseObject(new TextDecoder().decode(body));
  return toQuery(q ?? "", { limit: n, filters, typing, explain });
}

function parseObject(text: string) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw new QuothError("invalid", "the request body is not valid JSON");
  }
}
