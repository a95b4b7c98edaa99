// page.js: the comforts of a rendered page. Every page can be read without them.

function scrollMenuToThisPage(): void {
  const menu = document.querySelector(".menu");
  const current = menu?.querySelector<HTMLElement>("[aria-current]");
  if (menu && current) menu.scrollTop = current.offsetTop - menu.clientHeight / 2;
}

/** The outline starts closed, since on a narrow screen it stands above the text. */
function openOutlineBesideText(): void {
  const outline = document.querySelector<HTMLDetailsElement>(".outline details");
  if (!outline) return;
  const narrow = matchMedia("(max-width: 72rem)");
  const follow = () => outline.toggleAttribute("open", !narrow.matches);
  narrow.addEventListener("change", follow);
  follow();
}

/** Shows only the pages or terms that have every word that the reader types. */
function filterList(list: Element): void {
  const label = "Filter this list";
  const input = document.createElement("input");
  Object.assign(input, { type: "search", className: "filter", placeholder: label, ariaLabel: label });
  const textOf = (entry: Element) =>
    entry.querySelector("dfn") ? [...entry.children].slice(0, 2).map((part) => part.firstChild) : [entry];
  const entries = [...list.querySelectorAll("li")].map((entry) => ({
    entry,
    text: textOf(entry)
      .map((node) => node?.textContent?.toLowerCase())
      .join(" "),
  }));
  const filter = () => {
    const words = input.value.toLowerCase().match(/\S+/g) ?? [];
    for (const { entry, text } of entries) entry.hidden = !words.every((word) => text.includes(word));
    for (const group of list.querySelectorAll("section")) group.hidden = !group.querySelector("li:not([hidden])");
    list.querySelector(".jumps")?.toggleAttribute("hidden", words.length > 0);
    const shown = entries.filter(({ entry }) => !entry.hidden).length;
    (list.querySelector(".count") as Element).textContent = words.length > 0 ? `${shown} of ${entries.length}` : "";
  };
  list.prepend(input);
  input.addEventListener("input", filter);
}

scrollMenuToThisPage();
openOutlineBesideText();
document.querySelectorAll(".contents").forEach(filterList);
