// What Manimals adds to the lobby: its settings, and the choices that some variants need.
import { h } from "../../app/dom.js";
import { seconds } from "../../app/measures.js";
import { t } from "../../app/words.js";
import { glyph, icon } from "../../views/pictures.js";
import { attempt } from "../../views/toast.js";
import { slowLineNotice } from "./slow-line.js";
import { isRace } from "./variants.js";

/** The longest time that the server allows for any clock. */
const LONGEST_MS = 600_000;

export const LITTLE_ONES = {
  on: {
    variant: "turtle",
    traits: "body",
    idle_ms: LONGEST_MS,
    turn_ms: LONGEST_MS,
    results_ms: LONGEST_MS,
  },
  off: { variant: "basic", traits: "all", idle_ms: 15_000, turn_ms: 60_000, results_ms: 20_000 },
};

/** @param {Settings} settings @returns {import("../interface.js").SettingChoices} */
export function settingChoices({ variant }) {
  const traits = ["all", "body"];
  const turn_ms = seconds(15, 30, 60, 120, 600);
  const results_ms = seconds(10, 20, 60, 600);
  if (variant === "turtle") return { traits, turn_ms, results_ms };
  const race = {
    traits,
    countdown_ms: seconds(0, 1, 3, 5, 10),
    idle_ms: seconds(5, 10, 15, 30, 60, 600),
    turn_ms,
    results_ms,
    grab_gap_ms: [0, 250, 500, 1000, 2000],
    max_credit_ms: [0, 150, 300, 600, 1000],
  };
  // Cheetah ends at a score, and so has no number of rounds.
  return variant === "cheetah" ? race : { rounds: [1, 2, 3, 5, 7, 10, 15], ...race };
}

/** Asks who is a grown-up, because in Kangaroo they put cards back. @param {Visit} visit */
function adultsView(visit) {
  const toggle = (/** @type {Player} */ { id, name, adult }) =>
    h(
      "button.toggle",
      {
        key: id,
        "aria-pressed": adult,
        disabled: !visit.host,
        onclick: () => attempt(visit.host?.updatePlayer({ player: id, adult: !adult })),
      },
      icon(adult ? "adult" : "child"),
      h("bdi.clipped", null, name),
      h("span.box", null, adult && glyph("tick")),
    );
  return h(
    "div.adults",
    { role: "group", "aria-labelledby": "adults" },
    h("h3", { id: "adults" }, t("lobby.adults")),
    visit.state.players.map(toggle),
  );
}

/** @param {Visit} visit */
export function lobbyExtras(visit) {
  const { settings } = visit.state;
  const racesOnSharedDevice = visit.seats.length > 1 && isRace(settings);
  return [
    settings.variant === "kangaroo" && adultsView(visit),
    racesOnSharedDevice && h("p.warning", null, glyph("warning"), t("lobby.sharedRace")),
    slowLineNotice(visit),
  ];
}
