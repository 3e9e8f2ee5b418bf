// For all the JavaScript that runs in a browser or drives one. Paths start at the project's root.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/dist"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/*.js", "tests/**", "benches/**"], languageOptions: { globals: globals.node } },
];
