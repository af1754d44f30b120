/** Paints the cards that pages use as illustrations. */

import { paintFace } from "../board/card-art.js";

export function paintPictures() {
  for (const element of document.querySelectorAll("[data-picture]")) {
    paintFace(element, element.getAttribute("data-picture") ?? "");
  }
}
