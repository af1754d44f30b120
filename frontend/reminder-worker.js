/** The service worker's part in reminders. It is served after `service-worker.js`. */

const reminded = /** @type {ServiceWorkerGlobalScope & {ICON: string}} */ (
  /** @type {any} */ (self)
);
const REMINDER_ROUTE = "/api/v1/me/reminder";
const SERVER_MS = 10_000;

/** @param {RequestInit} [options] */
async function askAboutReminder(options) {
  const silence = new AbortController();
  setTimeout(() => silence.abort(), SERVER_MS);
  return (await fetch(REMINDER_ROUTE, { ...options, signal: silence.signal })).json();
}

/** @param {string} method @param {unknown} [body] */
async function changeReminder(method, body) {
  const headers = {
    "Content-Type": "application/json",
    "X-CSRFToken": (await askAboutReminder()).csrf_token,
  };
  await askAboutReminder({ method, headers, body: JSON.stringify(body) });
}

/** @param {PushMessageData | null} data */
async function showReminder(data) {
  const { title, body, off, url, language, tag = "reminder" } = data?.json() ?? {};
  // With one tag, today's reminder takes the place of yesterday's. It must still be announced.
  const options = { body, lang: language, icon: reminded.ICON, tag, renotify: true };
  const buttons = { data: { url }, actions: off ? [{ action: "off", title: off }] : [] };
  await reminded.registration.showNotification(title, { ...options, ...buttons });
}

/** Either step is enough: a push service tells the server of a subscription that has ended. */
async function stopReminders() {
  const subscription = reminded.registration.pushManager.getSubscription();
  await Promise.allSettled([
    changeReminder("DELETE"),
    subscription.then((found) => found?.unsubscribe()),
  ]);
}

/** A tab that is elsewhere on the site may hold a game, and is left alone. @param {string} path */
async function openSite(path) {
  const tabs = await reminded.clients.matchAll({ type: "window" });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : reminded.clients.openWindow(path));
}

/** @param {PushSubscription | null} fresh */
async function renewSubscription(fresh) {
  const { is_here, key } = await askAboutReminder();
  if (!is_here) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = fresh ?? (await reminded.registration.pushManager.subscribe(options));
  await changeReminder("PATCH", { subscription });
}

reminded.addEventListener("push", (event) => event.waitUntil(showReminder(event.data)));
reminded.addEventListener("notificationclick", (event) => {
  const { action, notification } = event;
  notification.close();
  const steps =
    action === "off"
      ? [stopReminders()]
      : [openSite(notification.data.url), changeReminder("PATCH", { is_answer: true })];
  event.waitUntil(Promise.allSettled(steps));
});
reminded.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(renewSubscription(event.newSubscription)),
);
