// Sheets are the dialogs that open over the page, one on top of another.
import { h, uniqueId } from "../app/dom.js";
import { keepTabInside } from "../app/focus.js";
import { stopSpeaking } from "../app/speech.js";
import { Store } from "../app/store.js";
import { t } from "../app/words.js";
import { glyph } from "./pictures.js";

/** @typedef {{title: string, body: Child, wide?: boolean}} Sheet */

/** "Yes" is disabled for this long, so that a double tap cannot open a question and answer it too. */
const CONFIRM_DELAY_MS = 900;
/** The open sheets, with the top one last. */
const sheets = new Store({ stack: /** @type {{id: string, view: () => Sheet}[]} */ ([]) });

export const hasSheet = () => sheets.state.stack.length > 0;

/** @param {() => Sheet} view Called at every drawing, for as long as the sheet is open. */
export function openSheet(view) {
  sheets.update({ stack: [...sheets.state.stack, { id: uniqueId("sheet"), view }] });
}

/** Closes the top sheet. */
export function closeSheet() {
  stopSpeaking();
  sheets.update({ stack: sheets.state.stack.slice(0, -1) });
}

export function closeSheets() {
  sheets.update({ stack: [] });
}

/** Asks before something that cannot be undone. @param {string} question @param {string} yes @param {() => void} action */
export function confirmThen(question, yes, action) {
  const yesButton = new Store({ disabled: true });
  setTimeout(() => yesButton.update({ disabled: false }), CONFIRM_DELAY_MS);
  const confirm = () => {
    closeSheets();
    action();
  };
  openSheet(() => ({
    title: question,
    body: h(
      "div.stack",
      null,
      h("button.button.danger", { disabled: yesButton.state.disabled, onclick: confirm }, yes),
      h("button.button.go", { "data-focus": true, onclick: closeSheet }, t("app.keepPlaying")),
    ),
  }));
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && hasSheet()) closeSheet();
  if (event.key === "Tab" && hasSheet()) keepTabInside(event);
});

export function sheetsView() {
  const { stack } = sheets.state;
  return stack.map(({ id, view }, index) => {
    const { title, body, wide } = view();
    const covered = index < stack.length - 1;
    const onclick = (/** @type {Event} */ event) => {
      if (event.target === event.currentTarget) closeSheet();
    };
    return h(
      "div.veil",
      { key: id, onclick, inert: covered, "aria-hidden": covered || null },
      h(
        "div.sheet",
        { role: "dialog", "aria-modal": true, "aria-labelledby": id, class: { wide } },
        h(
          "div.sheet-top",
          null,
          h("h2", { id }, title),
          h("button.round", { "aria-label": t("app.close"), onclick: closeSheet }, glyph("cross")),
        ),
        h("div.sheet-body", { tabindex: wide ? 0 : null }, body),
      ),
    );
  });
}
