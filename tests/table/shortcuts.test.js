import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutOf } from "../../frontend/static/js/table/shortcuts.js";

/** What is typed, the key's place on a US keyboard, and the shortcut. */
const KEYBOARDS = {
  Russian: ["я KeyZ z", "Я KeyZ z", "в KeyD d", "3 Digit3 3", "? Digit7 ?"],
  Arabic: ["ئ KeyZ z", "ي KeyD d", "٣ Digit3 3", "؟ Slash ?"],
  AZERTY: ["z KeyW z", "w KeyZ w", "& Digit1 1", "à Digit0 0", "? KeyM ?", ", KeyM ,"],
  German: ["z KeyY z", "y KeyZ y", "ö Semicolon ö"],
};

for (const [name, keys] of Object.entries(KEYBOARDS)) {
  test(`the shortcuts work on a keyboard that is ${name}`, () => {
    for (const [key, code, shortcut] of keys.map((each) => each.split(" ")))
      assert.equal(shortcutOf({ key, code }), shortcut, key);
  });
}
