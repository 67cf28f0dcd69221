/** The browser's storage, which may be blocked or full. `sessionStorage` lasts only as long as the tab. */
type Area = "localStorage" | "sessionStorage";

export function stored(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(`statefold-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. */
export function store(key: string, value: string | undefined, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(`statefold-${key}`);
    else window[area].setItem(`statefold-${key}`, value);
    return true;
  } catch {
    return false;
  }
}
