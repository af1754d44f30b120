/** Works a Share button, the Copy button beside it, and the remark and the field of `parts/copy.html`. */

import { asText, copy, share } from "../net/sharing.js";
import { find, say } from "./text.js";

/**
 * Nothing is awaited before sharing or copying, which need the tap to be fresh.
 * @param {HTMLElement} button
 * @param {HTMLElement} part
 * @param {() => {text?: string, url: string} | null} contentNow
 * @param {string} [copied] the message that says so
 */
export function connectSharing(button, part, contentNow, copied = "link_copied") {
  const field = /** @type {HTMLTextAreaElement} */ (find("textarea", part));

  /** @param {(content: {text?: string, url: string}) => Promise<string>} hand */
  async function offer(hand) {
    const content = contentNow();
    if (!content) return;
    const outcome = await hand(content);
    const remark = outcome === "copied" ? say(copied) : say("copy_yourself");
    find("[role=status]", part).textContent = outcome === "shared" ? "" : remark;
    field.value = asText(content);
    field.rows = field.value.split("\n").length + 1;
    field.hidden = outcome !== "failed";
    if (!field.hidden) field.select();
  }

  button.addEventListener("click", () => offer(share));
  button.parentElement
    ?.querySelector("[data-copy]")
    ?.addEventListener("click", () =>
      offer(async (content) => ((await copy(asText(content))) ? "copied" : "failed")),
    );
  part.closest("dialog")?.addEventListener("close", () => {
    find("[role=status]", part).textContent = "";
    field.hidden = true;
  });
}
