/** Whether this page's address means nothing on another computer. */
export const isLocal = (): boolean =>
  location.protocol === "file:" || /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
