// quoth-offline.js: the classic script for pages opened from file://, where
// neither modules nor fetch work. It sets the global `Quoth`.

import { defineElement } from "./dialog/element";
import * as replies from "./dialog/replies";
import type { Bytes } from "./engine/bytes";
import { QuothError } from "./engine/errors";
import { createAPI } from "./page/client";
import { scriptURL } from "./page/trusted";

const home = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

/** Loads a file's script twin, which leaves the bytes on its element. */
async function read(url: string): Promise<Bytes> {
  const script: HTMLScriptElement & { quothFile?: string } = document.createElement("script");
  script.src = scriptURL(`${url}.js`);
  const { type } = await new Promise<Event>((resolve) => {
    script.addEventListener("load", resolve);
    script.addEventListener("error", resolve);
    document.head.append(script);
  });
  script.remove();
  if (type === "error") throw new QuothError("bundle", `${script.src} is missing or unreadable`);
  try {
    const binary = atob(script.quothFile ?? "?");
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  } catch {
    throw new QuothError("bundle", `${script.src} is damaged or cut short`);
  }
}

const host = location.protocol === "file:" ? { home, read } : { home };
const Quoth = { ...createAPI(host), QuothError };

Object.assign(globalThis, { Quoth });
defineElement({ ...host, open: Quoth.open, replies: async () => replies });
