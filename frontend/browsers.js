/** The oldest browsers that the pages run in. */

/** ESLint refuses any script feature, web API or CSS that was not in every major browser by the end of this year. */
export const BASELINE_YEAR = 2023;

/** The first releases that have all of that. Vite lowers the libraries' syntax and the CSS to them. */
export const OLDEST_BROWSERS = ["chrome120", "edge120", "firefox121", "safari17.2", "ios17.2"];
