/** The account pages. Each form names its request in `data-send`, and its outcome in `data-done`. */

import "./site.js";
import { api, Refusal } from "../net/api.js";
import { addPasskey, canUsePasskeys, signInWithPasskey } from "../net/passkeys.js";
import { forgetResults, playerTag, sendResults } from "../net/results.js";
import { load, save } from "../net/storage.js";
import { find, formatTime, say } from "../play/text.js";

const CODE_LASTS_MS = 10 * 60_000;
// Checking a password, sending mail and gathering a long history all take a busy server a while.
const PATIENCE_MS = 60_000;
let countdown = 0;

/** What takes more than one request. @type {Record<string, (fields: Record<string, unknown>) => Promise<any>>} */
const errands = {
  "add-passkey": addPasskey,
  "use-passkey": signInWithPasskey,
  async download() {
    const data = await api("GET", "me/export", undefined, { timeout: PATIENCE_MS });
    const file = new Blob([JSON.stringify(data, null, 1)], { type: "application/json" });
    const link = { href: URL.createObjectURL(file), download: "kabale-data.json" };
    Object.assign(document.createElement("a"), link).click();
  },
  async delete(fields) {
    const tag = playerTag();
    const answer = await api("POST", "me/deletion", fields, { timeout: PATIENCE_MS });
    forgetResults(tag);
    return answer;
  },
};

/** @param {HTMLFormElement} form */
async function send(form) {
  // Games played offline are counted before their player leaves, moves or is exported.
  await sendResults();
  const [method = "", path = ""] = (form.dataset.send ?? "").split(" ");
  const fields = Object.fromEntries(new FormData(form));
  const answer = await (errands[method]?.(fields) ??
    api(method, path, fields, { timeout: PATIENCE_MS }));
  if (answer?.code) showCode(answer.code);
  else if (answer) moveOn(form.dataset, answer.mail);
}

/** The server draws the new state, and the notice waits for that page. @param {DOMStringMap} outcome @param {string} [mail] */
function moveOn({ done, next = location.pathname }, mail) {
  const text = [done && say(`done_${done}`), mail && say(`mail_${mail}`)].filter(Boolean).join(" ");
  save("notice", { text, path: next });
  location.assign(next);
}

/** @param {string} code */
function showCode(code) {
  const box = find(".code");
  const ends = Date.now() + CODE_LASTS_MS;
  const tick = () => {
    box.hidden = Date.now() > ends;
    find("p", box).textContent = say("code_lasts", { time: formatTime(ends - Date.now()) });
  };
  clearInterval(countdown);
  countdown = setInterval(tick, 1000);
  tick();
  find("output", box).textContent = code;
}

/** @param {unknown} fault */
function explain(fault) {
  if (fault instanceof Refusal) return fault.message;
  const name = fault instanceof DOMException ? fault.name : "";
  if (name === "InvalidStateError") return say("passkey_exists");
  return say(name === "NotAllowedError" ? "passkey_cancelled" : "unreachable");
}

/** @param {HTMLFormElement} form */
function connect(form) {
  const [error, button] = [find(".error", form), find("button:not([type])", form)];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    error.textContent = "";
    try {
      await send(form);
    } catch (fault) {
      error.textContent = explain(fault);
      error.scrollIntoView({ block: "nearest" });
    }
    button.removeAttribute("aria-disabled");
  });
}

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

for (const form of all("form[data-send]")) connect(/** @type {HTMLFormElement} */ (form));
for (const button of all("[data-reveal]")) {
  const input = /** @type {HTMLInputElement} */ (find(`#${button.getAttribute("aria-controls")}`));
  button.addEventListener("click", () => {
    input.type = input.type === "password" ? "text" : "password";
    button.textContent = say(input.type === "password" ? "show_password" : "hide_password");
  });
}
for (const part of all(canUsePasskeys() ? "[data-needs-passkeys]" : "[data-lacks-passkeys]"))
  part.hidden = false;

const notice = load("notice");
save("notice", undefined);
if (notice?.path === location.pathname) find("#notice").textContent = notice.text;
