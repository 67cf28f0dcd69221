import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { OLDEST_BROWSERS } from "./browsers.js";

/** The server's /docs page uses these, so that it loads nothing from another host. */
const apiDocs: Plugin = {
  name: "api-docs",
  generateBundle() {
    for (const name of ["swagger-ui-bundle.js", "swagger-ui.css"]) {
      const source = readFileSync(new URL(`node_modules/swagger-ui-dist/${name}`, import.meta.url));
      this.emitFile({ type: "asset", fileName: `assets/${name}`, source });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [apiDocs],
  logLevel: "warn",
  build: {
    target: OLDEST_BROWSERS,
    outDir: "../backend/statefold/pages",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    assetsInlineLimit: 0,
    // Libraries mark modules "use client" for server rendering, which we do not do.
    rolldownOptions: { onLog: (level, log, show) => void (log.code === "MODULE_LEVEL_DIRECTIVE" || show(level, log)) },
  },
  worker: { format: "es" },
});
