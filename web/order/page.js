// Keeps an order on screen as the server has it.

import { api, blob, isProblem } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { dateTime, dotted } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { drawFrame, forgetOffer, lostOffer, message, openShop, setWholeTitle } from "../shop/frame.js";
import { dateChange } from "../shop/offer.js";
import { mainShows, mayHavePaid, readShows } from "../shop/orders.js";
import { profile, readProfile, setProfile } from "../shop/profile.js";
import { forgetLink } from "../shop/storage.js";
import { ConsentPanel } from "./consent.js";
import { FEW_DATES, isPast, readPackages, titlesOf } from "./dates.js";
import { invoiceList, readPayTo } from "./invoices.js";
import { keep, keptOrder } from "./kept.js";
import { mailLanguageLine, sendMailLanguage } from "./mail-language.js";
import { PaymentPanel } from "./payment.js";
import { receipt } from "./receipt.js";
import { dateSpan } from "./subscription.js";
import { headline, lostDatesNotice, notRenewedNotice, owedNotice, wayOnward } from "./summary.js";
import { smallPrint, tickets } from "./tickets.js";

/** @typedef {import("./kept.js").View} View */

/** Money can arrive, and time run out, without a word to this page. */
const REREAD_MS = { unsettled: 4000, manyDates: 15_000, settled: 60_000 };

export class OrderPage {
  #element = h("div", { class: "stack order" });
  /** Speaks while what is on screen is only a copy. */
  #staleness = h("p", { class: "notice warn no-print", role: "status" });
  #changes = h("p", { class: "notice warn no-print", role: "alert" });
  #closed = new AbortController();
  #refresh = async () => {};
  #payment = new PaymentPanel(() => this.#refresh());
  #consent = new ConsentPanel(() => this.#refresh().then(() => this.#view));
  /** @type {View | undefined} */
  #view;
  /** @type {[View["shop"], View["link"]] | undefined} What needs reading only once. */
  #fixed;
  #drawn = "";

  /**
   * @param {string} id
   * @param {string} credential
   */
  constructor(id, credential) {
    this.id = id;
    this.credential = credential;
  }

  /** Kept tickets are shown at once, as a weak signal at the door is worse than none. */
  async open() {
    const kept = keptOrder(this.id, this.credential);
    if (kept) {
      fill(this.#staleness, say("order-checking"));
      setProfile(kept.profile);
      drawFrame(kept.shop);
      this.#draw(kept);
    } else await this.#read();
    const everyMs = () => this.#pauseMs();
    this.#refresh = keepFresh(() => this.#read(), { everyMs, signal: this.#closed.signal });
    if (kept) this.#refresh();
    return this.#element;
  }

  #pauseMs() {
    if (!this.#view || !this.#isUnsettled()) return REREAD_MS.settled;
    const { order, shows } = this.#view;
    return shows.length > FEW_DATES && !mayHavePaid(order) ? REREAD_MS.manyDates : REREAD_MS.unsettled;
  }

  #isUnsettled() {
    const order = this.#view?.order;
    return order && (order.status === "pending" || mayHavePaid(order));
  }

