// Patterns are relative to the top of the checkout, where scripts/test-web runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-shadow": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Grid values are shown as text, never as markup.",
        })),
      ],
    },
  },
  { files: ["tests/**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  // These hand functions to the browser to run.
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: globals.browser } },
];
