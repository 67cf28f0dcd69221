import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["src/api/schema.ts"] },
  js.configs.recommended,
  typescript.configs.recommended,
  hooks.configs.flat.recommended,
);
