/** Paints the cards that pages use as illustrations. */

import { fitFace, paintFace } from "../board/card-art.js";

export function paintPictures() {
  for (const element of document.querySelectorAll("[data-picture]")) {
    const card = element.getAttribute("data-picture") ?? "";
    const look = { width: element.clientWidth, index: 34, largePrint: false, localLetters: false };
    paintFace(element, card, look, false);
    fitFace(element, card, look, { strip: 140, isFanned: false });
  }
}
