/** What a puzzle's page does when a request fails, or the player changes. */

/** @import { CaptionButton } from "../table/caption.js" */
/** @import { PuzzleTable } from "./puzzle-table.js" */
import { Refusal } from "../net/api.js";
import { reload, whenStale } from "../site/freshness.js";
import { errorText, say } from "../site/text.js";

const RETRY_MS = 4000;

/** Whether the network or the server is away, as against a refusal of this request. @param {unknown} error */
export const isAway = (error) => !(error instanceof Refusal) || error.status >= 500;

/** @param {unknown} error */
export const isNotReady = (error) => error instanceof Refusal && error.status === 425;

/**
 * Says why a request failed. It is sent again at a button, and by itself if the fault will pass.
 * @param {PuzzleTable} table @param {unknown} error @param {() => void} request
 * @param {CaptionButton[]} [ways] other buttons, which stop the retrying
 */
export function offerRetry(table, error, request, ways = []) {
  let isTaken = false;
  /** The first of the timer and the buttons acts, and no other. @param {() => void} [action] */
  const once = (action) => () => {
    if (!isTaken) action?.();
    isTaken = true;
  };
  if (isAway(error) || isNotReady(error)) setTimeout(once(request), RETRY_MS);
  const retry = { label: say("puzzle_retry"), action: request, isPrimary: true };
  const buttons = [...(isNotReady(error) ? [] : [retry]), ...ways].map((button) => ({
    ...button,
    action: once(button.action),
  }));
  const text = isNotReady(error) ? `${errorText(error)} ${say("puzzle_waits")}` : errorText(error);
  table.caption.show({ text, buttons });
}

/** Time alone does not outdate a puzzle, and a reload would take away its solution. */
export const reloadOnlyForAnotherPlayer = () =>
  whenStale((cause) => cause === "player" && reload());
