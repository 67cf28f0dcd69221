import "@fontsource-variable/inter";
import "./shell/theme.css";
import "./shell/base.css";
import "./shell/shell.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/queries";
import { App } from "./App";
import { keepFocus } from "./shell/focus";
import { Interruption } from "./shell/Interruption";
import { Boundary } from "./shell/notices";
import { followTheme } from "./shell/theme";

followTheme();
keepFocus();
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <Boundary>
      <App />
    </Boundary>
    <Interruption />
  </QueryClientProvider>,
);
