/** The account pages. Each form names its request in `data-send`, and its outcome in `data-done`. */

/** @import { Options } from "../net/api.js" */
import "../site/site.js";
import { forgetGames } from "../freeplay/game-owners.js";
import { forgetResults } from "../freeplay/results.js";
import { api, Refusal } from "../net/api.js";
import { deliver } from "../net/delivery.js";
import { noteChange } from "../net/news.js";
import { isOwn, playerTag, shownPlayer } from "../net/player.js";
import { leaveFor, reload, whenStale } from "../site/freshness.js";
import { tellNextPage } from "../site/news.js";
import { causeOf, find, formatTime, pageData, say } from "../site/text.js";
import { addPasskey, canUsePasskeys, signInWithPasskey } from "./passkeys.js";

const CODE_LASTS_MS = 10 * 60_000;
// Checking a password, sending mail and gathering a long history all take a busy server a while.
const PATIENCE_MS = 60_000;
const drawnFor = playerTag();
let countdown = 0;
let formsUnderWay = 0;

/** What takes more than one request. @type {Record<string, (fields: Record<string, unknown>, options: Options) => Promise<any>>} */
const errands = {
  "add-passkey": addPasskey,
  "use-passkey": signInWithPasskey,
  async download(_fields, options) {
    const data = await api("GET", "me/export", undefined, options);
    const file = new Blob([JSON.stringify(data, null, 1)], { type: "application/json" });
    const link = { href: URL.createObjectURL(file), download: "kabale-data.json" };
    Object.assign(document.createElement("a"), link).click();
  },
  async delete(fields, options) {
    const tag = playerTag();
    const answer = await api("POST", "me/deletion", fields, options);
    forgetResults(tag);
    forgetGames(tag);
    return answer;
  },
};

/** @param {HTMLFormElement} form */
async function send(form) {
  // Games played offline are counted before their player leaves, moves or is exported.
  await deliver();
  const [method = "", path = ""] = (form.dataset.send ?? "").split(" ");
  const fields = Object.fromEntries(new FormData(form));
  // A transfer code is not to be stored, and a second one replaces the first.
  const options = {
    timeout: PATIENCE_MS,
    player: playersOf(form),
    isHarmlessTwice: form.id === "make-code",
  };
  const answer = await (errands[method]?.(fields, options) ?? api(method, path, fields, options));
  if (answer?.code) showCode(answer.code);
  else if (answer) moveOn(form.dataset, answer);
}

/** Whom a form may act for. Signing in is safe with nobody there, as nothing is then merged. @param {HTMLFormElement} form */
function playersOf({ dataset }) {
  if (dataset.for === "anyone") return "";
  return dataset.for === "arrival" ? `${shownPlayer()} nobody`.trim() : shownPlayer() || "nobody";
}

/**
 * The server draws the new state, and the notice waits for that page.
 * @param {DOMStringMap} outcome @param {{mail?: string, email?: string, is_guest_waiting?: boolean}} answer
 */
function moveOn({ done, next = location.pathname }, { mail, email = "", is_guest_waiting }) {
  // This one only promises the email.
  const isUntrue = done === "reset_asked" && mail === "failed";
  const hasMerged = drawnFor && drawnFor !== playerTag() && isOwn(drawnFor);
  const parts = [
    done && !isUntrue && say(`done_${done}`, { email }),
    hasMerged && say("done_merged"),
    mail && say(`mail_${mail}`),
  ];
  tellNextPage(parts.filter(Boolean).join(" "));
  leaveFor(
    is_guest_waiting ? `${pageData("waiting-guest")}?${new URLSearchParams({ next })}` : next,
  );
  noteChange();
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

/** @param {unknown} fault @param {HTMLFormElement} form */
function explain(fault, form) {
  const name = fault instanceof DOMException ? fault.name : "";
  if (name === "InvalidStateError") return say("passkey_exists");
  if (name === "NotAllowedError") return say("passkey_cancelled");
  return causeOf(fault, form.dataset.unanswered);
}

/** @param {HTMLFormElement} form */
function connect(form) {
  const [error, button] = [find(".error", form), find("button:not([type])", form)];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    formsUnderWay++;
    error.textContent = "";
    try {
      await send(form);
    } catch (fault) {
      if (fault instanceof Refusal && fault.code === "player_changed") reload(fault.message);
      else error.textContent = explain(fault, form);
      error.scrollIntoView({ block: "nearest" });
    }
    button.removeAttribute("aria-disabled");
    formsUnderWay--;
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

// A page that is only old stays, as it may show a code that is being typed elsewhere.
whenStale((cause) => {
  if (formsUnderWay || (cause === "time" && drawnFor === playerTag())) return;
  reload();
});
