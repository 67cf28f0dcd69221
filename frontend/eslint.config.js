import css from "@eslint/css";
import js from "@eslint/js";
import baseline from "eslint-plugin-baseline-js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";
import { BASELINE_YEAR } from "./browsers.js";

export default typescript.config(
  { ignores: ["src/api/schema.ts"] },
  {
    files: ["**/*.{js,ts,tsx}"],
    extends: [js.configs.recommended, typescript.configs.recommended, hooks.configs.flat.recommended],
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    // Without types, the rule cannot tell whose method a call names.
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "baseline-js": baseline },
    rules: baseline.configs["recommended-ts"]({ available: BASELINE_YEAR, level: "error" }).rules,
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: BASELINE_YEAR,
          // Only refinements belong here: a page must work in a browser that ignores them.
          allowProperties: [
            "accent-color",
            "field-sizing",
            "overflow-anchor",
            "resize",
            "scrollbar-width",
            "user-select",
          ],
          allowPropertyValues: { "break-after": ["avoid"] },
        },
      ],
    },
  },
);
