/** The same pages as one script and one style sheet, which go into every published file. */
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import pages from "./vite.config.js";

export default defineConfig({
  mode: "published",
  logLevel: "warn",
  publicDir: false,
  // A library's build leaves this to whoever uses it.
  define: { "process.env.NODE_ENV": '"production"' },
  resolve: {
    alias: [
      { find: /\?worker$/, replacement: "?worker&inline" },
      {
        find: /^@fontsource-variable\/inter$/,
        replacement: fileURLToPath(new URL("src/published/font.css", import.meta.url)),
      },
    ],
  },
  build: {
    ...pages.build,
    outDir: `${pages.build?.outDir}/published`,
    lib: { entry: "src/main.tsx", formats: ["iife"], name: "page", fileName: () => "page.js", cssFileName: "page" },
  },
  // A page that was opened from a disk cannot start a module as a worker.
  worker: { format: "iife" },
});
