// Runs on the venue's own site, and puts the shop into each <div data-boxoffice>. The frame's side is
// shop/embedded.js. The site's policy may forbid requests and style sheets, so this uses neither.

(() => {
  const shop = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src).origin;
  /** @type {Record<string, string | undefined>} Said when the shop, which has the other words, is out of reach. */
  const TICKETS = { de: "Karten", es: "Entradas", fr: "Billets" };
  /** A page greets before it has loaded, but the browser may tell of the two in either order. */
  const GREETING_MS = 1000;

  /** @param {HTMLElement} place */
  function embed(place) {
    const address = new URL(shop);
    for (const name of ["show", "production", "package", "lang"]) {
      const value = place.dataset[name]?.trim();
      if (value) address.searchParams.set(name, value);
    }
    const title = TICKETS[(place.dataset.lang || document.documentElement.lang).slice(0, 2)] ?? "Tickets";
    const textContent = `${title}: ${address.host}`;
    const link = Object.assign(document.createElement("a"), { href: address.href, textContent });
    const frame = Object.assign(document.createElement("iframe"), { src: address.href, title });
    Object.assign(frame.style, { display: "block", width: "100%", maxHeight: "none", border: "0" });
    // A site with no dark look keeps the shop light too.
    if (getComputedStyle(place).colorScheme === "normal") frame.style.colorScheme = "light";
    let hasGreeted = false;
    let isInUse = false;

    function showLink() {
      Object.assign(frame.style, { height: "0", visibility: "hidden" });
      place.prepend(link);
    }

    function showFrame() {
      if (link.isConnected) Object.assign(frame.style, { height: "24rem", visibility: "" });
      link.remove();
    }

    function tellView() {
      if (link.isConnected) return;
      const { top, bottom } = frame.getBoundingClientRect();
      // Unlike innerHeight, this stays the same while a phone's address bar comes and goes.
      const screen = (document.compatMode === "BackCompat" ? document.body : document.documentElement).clientHeight;
      const [above, below] = [Math.max(0, -top), Math.max(0, bottom - innerHeight)];
      frame.contentWindow?.postMessage({ boxoffice: "view", screen, above, below, isInUse }, shop);
    }

    /** @type {(top: number, bottom: number) => void} By margins, so that the site's own scroll-padding counts. */
    function scrollToPart(top, bottom) {
      frame.style.scrollMargin = `${-top}px 0 ${bottom - frame.offsetHeight}px`;
      frame.scrollIntoView({ block: "nearest" });
      frame.style.scrollMargin = "";
    }

    addEventListener("message", ({ source, origin, data }) => {
      if (source !== frame.contentWindow || origin !== shop) return;
      if (data?.boxoffice === "hello") {
        hasGreeted = true;
        showFrame();
      }
      if (data?.boxoffice === "used") isInUse = true;
      if (data?.boxoffice === "title") frame.title = data.title;
      if (data?.boxoffice === "height") frame.style.height = `${data.height}px`;
      if (data?.boxoffice === "reveal" && isInUse) scrollToPart(data.top, data.bottom);
      tellView();
    });
    addEventListener("scroll", tellView, { capture: true, passive: true });
    addEventListener("resize", tellView);

    // A frame that was refused loads too, and differs only by its silence.
    frame.addEventListener("load", async () => {
      if (!hasGreeted) await new Promise((resolve) => setTimeout(resolve, GREETING_MS));
      if (hasGreeted) return void (hasGreeted = false);
      showLink();
      console.error(
        `boxoffice: ${shop} did not load in its frame, so visitors get a link. The server must run with ` +
          `--allow-origin ${location.origin}, and a Content-Security-Policy here needs frame-src ${shop}.`,
      );
    });
    showLink();
    place.append(frame);
  }

  function embedAll() {
    for (const place of document.querySelectorAll("[data-boxoffice]")) {
      if (place instanceof HTMLElement && !place.querySelector("iframe")) embed(place);
    }
  }

  embedAll();
  document.addEventListener("DOMContentLoaded", embedAll);
})();
