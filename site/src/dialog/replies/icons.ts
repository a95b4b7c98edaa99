// The icons that only a reply has, which stay out of the script that every page loads.

import { drawIcon } from "../dom";

const ICONS = {
  page: "M5 2.5h6l4.5 4.5v10.5h-10.5zM11 2.5V7h4.5M8 11h4.5M8 14h4.5",
  check: "M4 10.5l4 4 8-9",
  section: "M8 3L6.5 17M13.5 3L12 17M3.5 7.5H17M3 12.5h13.5",
  passage: "M3.5 5.5h13M3.5 10h13M3.5 14.5h8",
  dash: "M5 10h10",
};

export const replyIcon = (name: keyof typeof ICONS): SVGElement => drawIcon(name, ICONS[name]);
