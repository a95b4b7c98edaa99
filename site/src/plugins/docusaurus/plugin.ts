// quoth/docusaurus

import { attributesOf } from "../attributes";
import type { QuothOptions } from "../options";
import { beside, type Middleware, Packer } from "../packer";

interface Context {
  siteDir: string;
  generatedFilesDir: string;
  baseUrl: string;
  siteConfig: { trailingSlash?: boolean };
  i18n: { locales: string[]; currentLocale: string };
}

export default function quoth(context: Context, options: QuothOptions = {}) {
  const { siteDir, generatedFilesDir, baseUrl, siteConfig, i18n } = context;
  const packer = new Packer(siteDir, options);
  const setupMiddlewares = (middlewares: Middleware[]) => {
    middlewares.unshift(packer.preview(siteDir, generatedFilesDir, baseUrl));
    return middlewares;
  };
  return {
    name: "quoth",
    getThemePath: () => beside("docusaurus"),
    contentLoaded({ actions }: { actions: { setGlobalData(data: unknown): void } }) {
      actions.setGlobalData(attributesOf(options));
    },
    configureWebpack: () => ({ devServer: { setupMiddlewares } }),
    // Each locale is built as a site of its own, perhaps for its own domain, and so gets its own bundle.
    postBuild({ outDir }: { outDir: string }) {
      const others = i18n.locales.filter((locale) => locale !== i18n.currentLocale);
      const style = siteConfig.trailingSlash === false ? ["--url-style", "bare"] : [];
      return packer.pack(outDir, [...style, ...others.flatMap((locale) => ["--exclude", `${locale}/**`])]);
    },
  };
}
