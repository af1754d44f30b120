/** Starts the Learn page, and marks the lessons that are begun or done. */

import "../site/site.js";
import { watch } from "../net/storage.js";
import { findAll } from "../site/text.js";
import { PROGRESS, progressIn } from "./progress.js";

function mark() {
  for (const link of findAll("[data-lesson]")) {
    const { step, isDone } = progressIn(link.dataset.lesson ?? "");
    link.dataset.state = isDone ? "done" : step ? "begun" : "";
  }
}

mark();
watch(PROGRESS, mark);
addEventListener("pageshow", mark);
