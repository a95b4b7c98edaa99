// quoth/starlight

import { fileURLToPath } from "node:url";
import type { QuothOptions } from "../options";
import { beside, type Middleware, Packer } from "../packer";
import { vitePlugin } from "../vite";

interface AstroConfig {
  root: URL;
  srcDir: URL;
  cacheDir: URL;
  base: string;
  trailingSlash: string;
  build: { format: string };
}

interface Setup {
  config: { components?: Record<string, string> };
  astroConfig: AstroConfig;
  updateConfig(changes: object): void;
  addIntegration(integration: object): void;
}

export default function quoth(options: QuothOptions = {}) {
  const setup = ({ config, astroConfig, updateConfig, addIntegration }: Setup) => {
    // A Search component of the site's own is kept; it can include this one.
    updateConfig({ pagefind: false, components: { Search: beside("starlight/Search.astro"), ...config.components } });
    addIntegration(integration(astroConfig, options));
  };
  return { name: "quoth", hooks: { "config:setup": setup } };
}

function integration(config: AstroConfig, options: QuothOptions) {
  const packer = new Packer(fileURLToPath(config.root), options);
  const isBare = config.trailingSlash === "never" && config.build.format === "directory";
  const hooks = {
    "astro:config:setup": ({ updateConfig }: Setup) => updateConfig({ vite: { plugins: [vitePlugin(options)] } }),
    "astro:server:setup": ({ server }: { server: { middlewares: { use(middleware: Middleware): void } } }) => {
      const sources = fileURLToPath(new URL("content/docs", config.srcDir));
      server.middlewares.use(packer.preview(sources, fileURLToPath(config.cacheDir), config.base));
    },
    "astro:build:done": ({ dir }: { dir: URL }) =>
      packer.pack(fileURLToPath(dir), isBare ? ["--url-style", "bare"] : []),
  };
  return { name: "quoth", hooks };
}
