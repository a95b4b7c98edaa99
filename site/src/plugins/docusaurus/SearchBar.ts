// Takes the place of @theme/SearchBar.

import { useHistory } from "@docusaurus/router";
import useDocusaurusContext from "@docusaurus/useDocusaurusContext";
import { usePluginData } from "@docusaurus/useGlobalData";
import routes, { type Route } from "@generated/routes";
import { createElement, useEffect } from "react";
import { pageKey } from "../../engine/links";
import { followRouter, loadDialog } from "../box";
import "../box.css";

/** The router would show its 404 page for a file of the static folder. */
function isRoute(among: Route[], path: string): boolean {
  return among.some((route) => (route.routes ? isRoute(route.routes, path) : pageKey(route.path) === path));
}

export default function SearchBar() {
  const history = useHistory();
  const { baseUrl } = useDocusaurusContext().siteConfig;
  useEffect(() => {
    loadDialog(baseUrl);
    return followRouter((address, url) => {
      if (!isRoute(routes, decodeURI(pageKey(url.pathname)))) return false;
      history.push(address);
      return true;
    });
  }, [baseUrl, history]);
  return createElement("quoth-ask", usePluginData("quoth"));
}
