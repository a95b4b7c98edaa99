// quoth/vitepress

import type { QuothOptions } from "../options";
import { beside, type Middleware, Packer } from "../packer";
import { vitePlugin } from "../vite";

interface Site {
  root: string;
  srcDir: string;
  outDir: string;
  cacheDir: string;
  cleanUrls?: boolean;
  site: { base: string };
}

interface Config {
  vite?: { plugins?: unknown[] };
  buildEnd?(site: Site): unknown;
}

interface DevServer {
  config: { vitepress: Site };
  middlewares: { use(middleware: Middleware): void };
}

export function withQuoth(config: Config, options: QuothOptions = {}): Config {
  const replacement = beside("vitepress/Search.js");
  const plugin = {
    ...vitePlugin(options),
    config: () => ({ resolve: { alias: [{ find: /^.*\/VPNavBarSearch\.vue$/, replacement }] } }),
    configureServer(server: DevServer) {
      const { root, srcDir, cacheDir, site } = server.config.vitepress;
      server.middlewares.use(new Packer(root, options).preview(srcDir, cacheDir, site.base));
    },
  };
  return {
    ...config,
    vite: { ...config.vite, plugins: [...(config.vite?.plugins ?? []), plugin] },
    async buildEnd(site) {
      await config.buildEnd?.(site);
      await new Packer(site.root, options).pack(site.outDir, site.cleanUrls ? ["--url-style", "clean"] : []);
    },
  };
}
