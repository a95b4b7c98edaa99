// The Cloudflare Worker: the browser's engine behind an HTTP API.

import { Bundle, type Load } from "../engine/bundle";
import { messageOf, QuothError } from "../engine/errors";
import { Reactor } from "../engine/reactor";
import { type Assets, assetReader } from "./assets";
import assetIndex from "./assets.bin";
import module from "./engine.wasm";
import manifestBuffer from "./manifest.bin";
import models from "./models.bin";
import { queryFromBody, queryFromURL } from "./request";

interface Environment {
  ASSETS: Assets;
}

const PATHS = ["/ask", "/info"];
const METHODS = ["GET", "HEAD", "POST", "OPTIONS"];
const STATUSES = { invalid: 400, "too-long": 413, bundle: 500, engine: 500 };
const CACHED = { "Cache-Control": "public, max-age=300" };
const PREFLIGHT = {
  "Access-Control-Allow-Methods": METHODS.join(", "),
  "Access-Control-Allow-Headers": "Content-Type",
  "Access-Control-Max-Age": "86400",
};

let assets: Assets;
const manifest = new Uint8Array(manifestBuffer);

const readFile = assetReader(assetIndex, () => assets);
const load: Load = async (name) => (name === MANIFEST_FILE ? manifest : readFile(name));

// Starting here, in the global scope, keeps start-up out of any request's CPU allowance.
const reactor = new Reactor(module);
reactor.loadModels(new Uint8Array(models));
const bundle = new Bundle(reactor, 0, manifest, load);

function respond(status: number, json: string | null, headers: Record<string, string> = {}): Response {
  return new Response(json, {
    status,
    headers: {
      "Content-Type": "application/json; charset=utf-8",
      "X-Content-Type-Options": "nosniff",
      "Access-Control-Allow-Origin": "*",
      "Cache-Control": "no-store",
      ...headers,
    },
  });
}

function refuse(status: number, error: string, headers?: Record<string, string>): Response {
  return respond(status, JSON.stringify({ error }), headers);
}

async function route(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (!PATHS.includes(url.pathname)) return refuse(404, "not found: ask at /ask?q=QUESTION");
  if (!METHODS.includes(request.method)) {
    return refuse(405, `${request.method} is not allowed here`, { Allow: METHODS.join(", ") });
  }
  if (request.method === "OPTIONS") return respond(204, null, PREFLIGHT);
  const isPost = request.method === "POST";
  const headers = isPost ? {} : CACHED;
  if (url.pathname === "/info") return respond(200, JSON.stringify(bundle.info), headers);
  return respond(200, await bundle.ask(isPost ? await queryFromBody(request) : queryFromURL(url)), headers);
}

export default {
  async fetch(request: Request, environment: Environment): Promise<Response> {
    assets = environment.ASSETS;
    try {
      reactor.collect();
      return await route(request);
    } catch (error) {
      return refuse(error instanceof QuothError ? STATUSES[error.code] : 500, messageOf(error));
    }
  },
};
