/** Starts the form in which a tournament is set up or changed. */

/** @import { Round, Tournament } from "./phase.js" */
import "../site/site.js";
import { api } from "../net/api.js";
import { leaveFor, reload, whenStale } from "../site/freshness.js";
import { errorText, find, formatTime, pageData, say, setText } from "../site/text.js";

const USUAL_ROUNDS = 3;
const QUARTER_MS = 900_000;

/** @type {{earlier: Tournament | null, club: string | null, most_rounds: number, list: string}} */
const { earlier, club, most_rounds, list } = pageData("plan-data");
const form = /** @type {HTMLFormElement} */ (find("#plan"));
const rounds = find("#plan-rounds");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} name @param {ParentNode} [part] */
const field = (name, part = form) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, part));
const roundParts = () => /** @type {HTMLElement[]} */ ([...rounds.children]);

/** A plan from a program may have a length that the form does not offer. @param {HTMLInputElement} select @param {number} seconds */
function chooseLength(select, seconds) {
  if (!select.querySelector(`[value="${seconds}"]`))
    select.append(new Option(formatTime(seconds * 1000), String(seconds)));
  select.value = String(seconds);
}

/** @param {Partial<Round>} [round] */
function addRound(round) {
  const pattern = /** @type {HTMLTemplateElement} */ (find("#plan-round")).content;
  const part = /** @type {HTMLElement} */ (find("fieldset", pattern).cloneNode(true));
  if (round) {
    field("game", part).value = round.game ?? "";
    field("grade", part).value = String(round.grade ?? "");
    chooseLength(field("seconds", part), round.seconds ?? 0);
    if (round.own_deal === "proved" || round.own_deal === "proving") keepDeal(part, round.number);
  }
  field("grade", part).addEventListener("change", () => showOwnDeal(part));
  field("game", part).addEventListener("change", () => keepDeal(part, undefined));
  find(".drop", part).addEventListener("click", () => {
    part.remove();
    renumber();
    find("#add-round").focus();
  });
  rounds.append(part);
  showOwnDeal(part);
  renumber();
  return part;
}

/** The server never sends a director's deal back, so the form names its round. @param {HTMLElement} part @param {number | undefined} number */
function keepDeal(part, number) {
  part.dataset.keeps = String(number ?? "");
  if (number) field("grade", part).value = "own";
  field("deal", part).placeholder = number ? say("tournament_deal_kept") : "";
  showOwnDeal(part);
}

/** @param {HTMLElement} part */
function showOwnDeal(part) {
  const isOwn = field("grade", part).value === "own";
  find(".own-deal", part).hidden = !isOwn;
  field("deal", part).required = isOwn && !part.dataset.keeps;
}

function renumber() {
  const parts = roundParts();
  for (const [n, part] of parts.entries()) {
    setText(find("legend", part), say("tournament_round_number", { number: n + 1 }));
    find(".drop", part).hidden = parts.length === 1;
  }
  find("#add-round").hidden = parts.length >= most_rounds;
}

/** @param {HTMLElement} part */
function readRound(part) {
  const grade = field("grade", part).value;
  const own = {
    deal: field("deal", part).value,
    keeps_deal_of: Number(part.dataset.keeps) || null,
  };
  const [game, seconds] = [field("game", part).value, Number(field("seconds", part).value)];
  return { game, seconds, grade: Number(grade) || null, ...(grade === "own" && own) };
}

/** As a `datetime-local` field takes it. @param {Date} date */
const localText = (date) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.getAttribute("aria-busy")) return;
  const plan = {
    name: field("name").value,
    starts_at: new Date(field("starts_at").value).toISOString(),
    rounds: roundParts().map(readRound),
    break_seconds: Number(field("break_seconds").value),
    repeats_weekly: field("repeats_weekly").checked,
    is_public: Boolean(form.querySelector("[name=is_public]:checked")),
    zone,
    club,
  };
  form.setAttribute("aria-busy", "true");
  try {
    const route = earlier ? `tournaments/${earlier.id}` : "tournaments";
    leaveFor(`${list}${(await api(earlier ? "PUT" : "POST", route, plan)).id}/`);
  } catch (error) {
    setText(find("#plan-error"), errorText(error));
    form.removeAttribute("aria-busy");
  }
});
find("#add-round").addEventListener("click", () => {
  const { game, seconds, grade } = readRound(roundParts()[rounds.children.length - 1]);
  field("game", addRound({ game, seconds, grade })).focus();
});
// Back can bring the page back as it was left, and a reload would empty the form.
addEventListener("pageshow", () => form.removeAttribute("aria-busy"));
whenStale((cause) => cause === "player" && reload());

const soon = (Math.floor(Date.now() / QUARTER_MS) + 2) * QUARTER_MS;
field("starts_at").value = localText(new Date(earlier?.starts_at ?? soon));
if (earlier) chooseLength(field("break_seconds"), earlier.break_seconds);
for (const round of earlier?.rounds ?? Array(USUAL_ROUNDS).fill(undefined)) addRound(round);
find("#plan [type=submit]").removeAttribute("disabled");
