/** The guide as one file: its markup, the page's styles, and nothing that must be fetched. */
export function standalone(article: HTMLElement, title: string): string {
  const file = document.implementation.createHTMLDocument(title);
  file.documentElement.lang = "en";
  file.documentElement.dataset.theme = "light";
  const add = <Tag extends "meta" | "style">(tag: Tag) => file.head.appendChild(file.createElement(tag));
  file.head.prepend(add("meta"));
  file.head.firstElementChild?.setAttribute("charset", "utf-8");
  Object.assign(add("meta"), { name: "viewport", content: "width=device-width, initial-scale=1" });
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  add("style").textContent = rules.flatMap((rule) => (rule instanceof CSSFontFaceRule ? [] : rule.cssText)).join("\n");

  const copy = file.body.appendChild(file.createElement("main")).appendChild(file.importNode(article, true));
  copy.querySelectorAll(".on-screen").forEach((element) => element.remove());
  copy
    .querySelectorAll("a[href^='/']")
    .forEach((link) => link.setAttribute("href", location.origin + link.getAttribute("href")));
  return `<!doctype html>\n${file.documentElement.outerHTML}\n`;
}
