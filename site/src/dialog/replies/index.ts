// The part of the dialog that a page loads only when the reader reaches for the box.

import { styleSheet } from "../dom";
import cardStyles from "./card.css";
import listStyles from "./results.css";

export type { Choices } from "./scope";
export { type Found, Search } from "./search";

export const sheet = styleSheet(listStyles + cardStyles);
