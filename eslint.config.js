import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    files: ["web/**/*.{js,jsx}"],
    languageOptions: {
      globals: { ...globals.browser, Chart: "readonly" },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    // ESLint does not see that JSX uses a component. The type checker finds the unused ones.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]", argsIgnorePattern: "^[A-Z]" }] },
  },
  { files: ["apps/wasm/npm/**/*.js", "scripts/*.js"], languageOptions: { globals: globals.node } },
  { files: ["apps/wasm/*/imports.js"], languageOptions: { globals: { addToLibrary: "readonly", Module: "readonly" } } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
