// The end of a game: a party for the winners, a kind word for the others, and one tap to go again.
import { COLORS } from "../app/deck.js";
import { h } from "../app/dom.js";
import { ROOT } from "../app/site.js";
import { list, number, t } from "../app/words.js";
import { openAlbum } from "../views/album.js";
import { colored, figure, glyph, icon } from "../views/pictures.js";
import { reactionsView } from "../views/reactions.js";
import { scenery, soundButton } from "../views/scenery.js";
import { attempt } from "../views/toast.js";
import { menuButton } from "./menu.js";
import { gameOf } from "./playable.js";

const CONFETTI = 40;

/** @param {Visit} visit */
export function overWords(visit) {
  const { winners } = visit.state;
  if (!winners.length) return { title: t("over.ended"), line: t("over.endedLine") };
  const names = list(winners.map((id) => visit.nameOf(id)));
  const title = t("over.wins", { names, count: winners.length });
  if (!winners.some((id) => visit.isHere(id))) return { title, line: t("over.wellPlayed") };
  const alone = winners.length === 1 && visit.isYou(winners[0]);
  return { title: alone ? t("over.youWin") : title, line: t("over.hooray") };
}

function confetti() {
  // Steps of the golden ratio spread the pieces evenly. Random places would jump at each drawing.
  const piece = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", {
      ...colored({ color: COLORS[index % COLORS.length] }),
      style: { "--x": (index * 0.618) % 1, "--wait": index / CONFETTI },
    });
  return h("div.confetti", null, Array.from({ length: CONFETTI }, piece));
}

/** @param {Game} game @param {State} state @param {Player} player */
function standing(game, state, player) {
  return h(
    "li",
    { ...colored(player), key: player.id, "data-seat": player.id },
    figure(player),
    h(
      "span.who",
      null,
      h("bdi", null, player.name),
      h("span.winnings", null, game.winnings?.(state, player)),
    ),
    state.winners.includes(player.id) && icon("trophy", t("over.winner")),
    h("span.score", { "aria-hidden": true }, icon(game.score.icon), number(player.score)),
    h("span.unseen", null, t(game.score.key, { count: player.score })),
  );
}

/** @param {Visit} visit */
function rematch(visit) {
  const { host, state } = visit;
  if (!host)
    return (
      state.host && h("p.waiting", null, t("over.hostRestarts", { name: visit.nameOf(state.host) }))
    );
  const again = () => attempt(host.start(visit.player(visit.first)?.id));
  // Any `configure`, even an empty one, takes the room back to its lobby.
  const toLobby = () => attempt(host.configure({}));
  return [
    state.players.length > 1 &&
      h(
        "button.button.go.big",
        { "data-focus": true, onclick: again },
        glyph("again"),
        t("over.again"),
      ),
    h("button.button", { onclick: toLobby }, glyph("sliders"), t("over.change")),
  ];
}

/** @param {Visit} visit */
export function overView(visit) {
  const { state } = visit;
  const { code, players, winners } = state;
  const game = gameOf(visit);
  const { title, line } = overWords(visit);
  const { me } = visit;
  const isConsoled = me && winners.length > 0 && !winners.some((id) => visit.isHere(id));
  const champions = players.filter(({ id }) => winners.includes(id));
  return scenery(
    "over",
    [
      champions.length > 0 && confetti(),
      h(
        "section.podium",
        null,
        h(
          "div.champions",
          { class: { many: champions.length > 2 } },
          champions.map(figure),
          icon(champions.length ? "trophy" : "break"),
        ),
        h("h1", null, title),
        h("p.kind-word", null, isConsoled && [figure(me), icon("react-clap")], line),
        h("div.rematch", null, rematch(visit)),
      ),
      h(
        "section.panel",
        null,
        h(
          "ol.standings",
          null,
          [...players]
            .sort((a, b) => b.score - a.score)
            .map((player) => standing(game, state, player)),
        ),
        game.finalTable?.(state),
        h(
          "div.links",
          null,
          h("button.button.small", { onclick: openAlbum }, icon("book"), t("album.title")),
          h(
            "a.plain",
            { href: `${ROOT}v1/rooms/${code}/replay`, download: `dinotable-${code}.json` },
            glyph("download"),
            t("over.replay"),
          ),
        ),
      ),
    ],
    [reactionsView(visit), soundButton(), menuButton(visit)],
  );
}
