// Two ways to be heard: the browser's voice for a child, and a live region for a screen reader.
import { isMuted } from "./sound.js";
import { forbidInView } from "./store.js";
import { language } from "./words.js";

const ANNOUNCEMENTS_KEPT = 6;
/** @type {SpeechSynthesis | undefined} */
const synthesis = window.speechSynthesis;
let unlocked = false;

/** Phones speak only after something was said from inside a tap. */
export function unlockSpeech() {
  if (unlocked) return;
  unlocked = true;
  synthesis?.speak(new SpeechSynthesisUtterance(""));
}

export function stopSpeaking() {
  if (synthesis?.speaking || synthesis?.pending) synthesis.cancel();
}

/** Says this in place of whatever was being said. @param {string} text */
export function say(text) {
  utter(text);
}

/**
 * Does what `say` does, for a caller who wants to follow the voice's events.
 * @param {string} text
 * @returns {SpeechSynthesisUtterance | null} Null if nothing will be said.
 */
export function utter(text) {
  forbidInView("speak");
  if (!synthesis || isMuted()) return null;
  const voices = synthesis.getVoices();
  const fitting = voices.filter(
    (voice) => voice.lang.split(/[-_]/)[0] === language().split("-")[0],
  );
  stopSpeaking();
  // Another language's voice would be gibberish. An empty list may only mean "not loaded yet".
  if (voices.length && !fitting.length) return null;
  const onDevice = fitting.filter((voice) => voice.localService);
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language();
  utterance.voice = onDevice.find((voice) => voice.default) ?? onDevice[0] ?? fitting[0] ?? null;
  utterance.rate = 0.95;
  synthesis.speak(utterance);
  return utterance;
}

const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));

/** Gives a sentence to screen readers only. @param {string} text */
export function announce(text) {
  forbidInView("announce");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.children[0].remove();
}

/** Empties the live region, which a screen reader could otherwise read back later. */
export const clearAnnouncements = () => log.replaceChildren();

/** @param {string} text */
export function sayAndAnnounce(text) {
  say(text);
  announce(text);
}