  async #read() {
    const [path, { credential }] = [`/v1/orders/${this.id}`, this];
    try {
      if (this.#fixed && !this.#isUnsettled()) await readProfile();
      this.#fixed ??= await this.#readFixed();
      const [shop, link] = this.#fixed;
      await sendMailLanguage(this.id, credential);
      const order = await api("GET", path, { credential });
      const [shows, packages, payTo] = await Promise.all([
        readShows(order),
        readPackages(order),
        readPayTo(order, credential, this.#view?.payTo),
      ]);
      const pictures = this.#view?.pictures ?? {};
      this.#draw({ shop, profile, link, order, shows, packages, payTo, pictures, readAt: serverNow() });
      fill(this.#staleness);
    } catch (error) {
      if (isProblem(error, 401, 404)) return this.#close();
      if (!this.#view) throw error;
      const time = dateTime(this.#view.readAt, this.#view.shows[0].time_zone);
      fill(this.#staleness, say("order-offline", { time }));
    }
  }

  /** @returns {Promise<[View["shop"], View["link"]]>} */
  async #readFixed() {
    const opening = openShop();
    // What a dead link is offered depends on the shop, so that is waited for either way.
    const link = api("GET", `/v1/orders/${this.id}/link`, { credential: this.credential }).finally(() => opening);
    return Promise.all([opening, link]);
  }

  /** The link was wrong, or staff have replaced it and the tickets' codes with it. */
  #close() {
    this.#closed.abort();
    for (const token of [this.credential, this.#view?.link.token ?? ""]) forgetLink(this.id, token);
    fill(this.#element, message(say("link-dead"), say("link-dead.text"), lostOffer()));
  }

  /** @param {View} view */
  #draw(view) {
    const { order, shop } = view;
    const shows = mainShows(order, view.shows);
    const was = this.#view?.order;
    const moved = was && (was.status !== order.status || (was.balance_due > 0 && order.balance_due === 0));
    const before = this.#view?.shows ?? [];
    const changes = shows.flatMap((now) => {
      const news = dateChange(before.find(({ id }) => id === now.id) ?? now, now);
      const time = dateTime(now.starts_at, now.time_zone);
      return news.length > 0 && view.shows.length > 1 ? say("date-changed-of", { title: now.title, time }) : news;
    });
    if (changes.length > 0) fill(this.#changes, changes.join(" "));
    this.#view = view;
    const tags = [order, view.profile, ...view.shows, ...view.packages].map(({ etag }) => etag);
    const state = [...tags, view.shows.filter(isPast).length].join();
    // Only news is kept, or a tab left open would undo "Forget my orders" in another.
    if (state === this.#drawn) return;
    this.#drawn = state;
    const isKept = keep(view);
    const [title, ...text] = headline(order, shows, shop);
    const heading = h("h1", { tabindex: -1 }, title);
    const titles = titlesOf(view, shows);
    setWholeTitle(dotted(title, ...titles));
    const payment = this.#payment.draw({ ...view, shows });
    fill(
      this.#element,
      this.#staleness,
      this.#changes,
      h(
        "header",
        { class: "stack no-print" },
        h("p", { class: "eyebrow" }, say("order-reference", { reference: order.reference })),
        heading,
        shows.length > 1 && h("p", {}, h("strong", {}, dotted(...titles)), h("br"), dateSpan(shows)),
        h("p", { class: "muted" }, text.join(" ")),
      ),
      owedNotice(order),
      notRenewedNotice(order),
      lostDatesNotice(view),
      wayOnward(view, shows),
      order.status === "paid" && payment,
      tickets(view, (ticket) => this.#picture(view, ticket)),
      receipt(view),
      invoiceList(view, isKept),
      smallPrint(view.profile),
      order.status === "pending" && payment,
      this.#consent.draw(view),
      mailLanguageLine(view, () => this.#refresh()),
      order.status !== "pending" && isKept && forgetOffer(),
    );
    if (moved || changes.length > 0) heading.focus();
  }

  /** @type {(view: View, ticket: import("../lib/types.js").Ticket) => Promise<string>} */
  async #picture({ pictures, order }, { id, code }) {
    const known = pictures[code ?? ""];
    if (known) return known;
    const png = await blob(`/v1/orders/${order.id}/tickets/${id}/qr.png`, { credential: this.credential });
    const address = `data:image/png;base64,${btoa(String.fromCharCode(...new Uint8Array(await png.arrayBuffer())))}`;
    pictures[code ?? ""] = address;
    const hasAll = order.tickets.every((ticket) => ticket.status !== "valid" || pictures[ticket.code ?? ""]);
    if (hasAll && this.#view) keep(this.#view);
    return address;
  }
}
