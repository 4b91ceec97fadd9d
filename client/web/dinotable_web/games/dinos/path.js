// The jungle path of Dinos, with each player's figure on their footprint.
import { h } from "../../app/dom.js";
import { t } from "../../app/words.js";
import { figure, glyph, icon } from "../../views/pictures.js";

/** Where a footprint lies, as shares of the path's width and height. @param {number} index @param {number} last */
function spot(index, last) {
  const along = index / last;
  return { "--x": along, "--y": 0.5 + 0.5 * Math.cos(along * Math.PI * 3) };
}

/** @param {Visit} visit */
export function pathView({ state: { players, settings, turn }, isCatchingUp }) {
  const last = settings.footprints - 1;
  const trail = Array.from({ length: 61 }, (_, index) => Object.values(spot(index, 60)).join(" "));
  const standings = players.map(({ name, score }) => t("dinos.standing", { name, score, last }));
  const walker = (/** @type {Player} */ player) => {
    const company = players.filter((other) => other.score === player.score);
    const beside = company.indexOf(player) - (company.length - 1) / 2;
    return h(
      "span.walker",
      {
        key: player.id,
        class: { "in-turn": player.id === turn },
        style: { ...spot(player.score, last), "--beside": beside },
      },
      figure({ color: player.color }),
    );
  };
  return h(
    "div.path",
    {
      role: "img",
      "aria-label": standings.join(" "),
      style: { "--footprints": settings.footprints },
    },
    h(
      "div.backdrop",
      null,
      ["palm", "fern", "volcano", "palm", "fern"].map((plant) => icon(`jungle-${plant}`)),
    ),
    h(
      "div.trail",
      null,
      h(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
        h("path", { d: `M${trail.join("L")}` }),
      ),
      Array.from({ length: last + 1 }, (_, index) =>
        h("span.footprint", { style: spot(index, last) }, icon("footprint")),
      ),
      h("span.goal", { style: spot(last, last) }, icon("path-goal")),
      players.map(walker),
    ),
    isCatchingUp && h("span.recap-badge", null, glyph("back")),
  );
}
