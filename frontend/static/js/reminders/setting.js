/** Connects `reminders/setting.html`: the reminder's switch and its hour. */

/** @import { State } from "./subscription.js" */
import { watch } from "../net/storage.js";
import { find, say, setText } from "../site/text.js";
import {
  explain,
  fetchState,
  hourName,
  obstacle,
  STORED,
  turnOff,
  turnOn,
} from "./subscription.js";

const USUAL_HOUR = 19;

const isOn = /** @type {HTMLInputElement} */ (find("#reminder-on"));
const hours = /** @type {HTMLSelectElement} */ (find("#reminder-hour"));
/** @type {State} */
let state = { hour: null, is_here: false, key: "" };
let queue = Promise.resolve();
let waiting = 0;

/** @param {string} problem */
function show(problem) {
  const { hour, is_here } = state;
  isOn.checked = hour !== null;
  // A reminder that goes to another device can be turned off from any.
  isOn.disabled = hour === null && Boolean(obstacle());
  hours.value = String(hour ?? hours.value);
  find(".reminder-hour").hidden = !is_here;
  const usual = is_here ? "reminder_on" : "reminder_elsewhere";
  const note = obstacle() || (hour === null ? "" : usual);
  setText(find("#reminder-note"), problem || (note && say(note, { time: hourName(hour ?? 0) })));
}

/** Changes go one at a time, so that the last tap wins. @param {() => Promise<State>} change */
function apply(change) {
  waiting += 1;
  queue = queue.then(async () => {
    let problem = "";
    try {
      state = await change();
    } catch (error) {
      problem = explain(error);
      // The change may have been made, and only its answer lost.
      state = await fetchState().catch(() => state);
    }
    waiting -= 1;
    if (!waiting) show(problem);
  });
}

for (let hour = 0; hour < 24; hour++) hours.add(new Option(hourName(hour), String(hour)));
hours.value = String(USUAL_HOUR);
for (const control of [isOn, hours]) {
  control.addEventListener("change", () => {
    const hour = Number(hours.value);
    apply(isOn.checked ? () => turnOn(hour) : turnOff);
  });
}
watch(STORED, () => waiting || apply(fetchState));
apply(fetchState);
