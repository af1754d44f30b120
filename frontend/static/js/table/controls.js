/** Connects the table's buttons, dialogs and keyboard shortcuts. */

/** @import { Table } from "./table.js" */
import { cornerLetter } from "../cards/card-art.js";
import { Hints } from "../hints/hints.js";
import { followPreferences, prefer, preferences } from "../site/preferences.js";
import { findAll } from "../site/text.js";
import { shortcutOf } from "./shortcuts.js";

/** @type {Record<string, string>} */
const SHORTCUTS = {
  z: "undo",
  y: "redo",
  h: "hint",
  d: "draw",
  l: "large-print",
  m: "menu",
  p: "pause",
  n: "ask-new-game",
  "?": "keys",
};

/** @param {Table} table @param {Record<string, () => void>} [pageActions] */
export function connectControls(table, pageActions = {}) {
  const hints = new Hints(table);
  const { element } = table;
  const isCaptioned = element.dataset.mode === "captioned";

  /** @type {Record<string, () => void>} */
  const actions = {
    undo: () => table.takesInput && table.act((game) => game.undo()),
    redo: () => table.takesInput && !isCaptioned && table.act((game) => game.redo()),
    restart: () => table.takesInput && table.act((game) => game.restart()),
    draw: () => table.variant.stock && table.input.tap("s"),
    hint() {
      if (table.backend?.isHintCostly?.()) table.dialog("assist").showModal();
      else if (table.takesInput) hints.ask();
    },
    "take-hint": () => hints.ask(),
    "go-back": () => hints.goBack(),
    menu: () => table.dialog("menu").showModal(),
    "ask-rank": () => table.dialog("ranks").showModal(),
    "large-print": () => prefer("largePrint", !preferences.largePrint),
    keys: () => table.dialog("keys").showModal(),
    pause: () => element.dataset.mode !== "ranked" && !isCaptioned && table.pause(),
    "ask-give-up": () => table.dialog("give-up").showModal(),
    "give-up": () => table.backend?.giveUp?.(),
    ...pageActions,
  };

  element.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-action]");
    if (!button) return;
    if (!button.hasAttribute("data-stays")) button.closest("dialog")?.close();
    const rank = button.getAttribute("data-rank");
    if (rank) table.input.find(rank);
    else actions[button.getAttribute("data-action") ?? ""]?.();
  });
  followPreferences(() => {
    for (const button of findAll("#ranks [data-rank]"))
      button.textContent = cornerLetter(button.dataset.rank ?? "", preferences.localLetters);
  });

  addEventListener("keydown", (event) => {
    const key = shortcutOf(event);
    const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
    if (dialog?.id === "paused" && key === "p") return dialog.close();
    const isElsewhere =
      document.activeElement !== document.body && !element.contains(document.activeElement);
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && !"zy".includes(key));
    if (!table.game || dialog || isElsewhere || isBrowsers) return;
    const isAtRest = document.activeElement === document.body && !element.matches(".scrolled");
    if (/^\d$/.test(key)) {
      table.keyboard.focus(`t${Number(key) || 10}`);
      // A digit picks a column and a rank. Only the column is announced.
      table.input.find("TA23456789"[Number(key)], { isSilent: true });
    } else if (/^[atjqk]$/.test(key)) table.input.find(key.toUpperCase());
    else if (key === "e" && preferences.localLetters) table.input.find("A");
    else if (key.startsWith("arrow") && isAtRest) table.keyboard.focus();
    else if (key in SHORTCUTS) actions[key === "z" && event.shiftKey ? "redo" : SHORTCUTS[key]]?.();
    else return;
    event.preventDefault();
  });
}
