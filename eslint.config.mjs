import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines-per-function": ["error", 50],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["data/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["data/**"], languageOptions: { globals: globals.browser } },
];
