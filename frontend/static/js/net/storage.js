/** Reads and writes JSON in `localStorage`, which may be full, blocked or damaged. */

const PREFIX = "kabale.";

/** Values that could not be stored. They last as long as the page. @type {Map<string, string>} */
const inMemory = new Map();
const changes = new EventTarget();

/** @param {string} key @returns {any} undefined if there is nothing readable */
export function load(key) {
  try {
    return JSON.parse(inMemory.get(key) ?? localStorage.getItem(PREFIX + key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value undefined removes it @returns {boolean} whether it outlasts the page */
export function save(key, value) {
  inMemory.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== undefined) inMemory.set(key, JSON.stringify(value));
  }
  changes.dispatchEvent(new CustomEvent("change", { detail: key }));
  return !inMemory.has(key);
}

/** Every key and value whose key has this prefix. @param {string} start @returns {[string, any][]} */
export function entries(start) {
  const keys = new Set(inMemory.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // The storage is blocked.
  }
  /** @type {[string, any][]} */
  const found = [...keys].filter((key) => key.startsWith(start)).map((key) => [key, load(key)]);
  return found.filter(([, value]) => value !== undefined);
}

/**
 * Calls `listener` when this tab or another changes a key with this prefix.
 * @param {string} start @param {(key: string, isHere: boolean) => void} listener @param {AbortSignal} [signal]
 */
export function watch(start, listener, signal) {
  /** @param {string} key @param {boolean} isHere */
  const pass = (key, isHere) => key.startsWith(start) && listener(key, isHere);
  addEventListener("storage", ({ key }) => pass(key?.slice(PREFIX.length) ?? "", false), {
    signal,
  });
  changes.addEventListener(
    "change",
    (event) => pass(/** @type {CustomEvent} */ (event).detail, true),
    { signal },
  );
}

/** 32 hexadecimal digits. `crypto.randomUUID` is missing over plain HTTP. */
export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
