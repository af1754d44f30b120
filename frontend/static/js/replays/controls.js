/** Connects the replay's playback buttons and keys. */

/** @import { Viewer } from "./viewer.js" */
import { load, save } from "../net/storage.js";
import { find, findAll } from "../site/text.js";
import { shortcutOf } from "../table/shortcuts.js";
import { SPEEDS } from "./playback.js";

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  k: "play",
  arrowleft: "back",
  arrowright: "forward",
  home: "start",
  end: "end",
  "-": "slower",
  "+": "faster",
  "=": "faster",
  t: "try",
  n: "mistake",
  p: "earlier-mistake",
};
const STRIDE = 10;
const HOLD = { afterMs: 400, everyMs: 110 };

/** @param {Viewer} viewer @param {Record<string, () => void>} pageActions */
export function connectPlayback(viewer, pageActions) {
  const { playback, table } = viewer;
  /** @param {number | undefined} speed */
  function setSpeed(speed) {
    playback.speed = speed ?? playback.speed;
    find("#speed").textContent = `${playback.speed.toLocaleString(document.documentElement.lang)}×`;
  }

  /** @type {Record<string, (steps: number) => void>} */
  const actions = {
    play: () => (viewer.isPlaying ? viewer.pause() : viewer.play()),
    back: (steps) => viewer.seek(playback.at - steps),
    forward: (steps) => viewer.seek(playback.at + steps),
    start: () => viewer.seek(0),
    end: () => viewer.seek(playback.recording.length),
    speed: () => setSpeed(SPEEDS[(SPEEDS.indexOf(playback.speed) + 1) % SPEEDS.length]),
    slower: () => setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) - 1]),
    faster: () => setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + 1]),
    ...pageActions,
  };

  for (const button of findAll("[data-watch]")) {
    const name = button.dataset.watch ?? "";
    if (name === "back" || name === "forward") repeatWhileHeld(button, () => actions[name](1));
    else button.addEventListener("click", () => actions[name](1));
  }

  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
    const action = actions[KEYS[key.toLowerCase()] ?? KEYS[shortcutOf(event)]];
    const takers = `dialog, textarea, select${key === " " ? ", button, summary, [type=checkbox]" : ""}`;
    const isTaken = defaultPrevented || (target instanceof Element && target.closest(takers));
    if (!action || table.game || isTaken || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    action(shiftKey ? STRIDE : 1);
  });

  const skip = document.querySelector("#skip-pauses");
  if (skip instanceof HTMLInputElement) {
    playback.skipsPauses = skip.checked = load("skips-pauses") ?? true;
    skip.addEventListener("change", () => {
      playback.skipsPauses = skip.checked;
      save("skips-pauses", skip.checked);
    });
  }
}

/** @param {Element} button @param {() => void} action */
function repeatWhileHeld(button, action) {
  let timer = 0;
  let hasRepeated = false;
  const repeat = () => {
    hasRepeated = true;
    action();
    timer = setTimeout(repeat, HOLD.everyMs);
  };
  button.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    hasRepeated = false;
    timer = setTimeout(repeat, HOLD.afterMs);
  });
  for (const name of ["pointerup", "pointercancel", "pointerleave"])
    button.addEventListener(name, () => clearTimeout(timer));
  button.addEventListener("click", () => {
    if (!hasRepeated) action();
    hasRepeated = false;
  });
}
