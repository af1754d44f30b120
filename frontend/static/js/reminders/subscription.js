/** Turns the reminder on and off in this browser, and keeps the server's copy of it true. */

import { api, Refusal } from "../net/api.js";
import { isOwn, playerTag } from "../net/player.js";
import { load, save } from "../net/storage.js";
import { errorText, pageData, say, sleep } from "../site/text.js";

/** @typedef {{hour: number | null, is_here: boolean, key: string}} State */

const ROUTE = "me/reminder";
/** Holds `{player, facts}` while the reminder comes here, and false once it has been off or refused. */
export const STORED = "reminder";
/** Holds the time until which a tournament's reminder needs the subscription. */
export const NEEDED_UNTIL = "start-reminder";
const SUBSCRIBE_MS = 30_000;
// eslint-disable-next-line compat/compat -- `obstacle` checks for it
const notifications = globalThis.Notification;

/** The browser would not subscribe. The message is a key of `frontend/messages/reminders.py`. */
class Obstacle extends Error {}

/** Words an error of this module. @param {unknown} error */
export const explain = (error) =>
  error instanceof Obstacle ? say(error.message) : errorText(error);

/** Why this browser cannot have a reminder, as a message's key. Empty if it can. */
export function obstacle() {
  if (!("PushManager" in window && notifications && navigator.serviceWorker)) {
    // Only Safari on iOS has `standalone`, and there only an installed site has push.
    const needsInstalling = "standalone" in navigator && !navigator.standalone;
    return needsInstalling && isSecureContext ? "reminder_install" : "reminder_unsupported";
  }
  return notifications.permission === "denied" ? "reminder_denied" : "";
}

/** @returns {Promise<State>} */
export const fetchState = () => api("GET", ROUTE);

/** @param {number} hour */
export const hourName = (hour) =>
  new Date(Date.UTC(2001, 0, 1, hour)).toLocaleTimeString(
    document.documentElement.lang === "en" ? undefined : document.documentElement.lang,
    { timeStyle: "short", timeZone: "UTC" },
  );

/** Call it straight from a tap: browsers ask for permission only then. */
export async function askToSubscribe() {
  if ((await notifications.requestPermission()) !== "granted") {
    save(STORED, false);
    throw new Obstacle(obstacle() || "reminder_not_allowed");
  }
  const { key } = await fetchState();
  const subscribing = subscribe(key).catch(() => {});
  const subscription = await Promise.race([subscribing, sleep(SUBSCRIBE_MS)]);
  if (!subscription) throw new Obstacle("reminder_failed");
  return subscription;
}

/** @param {number} hour @returns {Promise<State>} */
export async function turnOn(hour) {
  const subscription = await askToSubscribe();
  const state = await write("PUT", { subscription, hour, zone: zone() });
  save(STORED, { player: playerTag(), facts: factsOf(subscription) });
  return state;
}

/** @returns {Promise<State>} */
export async function turnOff() {
  const state = await write("DELETE");
  await forget();
  return state;
}

/** Tells the server of a new subscription, zone or language. It asks nothing if none has changed. */
export async function keepTrue() {
  const stored = load(STORED);
  if (!stored) return;
  // After a sign-out, the next player must not get the last one's reminders.
  if (!isOwn(stored.player)) return forget().then(() => save(STORED, undefined));
  const subscription = obstacle() ? null : await current();
  if (!subscription) return (await fetchState()).is_here ? turnOff() : forget();
  if (factsOf(subscription) === stored.facts && stored.player === playerTag()) return;
  try {
    await write("PATCH", { subscription, zone: zone(), is_answer: true });
    save(STORED, { player: playerTag(), facts: factsOf(subscription) });
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) await forget();
  }
}

/** @param {string} method @param {unknown} [body] */
const write = (method, body) => api(method, ROUTE, body, { isIdempotent: true });

const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {PushSubscription} subscription */
const factsOf = ({ endpoint }) => [endpoint, zone(), document.documentElement.lang].join(" ");

const current = async () =>
  (await navigator.serviceWorker?.getRegistration())?.pushManager?.getSubscription();

async function forget() {
  save(STORED, false);
  if (Date.now() < (load(NEEDED_UNTIL) ?? 0)) return;
  await (await current())?.unsubscribe().catch(() => {});
}

/** @param {string} applicationServerKey */
async function subscribe(applicationServerKey) {
  await navigator.serviceWorker.register(pageData("site").worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey };
  return pushManager.subscribe(options).catch(async (error) => {
    // A subscription with an earlier key is in the way if the site was set up anew.
    if (error.name !== "InvalidStateError") throw error;
    await (await current())?.unsubscribe();
    return pushManager.subscribe(options);
  });
}
