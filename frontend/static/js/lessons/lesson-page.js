/** Starts the page of a first lesson or a strategy course, and leads through its steps. */

/** @import { Idea } from "./idea-step.js" */
/** @import { Step } from "./rule-step.js" */
import "./unpack.js";
import "../site/site.js";
import { readVariant } from "../engine/variant.js";
import { find, findAll, pageData } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { Table } from "../table/table.js";
import { Classroom } from "./classroom.js";
import { IdeaStep } from "./idea-step.js";
import { noteProgress, progressIn } from "./progress.js";
import { RuleStep } from "./rule-step.js";

/** @typedef {{title: string, pass: () => void, next: () => void}} Place a step's place in its lesson */

function start() {
  /** @type {{name: string, steps: (Step | Idea)[]}} */
  const { name, steps } = pageData("lesson");
  const table = new Table(find("#table"), readVariant(pageData("rule-file")));
  const room = new Classroom(table);

  /** @param {number} index */
  function show(index) {
    const step = steps[index];
    const isLast = index === steps.length - 1;
    noteProgress(name, { step: index });
    find("#step-count").textContent = `${index + 1}/${steps.length}`;
    const place = {
      title: step.title,
      pass: () => noteProgress(name, isLast ? { step: 0, isDone: true } : { step: index + 1 }),
      next: () => (isLast ? showEnd() : show(index + 1)),
    };
    if ("tasks" in step) new RuleStep(room, step, place);
    else new IdeaStep(room, step, place);
  }

  function showEnd() {
    if (!table.element.querySelector("dialog[open]")) table.dialog("finished").showModal();
  }

  connectControls(table, { restart: () => show(0) });
  findAll("[data-step]").forEach((button, index) => {
    button.addEventListener("click", () => {
      table.dialog("menu").close();
      show(index);
    });
  });
  const { step = 0 } = progressIn(name);
  show(step in steps ? step : 0);
}

if (pageData("lesson")) start();
