/** Animates a win: the cards leave their piles and circle the table. */

/** @import { Board } from "./board.js" */
import { reducedMotion } from "./motion.js";

const WHEEL_MS = 2000;
const FRAMES = 24;
// A fast player may still be tapping, and would skip this and hit a button of the result.
const IGNORE_INPUT_MS = 600;

/** Plays the animation. Resolves at its end, or when a tap, a key or the signal cuts it short. @param {Board} board @param {AbortSignal} signal */
export async function celebrate(board, signal) {
  if (reducedMotion.matches) return;
  const { clientWidth, clientHeight } = board.element;
  const { width, height } = board.arrangement.card;
  const centre = { x: (clientWidth - width) / 2, y: (clientHeight - height) / 2 };
  const radius = Math.min(clientWidth, clientHeight) / 2 - height * 0.62;
  const cards = Object.values(board.view.piles).flat();
  board.element.classList.add("celebrating");

  const flights = cards.map(({ id }, n) => {
    const element = /** @type {HTMLElement} */ (board.sprites.get(id)?.element);
    const ring = Array.from({ length: FRAMES + 1 }, (_, frame) => {
      const progress = frame / FRAMES;
      const turn = n / cards.length + 0.6 * progress - 0.5;
      const reach = radius * (1 + 5 * Math.max(0, progress - 0.72) ** 2 * 9);
      const x = centre.x + reach * Math.sin(2 * Math.PI * turn);
      const y = centre.y - reach * Math.cos(2 * Math.PI * turn);
      const transform = `translate(${x}px, ${y}px) rotate(${turn}turn)`;
      return { transform, offset: 0.2 + 0.8 * progress };
    });
    const home = { transform: `${element.style.transform} rotate(0turn)`, easing: "ease-out" };
    return element.animate([home, ...ring], { duration: WHEEL_MS, fill: "forwards" });
  });

  const over = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, WHEEL_MS);
    signal.addEventListener("abort", resolve);
    setTimeout(() => {
      // Unlike `click` and `keydown`, these events cannot also press a button of the result.
      board.element.addEventListener("pointerup", resolve, { signal: over.signal });
      addEventListener("keyup", resolve, { signal: over.signal });
    }, IGNORE_INPUT_MS);
  });
  over.abort();
  board.element.classList.remove("celebrating");
  for (const flight of flights) flight.cancel();
}
