// The jungle round the home page, the door and the lobby, with the controls that they share.
import { go } from "../app/address.js";
import { loadDeck } from "../app/deck.js";
import { h } from "../app/dom.js";
import { languageName, switchLanguage } from "../app/language.js";
import { LANGUAGES, ROOT } from "../app/site.js";
import { isMuted, play, unlockSound } from "../app/sound.js";
import { stopSpeaking } from "../app/speech.js";
import { device } from "../app/storage.js";
import { language, t } from "../app/words.js";
import { glyph, icon } from "./pictures.js";
import { toast } from "./toast.js";
import { voiceNote } from "./voice-note.js";

/** The screens on which a grown-up sets things up. */
const SETTING_UP = ["home", "lobby"];

/** @param {string} code */
const languageOption = (code) => h("option", { value: code, lang: code }, languageName(code));

export function languagePicker() {
  const onchange = async (/** @type {any} */ { target }) => {
    const code = target.value;
    try {
      await loadDeck(code);
      await switchLanguage(code);
    } catch {
      target.value = language();
      toast(t("errors.connection_lost"));
    }
  };
  return h(
    "select.picker",
    { "aria-label": t("app.language"), value: language(), onchange },
    languageOption("en"),
    h(
      "optgroup",
      { label: t("app.modelWritten") },
      LANGUAGES.filter((code) => code !== "en").map(languageOption),
    ),
  );
}

export function soundButton() {
  const onclick = () => {
    device.set("muted", !isMuted());
    stopSpeaking();
    unlockSound();
    play("pop");
  };
  return h(
    "button.round",
    { "aria-label": t("app.sound"), "aria-pressed": !isMuted(), onclick },
    glyph(isMuted() ? "muted" : "sound"),
  );
}

/** @param {MouseEvent} event */
function goHome(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go("");
}

/** @param {string} name The screen's name, which becomes its class. @param {Child} content @param {Child} [controls] */
export function scenery(name, content, controls = [languagePicker(), soundButton()]) {
  const plants = ["palm", "fern", "volcano", "fern", "palm"];
  return h(
    `div.scenery.${name}`,
    { key: name },
    h(
      "header.top",
      null,
      name !== "home" &&
        h("a.brand", { href: ROOT, onclick: goHome }, icon("logo"), h("span", null, "Dinotable")),
      controls,
    ),
    h("main", { "data-screen": name }, content),
    // It can come late, so it stands where it pushes no button down.
    SETTING_UP.includes(name) && voiceNote(),
    h(
      "div.jungle",
      null,
      plants.map((plant) => icon(`jungle-${plant}`)),
    ),
  );
}
