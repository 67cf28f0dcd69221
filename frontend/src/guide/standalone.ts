const HEAD = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">';

/** The guide as one file: its markup, the page's styles, and nothing that must be fetched or run. */
export function standalone(article: HTMLElement, title: string): string {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const styles = rules.flatMap((rule) => (rule instanceof CSSFontFaceRule ? [] : rule.cssText)).join("\n");
  const heading = Object.assign(document.createElement("title"), { textContent: title }).outerHTML;
  const copy = article.cloneNode(true) as HTMLElement;
  copy.classList.add("saved");
  copy.querySelectorAll(".on-screen").forEach((element) => element.remove());
  copy.querySelectorAll("a").forEach((link) => link.setAttribute("href", link.href));
  const head = `<head>${HEAD}${heading}<style>${styles}</style></head>`;
  return `<!doctype html>\n<html lang="en" data-theme="light">${head}<body><main>${copy.outerHTML}</main></body></html>\n`;
}
