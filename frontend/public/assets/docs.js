/* global SwaggerUIBundle */
// A file of its own, because the content security policy allows no script within a page.
SwaggerUIBundle({
  url: new globalThis.URL("openapi.json", globalThis.document.baseURI).href,
  dom_id: "#docs",
  validatorUrl: null,
});
