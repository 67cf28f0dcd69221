/** One script and one style sheet, which `statefold guide --output` puts into the file that it writes. */
import { defineConfig } from "vite";
import pages from "./vite.config.js";

export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  // A library's build leaves this to whoever uses it.
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    ...pages.build,
    outDir: `${pages.build?.outDir}/guide-file`,
    lib: {
      entry: "src/guide/file.tsx",
      formats: ["iife"],
      name: "guide",
      fileName: () => "guide.js",
      cssFileName: "guide",
    },
  },
});
