/** The browser's storage, which may be blocked or full. */
export function stored(key: string): string | undefined {
  try {
    return localStorage.getItem(`statefold-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. */
export function store(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`statefold-${key}`);
    else localStorage.setItem(`statefold-${key}`, value);
    return true;
  } catch {
    return false;
  }
}
