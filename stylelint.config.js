/** Checks the styles against `config/browserslist`. Biome does all other linting. */

import browserslist from "browserslist";

// `config/static_files.py` rewrites these. Not `(width < 40rem)`: what it makes of that is also too new.
const LOWERED = ["selectors.nesting", "types.color.light-dark"];
// A browser that ignores these loses only polish.
const OPTIONAL = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.align-content.flex_context.start_end", // used in grids only, where it works
  "properties.contain-intrinsic-size",
  "properties.content-visibility",
  "properties.overscroll-behavior",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  // Safari has no forced colours.
  "at-rules.media.forced-colors",
  "properties.forced-color-adjust",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: browserslist(null, { config: "config/browserslist" }),
        allow: { features: [...LOWERED, ...OPTIONAL], partialImplementation: true },
      },
    ],
  },
};
