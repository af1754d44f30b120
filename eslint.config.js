/** Checks the browser code against `config/browserslist`. Biome does all other linting. */

import { createRequire } from "node:module";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const browsers = browserslist(null, { config: "config/browserslist" });
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const message = "A supported browser lacks it.";

function isEverywhere({ __compat: { support } }) {
  return browsers.every((browser) => {
    const [name, version] = browser.split(" ");
    return [support[MDN_NAMES[name] ?? name]]
      .flat()
      .some(({ version_added }) => parseFloat(`${version_added}`.replace("≤", "")) <= +version);
  });
}

// The plugin does not know what type a value has, and so misses `button.ariaLabel` and
// `list.toSorted`. Such members are refused by name, unless the name is usable on another type.
const types = { ...api, ...javascript.builtins };
const members = Object.entries(types).flatMap(([type, all]) =>
  Object.entries(all)
    .filter(([name, member]) => member.__compat && /^[a-z][^_]*(_static)?$/.test(name))
    .map(([name, member]) => ({ type, name, isUsable: isEverywhere(member) })),
);
const usable = new Set(members.filter(({ isUsable }) => isUsable).map(({ name }) => name));
const COMMON_TYPES =
  /^(Array|Document|Element|HTML(Dialog)?Element|Map|Object|Promise|Set|String)$/;
const lacking = members.filter(({ isUsable }) => !isUsable);
const statics = lacking.filter(({ name }) => name.endsWith("_static"));
const others = lacking.filter(({ type, name }) => COMMON_TYPES.test(type) && !usable.has(name));
const tooNew = [
  ...statics.map(({ type, name }) => ({ object: type, property: name.split("_")[0], message })),
  ...[...new Set(others.map(({ name }) => name))].map((property) => ({ property, message })),
];

export default [
  {
    plugins: { compat },
    // `Report` is the name of a type of ours.
    settings: { targets: browsers, lintAllEsApis: true, polyfills: ["Report"] },
    // Newer syntax fails to parse. Of that year's, Safari lacks static blocks.
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...tooNew],
      "no-restricted-syntax": ["error", { selector: "StaticBlock", message }],
    },
  },
  {
    files: ["frontend/static/js/{cards,engine,net}/*.js"],
    rules: { "no-restricted-imports": ["error", { patterns: ["../*"] }] },
  },
  {
    // It tells older browsers that they are too old, so they must be able to read it.
    files: ["frontend/static/js/early.js"],
    languageOptions: { ecmaVersion: 2015, sourceType: "script" },
  },
];
