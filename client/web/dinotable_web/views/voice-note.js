// Tells the grown-up that nothing can be read aloud. It is shown until it has been put away, once
// for each language.
import { h } from "../app/dom.js";
import { isMuted } from "../app/sound.js";
import { isVoiceMissing } from "../app/speech.js";
import { device, listOf } from "../app/storage.js";
import { language, t } from "../app/words.js";

export function voiceNote() {
  if (!isVoiceMissing() || isMuted()) return null;
  const told = listOf(device.get("toldOfNoVoice"));
  if (told.includes(language())) return null;
  const onclick = () => device.set("toldOfNoVoice", [...told, language()]);
  return h(
    "aside.panel.voice-note",
    null,
    h("p", null, t("app.noVoice")),
    h("button.button", { onclick }, t("app.understood")),
  );
}
