/** Connects the links to this page in other languages. */

import { remark } from "./news.js";
import { findAll, say } from "./text.js";

export function connectLanguages() {
  const links = /** @type {HTMLAnchorElement[]} */ (findAll("a[lang]"));
  // Keep the query, which may name a deal.
  for (const link of links) {
    link.addEventListener("click", () => {
      const query = new URLSearchParams(location.search);
      query.set("language", link.lang);
      link.search = String(query);
    });
  }
  // The server would have redirected, so another language here means that this is the cached page.
  const wanted =
    new URLSearchParams(location.search).get("language") ?? location.pathname.split("/")[1];
  if (links.some(({ lang }) => lang === wanted) && wanted !== document.documentElement.lang) {
    remark("language", say(`language_offline_${wanted}`));
  }
}
