/**
 * Offline, one stored page stands in for every lesson, with a template for each address.
 * This puts the right one on the page, and so must run before any script that looks for its parts.
 */

import { find, findAll } from "../site/text.js";

const path = location.pathname.replace(/^\/(sv|da)\//, "/");
const own = findAll("template[data-path]").find(({ dataset }) => dataset.path?.endsWith(path));
if (own instanceof HTMLTemplateElement) {
  document.title = own.dataset.title ?? "";
  find("main").replaceChildren(own.content);
}
