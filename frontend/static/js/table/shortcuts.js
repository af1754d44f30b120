/** Maps a key event to a shortcut, on any keyboard layout. */

/**
 * The key in lower case. One that types no Latin letter counts as the letter in its place on a
 * US keyboard, and the top row counts as digits also where digits need Shift.
 * @param {{key: string, code: string}} event
 */
export function shortcutOf({ key, code }) {
  if (key === "?" || key === "؟") return "?";
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  // Punctuation stays itself: AZERTY has its comma where M would be.
  const isForeignLetter = /^Key[A-Z]$/.test(code) && /[^ -~]/.test(key);
  return (isForeignLetter ? code.slice(-1) : key).toLowerCase();
}
