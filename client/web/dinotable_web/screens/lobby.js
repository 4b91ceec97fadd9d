// The room between games: the invitation, the seats, the choice of game, and Start.
import { isBigScreen } from "../app/address.js";
import { h } from "../app/dom.js";
import { server } from "../app/server.js";
import { say } from "../app/speech.js";
import { t } from "../app/words.js";
import { invitationView } from "../views/invitation.js";
import { colored, figure, gamePicture, glyph, icon } from "../views/pictures.js";
import { scenery, soundButton } from "../views/scenery.js";
import { seatingView } from "../views/seating.js";
import { closeSheet, openSheet } from "../views/sheet.js";
import { attempt } from "../views/toast.js";
import { openHowTo } from "./how-to.js";
import { menuButton } from "./menu.js";
import { gameOf, playableGames } from "./playable.js";
import { openSettings } from "./settings.js";

/** @param {Visit} visit */
function askWhoStarts(visit) {
  const key = gameOf(visit).whoStartsKey(visit.state.settings);
  const start = (/** @type {string} */ id) => {
    closeSheet();
    attempt(visit.host?.start(id));
  };
  // Whoever began the last game is ticked and has the focus, as the answer rarely changes.
  const choice = (/** @type {Player} */ player) => {
    const remembered = player.id === visit.state.first && {
      "aria-pressed": true,
      "data-focus": true,
    };
    return h(
      "button.choice",
      { ...colored(player), ...remembered, key: player.id, onclick: () => start(player.id) },
      figure(player),
      h("bdi", null, player.name),
    );
  };
  openSheet(() => ({
    title: t(key),
    body: [
      h("div.choices", null, visit.state.players.map(choice)),
      h("p.note", null, t("lobby.theyStart")),
    ],
  }));
  say(t(key));
}

/**
 * The switch "For little ones". If the chosen game has no settings for them, it changes to the
 * first game that has.
 * @param {Visit} visit
 */
function littleOnesToggle(visit) {
  const game = [gameOf(visit), ...playableGames()].find((each) => each.littleOnes);
  if (!game?.littleOnes) return null;
  const on = { game: game.id, ...game.littleOnes.on };
  const { off } = game.littleOnes;
  const settings = new Map(Object.entries(visit.state.settings));
  const isOn = Object.entries(on).every(([field, value]) => settings.get(field) === value);
  return h(
    "button.toggle.little-ones",
    { "aria-pressed": isOn, onclick: () => attempt(visit.host?.configure(isOn ? off : on)) },
    icon("little-ones"),
    h(
      "span",
      null,
      h("strong", null, t("lobby.littleOnes")),
      h("small", null, t("lobby.littleOnesLine")),
    ),
    h("span.box", null, isOn && glyph("tick")),
  );
}

/** @param {Visit} visit */
function gameChoices(visit) {
  const { settings } = visit.state;
  const configure = (/** @type {Partial<Settings>} */ changes) =>
    attempt(visit.host?.configure(changes));
  const gameChoice = (/** @type {Game} */ game) =>
    h(
      "button.choice",
      { "aria-pressed": game.id === settings.game, onclick: () => configure({ game: game.id }) },
      gamePicture(game),
      t(`games.${game.id}`),
    );
  const variantChoice = (/** @type {string} */ variant) =>
    h(
      "button.choice.variant",
      {
        "data-variant": variant,
        "aria-pressed": variant === settings.variant,
        onclick: () => configure({ variant }),
      },
      variantWords(gameOf(visit), variant),
    );
  return [
    h("div.choices.games", null, playableGames().map(gameChoice)),
    h("div.choices.variants", null, server.games[settings.game].variants.map(variantChoice)),
    littleOnesToggle(visit),
  ];
}

/** @param {Game} game @param {string} variant */
function variantWords(game, variant) {
  const key = `variants.${game.id}-${variant}`;
  return [
    game.variantIcon(variant),
    h("span", null, h("strong", null, t(key)), h("small", null, t(`${key}Line`))),
  ];
}

/** @param {Visit} visit */
function gamePanel(visit) {
  const game = gameOf(visit);
  const { variant } = visit.state.settings;
  return h(
    "section.panel.game-panel",
    null,
    h("h2", null, t(visit.host ? "lobby.whichGame" : `games.${game.id}`)),
    visit.host
      ? gameChoices(visit)
      : [gamePicture(game), h("div.variant.chosen", null, variantWords(game, variant))],
    game.lobbyExtras?.(visit),
    h(
      "div.links",
      null,
      h("button.plain", { onclick: () => openHowTo(game) }, glyph("question"), t("howTo.title")),
      visit.host &&
        h(
          "button.plain",
          { onclick: () => openSettings(visit) },
          glyph("sliders"),
          t("settings.title"),
        ),
    ),
  );
}

/** @param {Visit} visit */
function startBar(visit) {
  const { players, settings, host } = visit.state;
  if (players.length < server.games[settings.game].min_players) {
    return h("p.waiting", null, t(visit.host ? "lobby.needMore" : "lobby.waitingForPlayers"));
  }
  if (!visit.host) {
    return h(
      "p.waiting",
      null,
      host ? t("lobby.hostStarts", { name: visit.nameOf(host) }) : t("lobby.waitingForPlayers"),
    );
  }
  return h(
    "button.button.go.big",
    { onclick: () => askWhoStarts(visit) },
    glyph("play"),
    t("lobby.start"),
  );
}

/** @param {Visit} visit */
export function lobbyView(visit) {
  const { code } = visit.state;
  return scenery(
    "lobby",
    [
      h("h1.unseen", null, t("lobby.title", { code })),
      h(
        "div.lobby-panels",
        { class: { "big-screen": isBigScreen() } },
        h(
          "section.panel.invite-panel",
          null,
          h("h2", null, t(isBigScreen() ? "invite.scan" : "invite.title")),
          invitationView(code),
        ),
        h(
          "section.panel.players-panel",
          null,
          h("h2", null, t("lobby.players")),
          seatingView(visit),
        ),
        gamePanel(visit),
      ),
      h("div.start-bar", null, startBar(visit)),
    ],
    [soundButton(), menuButton(visit)],
  );
}
