// Fetches pictures and stylesheets ahead of the screens that need them.
import { COLORS, REACTIONS, deck } from "./deck.js";
import { ROOT, STATIC, iconUrl } from "./site.js";

// "unplugged" shows that the connection is lost, so it cannot be fetched when it is needed.
const icons = new Set([
  "unplugged",
  "break",
  "point",
  ...COLORS.map((color) => `figure-${color}`),
  ...REACTIONS.map((emoji) => `react-${emoji}`),
]);
/**
 * Each picture by its URL. Holding on to the images makes the browser keep them decoded.
 * @type {Map<string, Promise<HTMLImageElement>>}
 */
const pictures = new Map();

/**
 * Loads the games' stylesheets, and adds their icons to those that `loadPictures` fetches. It
 * rejects if a stylesheet does not arrive, and can then be called again.
 * @param {Game[]} games
 */
export function loadGameFiles(games) {
  for (const name of games.flatMap((game) => game.icons)) icons.add(name);
  // A second attempt starts afresh, because the order of stylesheets matters.
  for (const link of document.querySelectorAll("link.of-game")) link.remove();
  const urls = games.flatMap(({ id, stylesheets }) =>
    stylesheets.map((name) => `${STATIC}games/${id}/${name}`),
  );
  return Promise.all(urls.map(loadStylesheet));
}

/** @param {string} href */
function loadStylesheet(href) {
  return new Promise((resolve, reject) => {
    const link = document.createElement("link");
    link.className = "of-game";
    link.rel = "stylesheet";
    link.href = href;
    link.onload = resolve;
    link.onerror = () => reject(new Error(`${href} did not load`));
    document.head.append(link);
  });
}

/**
 * Resolves when every picture that play needs has either arrived or failed. The next call asks
 * again for those that failed.
 */
export function loadPictures() {
  const urls = [
    ...[...icons].map(iconUrl),
    ...deck.cards.map((card) => ROOT + card.picture),
    ...deck.traits.map((trait) => ROOT + trait.icon),
  ];
  return Promise.all(urls.map(loadPicture));
}

/** @param {string} url */
function loadPicture(url) {
  const loading =
    pictures.get(url) ??
    new Promise((resolve) => {
      const image = new Image();
      image.onload = () => resolve(image);
      image.onerror = () => {
        pictures.delete(url);
        resolve(image);
      };
      image.src = url;
    });
  pictures.set(url, loading);
  return loading;
}
