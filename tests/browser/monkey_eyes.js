// What the monkey can see of a page. It runs before the page's own scripts, and uses none of them.
window.eyes = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const CONTROLS = "button, input, select, summary, a[href]:not([download], [target])";
  const LABELS = ["aria-label", "alt", "title", "placeholder"];

  // Every text is reported once, even if it is on the screen for a single frame.
  const reported = new Set();
  function report(texts) {
    const fresh = texts.filter((text) => text && !reported.has(text));
    fresh.forEach((text) => reported.add(text));
    if (fresh.length) window.reportTexts(fresh);
  }
  function textsOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return [node.data];
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("script, style")) return [];
    return [...labelsOf(node), ...[...node.childNodes].flatMap(textsOf)];
  }
  const labelsOf = (element) => LABELS.map((name) => element.getAttribute(name));
  function textsIn({ type, target, addedNodes }) {
    if (type === "attributes") return labelsOf(target);
    return type === "childList" ? [...addedNodes].flatMap(textsOf) : textsOf(target);
  }
  new MutationObserver((changes) => report(changes.flatMap(textsIn))).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: LABELS,
  });

  /** Scrolls to a control, and gives its middle if a finger there would touch it. */
  function reach(control) {
    if (control.closest("[inert]") || !control.checkVisibility()) return null;
    for (const block of ["nearest", "center"]) {
      control.scrollIntoView({ block, inline: block, behavior: "instant" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const spot = { x: x + width / 2, y: y + height / 2 };
      if (control.contains(document.elementFromPoint(spot.x, spot.y))) {
        const label = control.getAttribute("aria-label") ?? control.textContent;
        return { ...spot, label: label.slice(0, 40) || control.outerHTML.slice(0, 80) };
      }
    }
    return null;
  }

  const isEnabled = (control) => !control.closest(":disabled, [aria-disabled=true]");

  /** Aims at one of the enabled controls that match. `share`, from 0 to 1, says which. */
  function aim(selector, share) {
    const controls = all(CONTROLS).filter(
      (control) => control.matches(selector) && isEnabled(control) && !control.closest("[inert]"),
    );
    const first = Math.floor(share * controls.length);
    for (const control of [...controls.slice(first), ...controls.slice(0, first)]) {
      const spot = reach(control);
      if (spot) return spot;
    }
    return null;
  }

  const seatOf = (element) => element.closest("[data-seat]").dataset.seat;
  const scoresIn = (selector) =>
    Object.fromEntries(all(selector).map((score) => [seatOf(score), Number(score.textContent)]));

  /** What the screen says about the room, in no particular language. */
  function look() {
    const { screen, phase, step, paused } = all("[data-screen]")[0]?.dataset ?? {};
    return {
      screen,
      phase,
      step,
      paused: paused === "true",
      reconnecting: all(".reconnecting").length > 0,
      mine: all(".seat.mine").map(seatOf),
      seats: all(".seats .seat").map(seatOf),
      away: all(".seats .seat.away").map(seatOf),
      turn: all(".seats .seat.in-turn").map(seatOf)[0] ?? null,
      scores: scoresIn(".seats .seat .score, .standings [data-seat] .score"),
      names: all(".seat-tile > bdi").map((name) => name.textContent),
      table: all(".table .place").map((place) => place.dataset.card ?? null),
      covered: all(".row .dino-card").map((card) => Boolean(card.querySelector(".back"))),
    };
  }

  const cannotStart = () => all("#cannot-start:not([hidden])").length > 0;

  return { aim, look, cannotStart };
})();
