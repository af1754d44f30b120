/** The links to the page in other languages. */

import { remark } from "./news.js";
import { say } from "./text.js";

export function connectLanguages() {
  // The address may name a deal, which goes along to the other language.
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("a[lang]")
  )) {
    link.addEventListener("click", () => {
      const query = new URLSearchParams(location.search);
      query.set("language", link.lang);
      link.search = String(query);
    });
  }
  // The server never leaves the choice in the address, so this is the copy for offline use.
  const wanted =
    new URLSearchParams(location.search).get("language") ?? location.pathname.split("/")[1];
  const isOffered = [...document.querySelectorAll("a[lang]")].some(
    (link) => link.getAttribute("lang") === wanted,
  );
  if (isOffered && wanted !== document.documentElement.lang) {
    remark("language", say(`language_offline_${wanted}`));
  }
}
