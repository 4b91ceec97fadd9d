// The URLs of the site and of its files. The server gives them relative to the page's address,
// which changes on entering a room, so they are made absolute as the page loads.
const { dataset } = document.documentElement;
const { root = "./", static: files = "./", languages = "en", sheets = "{}" } = dataset;

export const ROOT = new URL(root, location.href).href;
export const STATIC = new URL(files, location.href).href;
export const LANGUAGES = languages.split(" ");
/** The names of the pictures in each sheet. @type {Record<string, string[]>} */
export const SHEETS = JSON.parse(sheets);

/**
 * Fetches one of our own JSON files. Only with these options does every browser use the copy that
 * index.html has preloaded.
 * @param {string} url
 */
export async function fetchJson(url) {
  const response = await fetch(url, { mode: "no-cors", credentials: "include" });
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.json();
}
