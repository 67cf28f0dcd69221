import { createStore } from "../editor/store";

/** Whether the header's Share dialog is open. Any part of a game's page may open it. */
export const sharing = createStore(false);
