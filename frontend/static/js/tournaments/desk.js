/** The director's buttons. What they change arrives over the socket, as for everyone. */

/** @import { Phase, Round, Tournament } from "./phase.js" */
import { api } from "../net/api.js";
import { element, errorText, find, formatTime, say, setText } from "../site/text.js";
import { formatMoment, gameName, nameOf } from "./phase.js";

const EXTENSION_SECONDS = 120;
// A start cannot be undone, so one this early is asked about. No break is longer.
const FAR_AHEAD_MS = 3_600_000;
const DOUBLE_TAP_MS = 700;
// After the end, the director can put a mishap right for this long.
const CORRECTIONS_MS = 86_400_000;

/** @param {string} name */
const button = (name) => find(`#desk [data-do=${name}]`);
/** @param {string} name */
const picker = (name) => /** @type {HTMLSelectElement} */ (find(`#${name}-choice`));

export class Desk {
  #question = /** @type {HTMLDialogElement} */ (find("#sure"));
  #onAnswer;
  #now;
  #tappedAt = -Infinity;

  /** @param {() => {tournament: Tournament, phase: Phase}} now @param {(answer: Tournament) => void} onAnswer */
  constructor(now, onAnswer) {
    this.#now = now;
    this.#onAnswer = onAnswer;
    const round = () => `/rounds/${now().phase.round?.number}`;
    /** @param {string} name */
    const chosen = (name) => ({ name: picker(name).selectedOptions[0].text });
    /** @type {Record<string, () => unknown>} */
    const actions = {
      start: () => {
        const { tournament, phase } = now();
        const date = formatMoment(tournament.starts_at);
        if (phase.ms > FAR_AHEAD_MS)
          this.#ask(say("tournament_ask_start", { date }), "POST", `${round()}/start`);
        else this.#send("POST", `${round()}/start`);
      },
      pause: () => this.#send("PUT", "/pause", { is_paused: true }),
      resume: () => this.#send("PUT", "/pause", { is_paused: false }),
      extend: () =>
        this.#send("PATCH", round(), {
          seconds: (now().phase.round?.seconds ?? 0) + EXTENSION_SECONDS,
        }),
      cancel: () => this.#ask(say("tournament_ask_cancel"), "DELETE", ""),
      void: () =>
        this.#ask(
          say("tournament_ask_void", chosen("void")),
          "POST",
          `/rounds/${picker("void").value}/void`,
        ),
      remove: () =>
        this.#ask(
          say("tournament_ask_remove", chosen("remove")),
          "PATCH",
          `/entrants/${picker("remove").value}`,
          { is_removed: true },
        ),
    };
    for (const [name, action] of Object.entries(actions))
      button(name).addEventListener("click", ({ timeStamp }) => {
        // The first tap of two may already have put another button in this one's place.
        if (timeStamp - this.#tappedAt > DOUBLE_TAP_MS) action();
        this.#tappedAt = timeStamp;
      });
    for (const name of ["void", "remove"])
      picker(name).addEventListener("change", () => this.show());
  }

  show() {
    const { tournament, phase } = this.#now();
    const { rounds, standings, directing, is_paused, status, ended_at } = tournament;
    const isFinal = ended_at !== null && Date.now() - Date.parse(ended_at) > CORRECTIONS_MS;
    const isBetween = ["waiting", "paused", "dealing"].includes(phase.name);
    const hasNext = rounds.some((each) => !each.is_closed && !each.opens_at);
    const isUnbegun = status === "waiting" && isBetween;
    const offered = {
      start: isBetween && phase.name !== "dealing",
      pause: hasNext && !is_paused,
      // Between the rounds, starting the next is the way on.
      resume: is_paused && (isUnbegun || !isBetween),
      extend: phase.name === "open",
      edit: isUnbegun,
      cancel: isUnbegun,
    };
    for (const [name, isOffered] of Object.entries(offered)) {
      if (!isOffered && button(name) === document.activeElement) find("#desk").focus();
      button(name).hidden = !isOffered;
    }
    setText(button("pause"), say(isBetween ? "tournament_pause" : "tournament_pause_after"));
    button("start").classList.toggle("primary", phase.ms <= FAR_AHEAD_MS);
    setText(find("#deal-news"), rounds.map(dealNews).filter(Boolean).join(" "));
    const voidable = rounds.filter((each) => !each.is_void && !isFinal && !isUnbegun);
    const label = (/** @type {typeof rounds[0]} */ { number, game }) =>
      say("tournament_round", { number, of: rounds.length, game: gameName(game) });
    offer(
      "void",
      voidable.map((each) => [each.number, label(each)]),
    );
    const byName = [...standings].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
    offer("remove", isFinal ? [] : byName.map((each) => [each.entrant, nameOf(each)]));
    this.#list(
      "#held",
      (directing?.held ?? []).map(({ run, round, name, ms, moves }) => ({
        text: say("tournament_held_win", { name, round, time: formatTime(ms, 1), moves }),
        label: say("tournament_clear"),
        act: () => this.#send("POST", `/runs/${run}/clearing`),
      })),
    );
    this.#list(
      "#removed",
      (isFinal ? [] : (directing?.removed ?? [])).map(({ entrant, name }) => ({
        text: say("tournament_is_removed", { name }),
        label: say("tournament_take_back"),
        act: () => this.#send("PATCH", `/entrants/${entrant}`, { is_removed: false }),
      })),
    );
    const isIdle = (isFinal || tournament.is_cancelled) && !directing?.held.length;
    find("#desk").hidden = !directing || isIdle;
  }

  /** @param {string} selector @param {{text: string, label: string, act: () => void}[]} items */
  #list(selector, items) {
    if (!isChanged(find(selector), items)) return;
    find(selector).replaceChildren(
      ...items.map(({ text, label, act }) => {
        const item = element("li");
        const action = Object.assign(element("button", label), {
          className: "button",
          onclick: act,
        });
        item.append(element("span", text), action);
        return item;
      }),
    );
  }

  /** @param {string} question @param {string} method @param {string} path @param {object} [body] */
  #ask(question, method, path, body) {
    setText(find("#sure-title"), question);
    this.#question.returnValue = "";
    this.#question.onclose = () => this.#question.returnValue && this.#send(method, path, body);
    this.#question.showModal();
  }

  /** @param {string} method @param {string} path @param {object} [body] */
  async #send(method, path, body) {
    setText(find("#desk-error"), "");
    try {
      const route = `tournaments/${this.#now().tournament.id}${path}`;
      this.#onAnswer(await api(method, route, body, { isIdempotent: true }));
    } catch (error) {
      setText(find("#desk-error"), errorText(error));
    }
  }
}

/** Of a coming round whose own deal is not, or not yet, to be used. @param {Round} round */
function dealNews({ number, own_deal, is_closed }) {
  if (!own_deal || own_deal === "proved" || is_closed) return "";
  const news = say(`tournament_deal_${own_deal}`);
  return say("tournament_of_round", { number, news: own_deal === "proving" ? news : `${news}.` });
}

/** Fills a list of choices, and keeps what was chosen. @param {string} name @param {[number, string][]} choices */
function offer(name, choices) {
  const select = picker(name);
  if (isChanged(select, choices)) {
    const { value } = select;
    select.replaceChildren(
      select.options[0],
      ...choices.map(([id, text]) => new Option(text, String(id))),
    );
    select.value = choices.some(([id]) => String(id) === value) ? value : "";
  }
  find(`#${name}-row`).hidden = !choices.length;
  button(name).toggleAttribute("disabled", !select.value);
}

/** Rebuilding what has not changed would take away the focus. @param {HTMLElement} part @param {unknown} content */
function isChanged(part, content) {
  const was = part.dataset.shown;
  part.dataset.shown = JSON.stringify(content);
  return part.dataset.shown !== was;
}
