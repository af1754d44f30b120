/** JSON in the browser's storage, which may be full, blocked or damaged. */

/** @param {string} key @returns {any} undefined if there is nothing readable */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`kabale.${key}`) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value undefined removes it */
export function save(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(`kabale.${key}`);
    else localStorage.setItem(`kabale.${key}`, JSON.stringify(value));
  } catch {
    // Play goes on without it.
  }
}
