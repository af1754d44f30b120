/** Starts the page of a tournament's results. */

import "../site/site.js";
import { find } from "../site/text.js";

find("#print").addEventListener("click", () => print());
