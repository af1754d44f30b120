/** The account pages. Each form names its request in `data-send`, and its outcome in `data-done`. */

/** @import { Options } from "../net/api.js" */
import "../site/site.js";
import { forgetGames } from "../freeplay/game-owners.js";
import { forgetResults } from "../freeplay/results.js";
import { api, Refusal } from "../net/api.js";
import { noteChange } from "../net/news.js";
import { isOwn, playerTag, shownPlayer } from "../net/player.js";
import { deliver } from "../site/delivery.js";
import { leaveFor, reload, whenStale } from "../site/freshness.js";
import { tellNextPage } from "../site/news.js";
import { errorText, find, findAll, formatTime, pageData, say } from "../site/text.js";
import { addPasskey, canUsePasskeys, signInWithPasskey } from "./passkeys.js";

const CODE_LASTS_MS = 10 * 60_000;
// Password checks, mail and long exports are slow on a busy server.
const TIMEOUT_MS = 60_000;
const tagAtLoad = playerTag();
let countdown = 0;
let formsUnderWay = 0;

/** Forms that need more than one plain request. @type {Record<string, (fields: Record<string, unknown>, options: Options) => Promise<any>>} */
const customRequests = {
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
  // Send waiting games first, in case this form changes, exports or deletes their player.
  await deliver();
  const [method = "", path = ""] = (form.dataset.send ?? "").split(" ");
  const fields = Object.fromEntries(new FormData(form));
  // The server must not store a transfer code for retries. A second code replaces the first.
  const options = {
    timeout: TIMEOUT_MS,
    player: playersOf(form),
    isIdempotent: form.id === "make-code",
  };
  const answer = await (customRequests[method]?.(fields, options) ??
    api(method, path, fields, options));
  if (answer?.code) showCode(answer.code);
  else if (answer) showOutcome(form.dataset, answer);
}

/** The player tags that a form may act for. Signing in with no player is safe: nothing is merged. @param {HTMLFormElement} form */
function playersOf({ dataset }) {
  if (dataset.for === "anyone") return "";
  return dataset.for === "arrival" ? `${shownPlayer()} nobody`.trim() : shownPlayer() || "nobody";
}

/**
 * Loads the next page, and has it show what the form did.
 * @param {DOMStringMap} outcome @param {{mail?: string, email?: string, is_guest_waiting?: boolean}} answer
 */
function showOutcome({ done, next = location.pathname }, { mail, email = "", is_guest_waiting }) {
  // This message promises an email, so it is left out if sending failed.
  const isUntrue = done === "reset_asked" && mail === "failed";
  const hasMerged = tagAtLoad && tagAtLoad !== playerTag() && isOwn(tagAtLoad);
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

/** @param {unknown} error @param {HTMLFormElement} form */
function explain(error, form) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "InvalidStateError") return say("passkey_exists");
  if (name === "NotAllowedError") return say("passkey_cancelled");
  return errorText(error, form.dataset.unanswered);
}

/** @param {HTMLFormElement} form */
function connect(form) {
  const [message, button] = [find(".error", form), find("button:not([type])", form)];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    formsUnderWay++;
    message.textContent = "";
    try {
      await send(form);
    } catch (error) {
      if (error instanceof Refusal && error.code === "player_changed") reload(error.message);
      else message.textContent = explain(error, form);
      message.scrollIntoView({ block: "nearest" });
    }
    button.removeAttribute("aria-disabled");
    formsUnderWay--;
  });
}

for (const form of document.forms) if (form.dataset.send) connect(form);
for (const button of findAll("[data-reveal]")) {
  const input = /** @type {HTMLInputElement} */ (find(`#${button.getAttribute("aria-controls")}`));
  button.addEventListener("click", () => {
    input.type = input.type === "password" ? "text" : "password";
    button.textContent = say(input.type === "password" ? "show_password" : "hide_password");
  });
}
for (const part of findAll(canUsePasskeys() ? "[data-needs-passkeys]" : "[data-lacks-passkeys]"))
  part.hidden = false;

// Age alone causes no reload: the page may show a code that is being typed elsewhere.
whenStale((cause) => {
  if (formsUnderWay || (cause === "time" && tagAtLoad === playerTag())) return;
  reload();
});
