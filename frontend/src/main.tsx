import "@fontsource-variable/inter";
import "./shell/theme.css";
import "./shell/base.css";
import "./shell/shell.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { currentLink, urlOf } from "./address/root";
import { queryClient } from "./api/queries";
import { App } from "./App";
import { published } from "./published/contents";
import { keepFocus } from "./shell/focus";
import { Interruption } from "./shell/Interruption";
import { Boundary } from "./shell/notices";
import { followTheme } from "./shell/theme";

// So that a link to a published page can be copied, and pasted into a Statefold, from the first.
if (published) history.replaceState(null, "", urlOf(currentLink()));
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
