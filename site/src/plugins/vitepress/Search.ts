// Takes the place of the default theme's VPNavBarSearch.

import attributes from "virtual:quoth";
import { useRouter, withBase } from "vitepress";
import { h, onMounted, onUnmounted } from "vue";
import { followRouter, loadDialog } from "../box";
import "../box.css";

export default {
  setup() {
    const router = useRouter();
    const go = (address: string) => {
      // The router does not know the files of the public folder.
      router.go(address).then(() => router.route.data.isNotFound && location.reload());
      return true;
    };
    onMounted(() => {
      loadDialog(withBase("/"));
      onUnmounted(followRouter(go));
    });
    return () => h("div", { class: "quoth-vitepress" }, h("quoth-ask", attributes));
  },
};
