/** The table's buttons, menu and keys. */

/** @import { Table } from "./table.js" */
import { find } from "./text.js";

/** @param {Table} table */
export function connectControls(table) {
  /** @param {string} id */
  const dialog = (id) => /** @type {HTMLDialogElement} */ (find(`#${id}`, table.element));

  /** @type {Record<string, () => void>} */
  const actions = {
    undo: () => table.act((game) => game.undo()),
    redo: () => table.act((game) => game.redo()),
    restart: () => table.act((game) => game.restart()),
    menu: () => dialog("menu").showModal(),
    "ask-give-up": () => dialog("give-up").showModal(),
    "give-up": () => table.giveUp(),
    close: () => {},
  };

  table.element.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = /** @type {HTMLElement | null} */ (target.closest("[data-action]"));
    // A click on a dialog itself, not on its content, is a click on the backdrop.
    if (button || target instanceof HTMLDialogElement) target.closest("dialog")?.close();
    if (button) actions[button.dataset.action ?? ""]();
  });

  addEventListener("keydown", (event) => {
    if (!table.game || event.altKey || table.element.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    if (!action) return;
    event.preventDefault();
    actions[action]();
  });
}
