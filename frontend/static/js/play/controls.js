/** The table's buttons, dialogs and shortcuts. */

/** @import { Table } from "./table.js" */
import { Hints } from "./hints.js";

/** @type {Record<string, string>} */
const SHORTCUTS = {
  z: "undo",
  y: "redo",
  h: "hint",
  d: "draw",
  m: "menu",
  p: "pause",
  n: "ask-new-game",
  "?": "keys",
};

/** @param {Table} table @param {Record<string, () => void>} [pageActions] */
export function connectControls(table, pageActions = {}) {
  const hints = new Hints(table);
  const { element } = table;

  /** @type {Record<string, () => void>} */
  const actions = {
    undo: () => table.act((game) => game.undo()),
    redo: () => table.act((game) => game.redo()),
    restart: () => table.act((game) => game.restart()),
    draw: () => table.variant.stock && table.hand.tap("s"),
    hint: () => (table.keeper?.isHintCostly?.() ? table.openDialog("assist") : hints.ask()),
    "take-hint": () => hints.ask(),
    "go-back": () => hints.goBack(),
    menu: () => table.openDialog("menu"),
    keys: () => table.openDialog("keys"),
    pause: () => element.dataset.mode !== "ranked" && table.pause(),
    "ask-give-up": () => table.openDialog("give-up"),
    "give-up": () => table.keeper?.giveUp?.(),
    ...pageActions,
  };

  element.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-action]");
    if (!button) return;
    if (!button.hasAttribute("data-stays")) button.closest("dialog")?.close();
    actions[button.getAttribute("data-action") ?? ""]?.();
  });

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
    if (dialog?.id === "paused" && key === "p") return dialog.close();
    const isElsewhere =
      document.activeElement !== document.body && !element.contains(document.activeElement);
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && !"zy".includes(key));
    if (!table.game || dialog || isElsewhere || isBrowsers) return;
    const isAtRest = document.activeElement === document.body && !element.matches(".scrolled");
    if (/^\d$/.test(key)) table.keyboard.focus(`t${Number(key) || 10}`);
    else if (key.startsWith("arrow") && isAtRest) table.keyboard.focus();
    else if (key in SHORTCUTS) actions[key === "z" && event.shiftKey ? "redo" : SHORTCUTS[key]]?.();
    else return;
    event.preventDefault();
  });
}
