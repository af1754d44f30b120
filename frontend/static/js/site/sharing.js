/** Shares a link through the device's share sheet, or copies it to the clipboard. */

import { find, say } from "./text.js";

/** @typedef {{text?: string, url: string}} Content */

/**
 * Connects a Share button, the Copy button beside it, and their `parts/copy.html`.
 * Nothing may be awaited before sharing or copying: browsers allow both only just after a tap.
 * @param {HTMLElement} button
 * @param {HTMLElement} part
 * @param {() => Content | null} contentNow
 * @param {string} [copied] the message to show after copying
 */
export function connectSharing(button, part, contentNow, copied = "link_copied") {
  const field = /** @type {HTMLTextAreaElement} */ (find("textarea", part));
  const copyButton = button.parentElement?.querySelector("[data-copy]");

  /** @param {(content: Content) => Promise<string>} send */
  async function offer(send) {
    const content = contentNow();
    if (!content) return;
    const outcome = await send(content);
    const remark = outcome === "copied" ? say(copied) : say("copy_yourself");
    find("[role=status]", part).textContent = outcome === "shared" ? "" : remark;
    field.value = asText(content);
    field.rows = field.value.split("\n").length + 1;
    field.hidden = outcome !== "failed";
    if (field.hidden) return;
    field.select();
    copyButton?.classList.add("is-needed");
  }

  button.addEventListener("click", () => offer(share));
  copyButton?.addEventListener("click", () => offer(copy));
  part.closest("dialog")?.addEventListener("close", () => {
    find("[role=status]", part).textContent = "";
    field.hidden = true;
  });
}

/** Also fails if the player closes the sheet. @param {Content} content */
async function share(content) {
  if (navigator.share) {
    try {
      await navigator.share(content);
      return "shared";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return "failed";
    }
  }
  return copy(content);
}

/** @param {Content} content */
const asText = ({ text, url }) => (text ? `${text}\n${url}` : url);

/** @param {Content} content */
async function copy(content) {
  try {
    await navigator.clipboard.writeText(asText(content));
    return "copied";
  } catch {
    return copyByCommand(asText(content)) ? "copied" : "failed";
  }
}

/** The fallback for plain HTTP, where there is no `navigator.clipboard`. @param {string} text */
function copyByCommand(text) {
  let isWritten = false;
  /** @param {ClipboardEvent} event */
  function write(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isWritten = true;
  }
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
  return isWritten;
}
