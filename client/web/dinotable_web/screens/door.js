// The door is the screen for somebody who has no seat in the room. It offers to join under a name,
// to take back a seat that this browser had, or to watch.
import { isBigScreen, setBigScreen } from "../app/address.js";
import { h } from "../app/dom.js";
import { server } from "../app/server.js";
import { device, usualName } from "../app/storage.js";
import { Store } from "../app/store.js";
import { list, t } from "../app/words.js";
import { nameForm } from "../views/name-form.js";
import { colored, figure, gamePicture, glyph } from "../views/pictures.js";
import { scenery } from "../views/scenery.js";
import { openSeatButtons } from "../views/seating.js";
import { closeSheet, openSheet } from "../views/sheet.js";
import { attempt } from "../views/toast.js";
import { overWords } from "./over.js";
import { gameOf } from "./playable.js";
import { expectWelcome } from "./welcome.js";

export class Door {
  #visit;
  #onWatch;
  #store = new Store({
    form: this.#newForm(() => this.#suggestedName()),
    /** The name under which to join as soon as the game ends. */
    nextName: /** @type {string | null} */ (null),
    declinedOldSeats: false,
  });

  /** @param {Visit} visit @param {() => void} onWatch Called when the visitor goes in to watch. */
  constructor(visit, onWatch) {
    this.#visit = visit;
    this.#onWatch = onWatch;
  }

  /** Whether the door is shown in place of the room. */
  get isShut() {
    const visit = this.#visit;
    if (visit.seats.length || isBigScreen()) return false;
    return (
      !visit.isPlaying || (visit.seatsToResume.length > 0 && !this.#store.state.declinedOldSeats)
    );
  }

  /** Joins for a watcher who asked for the next game, if this one is over. Call it at each scene. */
  joinIfWaiting() {
    const name = this.#store.state.nextName;
    if (name === null || this.#visit.isPlaying) return;
    // If the room refuses, the door shows the name again, ready to be changed.
    this.#store.update({ nextName: null, form: this.#newForm(() => name) });
    if (!this.#visit.seats.length) attempt(this.#visit.join(name));
  }

  view() {
    const visit = this.#visit;
    const { players, settings, winners } = visit.state;
    const oldSeats = visit.seatsToResume;
    const isFull = players.length >= server.games[settings.game].max_players;
    return scenery(
      "door",
      h(
        "section.panel.centred",
        null,
        gamePicture(gameOf(visit)),
        h("h1", null, t(`games.${settings.game}`)),
        winners.length > 0 && !oldSeats.length && h("p", null, overWords(visit).title),
        players.length > 0 &&
          h(
            "ul.company",
            { "aria-label": t("lobby.players") },
            players.map((player) =>
              h("li", colored(player), figure(player), h("bdi", null, player.name)),
            ),
          ),
        this.#oldSeatButtons(),
        openSeatButtons(visit),
        visit.isPlaying
          ? h("button.button", { onclick: () => this.#watch() }, t("door.watch"))
          : isFull
            ? h("p.note", null, t("errors.room_full"))
            : this.#store.state.form(
                t(oldSeats.length ? "door.otherName" : "door.name"),
                t("door.join"),
                !oldSeats.length,
              ),
        h(
          "button.plain",
          { onclick: () => this.#watchAsBigScreen() },
          glyph("screen"),
          t("door.bigScreen"),
        ),
      ),
    );
  }

  /** What a watcher has in place of a player's buttons, or a returning device beside them. */
  offerView() {
    const openSeats = openSeatButtons(this.#visit);
    if (this.#visit.seats.length) return this.#visit.hasTakenSeat && openSeats;
    if (isBigScreen()) return h("p.aside", null, glyph("screen"), this.#visit.code);
    if (openSeats.length) return openSeats;
    if (this.#store.state.nextName !== null)
      return h("p.aside", null, glyph("tick"), t("door.seatPromised"));
    return h(
      "button.button",
      { onclick: () => this.#askForNextGame() },
      glyph("plus"),
      t("door.nextGame"),
    );
  }

  /** Seats that shared a tab come back together, with one button. */
  #oldSeatButtons() {
    const visit = this.#visit;
    const oldSeats = visit.seatsToResume;
    const parties = [...new Set(oldSeats.map((seat) => seat.party))];
    return parties.map((party, index) => {
      const seats = oldSeats.filter((seat) => seat.party === party);
      const onclick = () => {
        expectWelcome(visit.code);
        visit.resume(seats.map((seat) => seat.token));
      };
      return h(
        "button.button.go",
        { onclick, "data-focus": index === 0 },
        seats.map((seat) => figure(seat.player)),
        t("door.goOnAs", { name: list(seats.map((seat) => seat.player.name)) }),
      );
    });
  }

  #askForNextGame() {
    const form = nameForm(usualName, async (name) => {
      this.#store.update({ nextName: name });
      closeSheet();
      this.joinIfWaiting();
    });
    openSheet(() => ({
      title: t("door.nextGame"),
      body: [form(t("door.name"), t("door.join")), h("p.note", null, t("door.hadASeat"))],
    }));
  }

  #watch() {
    this.#store.update({ declinedOldSeats: true });
    this.#onWatch();
  }

  #watchAsBigScreen() {
    setBigScreen(true);
    this.#onWatch();
  }

  /** The name that was last used on this device, unless somebody in the room has it. */
  #suggestedName() {
    const name = usualName();
    return this.#visit.state.players.some((player) => player.name === name) ? "" : name;
  }

  /** @param {() => string} suggestName */
  #newForm(suggestName) {
    return nameForm(suggestName, async (typed) => {
      await this.#visit.join(typed);
      device.set("name", typed);
    });
  }
}
