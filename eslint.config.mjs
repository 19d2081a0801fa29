import js from "@eslint/js";
import globals from "globals";

const NOT_IN_NODE_18 = "Debian 12 has Node 18, which lacks this.";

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
  {
    ignores: ["data/**"],
    languageOptions: { globals: globals.nodeBuiltin },
    rules: {
      "no-restricted-globals": ["error", { name: "File", message: NOT_IN_NODE_18 }],
      "no-restricted-properties": [
        "error",
        ...["toReversed", "toSorted", "toSpliced", "with"].map((property) => ({
          property,
          message: NOT_IN_NODE_18,
        })),
      ],
    },
  },
  { files: ["data/**"], languageOptions: { globals: globals.browser } },
];
