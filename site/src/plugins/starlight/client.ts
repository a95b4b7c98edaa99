// The script of Search.astro.

import { followRouter, loadDialog } from "../box";

loadDialog(import.meta.env.BASE_URL);

followRouter((address) => {
  // Only a site that has added Astro's ClientRouter has a router.
  if (!document.querySelector('meta[name="astro-view-transitions-enabled"]')) return false;
  import("astro:transitions/client").then(({ navigate }) => navigate(address));
  return true;
});
