// As much of the generators' modules as the search components use. The components
// are compiled by the site's own bundler; site/recipes runs them against the real ones.

declare module "virtual:quoth" {
  const attributes: Record<string, string>;
  export default attributes;
}

declare module "@docusaurus/router" {
  export function useHistory(): { push(address: string): void };
}

declare module "@docusaurus/useDocusaurusContext" {
  export default function useDocusaurusContext(): { siteConfig: { baseUrl: string } };
}

declare module "@docusaurus/useGlobalData" {
  export function usePluginData(plugin: "quoth"): Record<string, string>;
}

declare module "@generated/routes" {
  export interface Route {
    path: string;
    routes?: Route[];
  }
  const routes: Route[];
  export default routes;
}

declare module "vitepress" {
  export function useRouter(): { go(address: string): Promise<void>; route: { data: { isNotFound?: boolean } } };
  export function withBase(path: string): string;
}

declare module "astro:transitions/client" {
  export function navigate(address: string): Promise<void>;
}

interface ImportMeta {
  env: { BASE_URL: string };
}
