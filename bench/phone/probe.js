// Runs in the page before its own scripts, and times what it draws. It changes nothing on the screen.
//
// The trait's time comes from Element Timing, which is Chromium's own record of when a frame was
// presented. So it does not depend on the way in which the page times its pongs.
(() => {
  const probe = { arrivedAt: 0, onShown: null, cardTakenMs: [] };
  window.probe = probe;

  /** Resolves with the next trait's times, in milliseconds since 1970. */
  probe.nextTrait = () => new Promise((resolve) => (probe.onShown = resolve));

  function afterFrame(action) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = action;
    requestAnimationFrame(() => port2.postMessage(null));
  }

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const now = performance.now();
        const { type } = JSON.parse(data);
        if (type === "trait_revealed") probe.arrivedAt = now;
        if (type === "card_taken") afterFrame(() => probe.cardTakenMs.push(performance.now() - now));
      });
    }
  };

  new MutationObserver(() => {
    const symbol = document.querySelector(".place.turned .symbol:not([elementtiming])");
    symbol?.setAttribute("elementtiming", "trait");
  }).observe(document, { subtree: true, attributeFilter: ["data-phase"] });

  new PerformanceObserver((entries) => {
    const [{ renderTime }] = entries.getEntries();
    const origin = performance.timeOrigin;
    probe.onShown?.({ arrived: origin + probe.arrivedAt, shown: origin + renderTime });
  }).observe({ type: "element" });
})();
