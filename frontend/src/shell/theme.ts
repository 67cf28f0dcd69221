const KEY = "statefold-theme";
const system = matchMedia("(prefers-color-scheme: dark)");

// Storage may be blocked, and the theme then lasts only as long as the page.
function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Follow the system's theme, unless the user has chosen the other. */
export function followTheme(): void {
  const apply = () => (document.documentElement.dataset.theme = stored() ?? (system.matches ? "dark" : "light"));
  system.addEventListener("change", apply);
  apply();
}

export function switchTheme(): void {
  const dark = document.documentElement.dataset.theme !== "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  try {
    if (dark === system.matches) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, dark ? "dark" : "light");
  } catch {
    return;
  }
}
