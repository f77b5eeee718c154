import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist"]),
  js.configs.recommended,
  {
    files: ["{src,bench,example}/**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  { files: ["test/*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["test/*.mjs"],
    languageOptions: {
      globals: {
        Buffer: "readonly",
        document: "readonly",
        process: "readonly",
        Response: "readonly",
        URL: "readonly",
      },
    },
  },
);
