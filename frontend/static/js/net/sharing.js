/** Hands a link to the device's share sheet or to the clipboard. */

/**
 * Call it straight from the tap: browsers allow both only for a moment after one.
 * @param {{text?: string, url: string}} content
 * @returns {Promise<"shared" | "copied" | "failed">} `failed` also if the player shut the sheet
 */
export async function share(content) {
  if (navigator.share) {
    try {
      await navigator.share(content);
      return "shared";
    } catch (fault) {
      if (fault instanceof DOMException && fault.name === "AbortError") return "failed";
    }
  }
  return (await copy(asText(content))) ? "copied" : "failed";
}

/** @param {{text?: string, url: string}} content */
export const asText = ({ text, url }) => (text ? `${text}\n${url}` : url);

/** @param {string} text @returns {Promise<boolean>} */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyAsOfOld(text);
  }
}

/** A page on plain HTTP has no `navigator.clipboard`. @param {string} text */
function copyAsOfOld(text) {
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
