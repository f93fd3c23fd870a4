// Paths are relative to the repository root, where `npm run lint` runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { curly: ["error", "multi-line"], eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["crates/wayfront-report/page/*.js", "playground/**/*.js"],
    languageOptions: { globals: { ...globals.browser, WORKER_SOURCE: "readonly" } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Insert text nodes, so that user input cannot inject HTML.",
        })),
      ],
    },
  },
  {
    files: ["crates/wayfront-report/page/*.js"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^(?!#page/)",
              message: "A data: URL has no base URL. Import from #page/ instead.",
            },
          ],
        },
      ],
    },
  },
  {
    // Tests also contain functions that are evaluated in the page.
    files: ["browser/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
