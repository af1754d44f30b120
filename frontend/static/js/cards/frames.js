/** Puts work off until a move has begun to show. The flight then goes on without the main thread. */

/** @type {Set<() => void>} */
const waiting = new Set();

function catchUp() {
  const actions = [...waiting];
  waiting.clear();
  for (const action of actions) action();
}

/** An action that is already waiting runs once. @param {() => void} action */
export function afterPaint(action) {
  if (!waiting.size) requestAnimationFrame(() => setTimeout(catchUp));
  waiting.add(action);
}
