// One buyer's basket on one page: the cart, what it has places for, and the latest news. Views draw again on
// "change", and act through actions.js.

import { Problem } from "../lib/api.js";
import { say } from "../lib/messages.js";
import { CartClient } from "./cart.js";
import { lapseNews, offersPastTurn, vanishedNews } from "./lapse.js";
import { moves, priceChange, withWarnings } from "./news.js";
import { referenceTo } from "./offer.js";
import { refusalNews } from "./refusals.js";

/** @typedef {import("./news.js").News} News */
/** @typedef {import("./offer.js").Product} Product */

/** The seats are streamed. This is for prices and dates, which a hold also checks. */
export const REREAD_MS = 30_000;

export class Shopping extends EventTarget {
  /** @type {News | null} */
  news = null;
  /** @type {Product | null} What the page sells. */
  product = null;
  /** @type {Set<string>} The actions that are waiting or running. */
  busy = new Set();
  #queue = Promise.resolve();
  #refreshing = false;
  #isNewsOld = false;

  /** @param {import("./catalogue.js").Catalogue} catalogue */
  constructor(catalogue, cart = new CartClient()) {
    super();
    this.catalogue = catalogue;
    this.cart = cart;
  }

  /** The shows and packages as the buyer has been shown them. */
  get known() {
    const known = new Map(this.catalogue.products);
    return this.product ? known.set(this.product.id, this.product) : known;
  }

  /** The items that stop a checkout. */
  get cancelledItems() {
    return this.cart.items.filter((item) => this.catalogue.get(item.show_id).status === "cancelled");
  }

  /** @param {News | null} [news] */
  changed(news = this.news) {
    this.news = news;
    this.dispatchEvent(new Event("change"));
  }

  /** Reads the cart, and offers its places again if its time has just run out. */
  async readCart() {
    await this.#readItems();
    await this.#renewNews();
  }

  /** Reads the page's product and those of the basket. */
  async readProducts() {
    const { product, cart } = this;
    const own = product ? [referenceTo(product)] : [];
    await this.catalogue.read([...own, ...cart.mentionedItems], { again: true });
  }

  /** @param {Map<string, Product>} before Gives what a buyer who has seen these must be told. */
  changesSince(before) {
    const { product, known } = this;
    return [...moves(before, known, product), ...(product ? priceChange(before.get(product.id), product) : [])];
  }

  /** Catches up with other tabs, the clock and staff. Views are left alone unless something has changed. */
  refresh() {
    if (this.#refreshing) return this.#queue;
    this.#refreshing = true;
    return this.#enqueue(async () => {
      const state = () => [this.#tags(), ...[...this.known.values()].map(({ etag }) => etag)].join();
      const [before, { news }] = [state(), this];
      const lines = await this.#readAll();
      this.#refreshing = false;
      if (lines.length) this.news = withWarnings({ tone: "warn", lines: [], ...this.news, isAside: true }, lines);
      if (state() !== before || this.news !== news) this.changed();
    });
  }

  /**
   * Runs one request at a time, so that answers arrive in order. A second tap on a running action does nothing.
   * @param {string} name
   * @param {() => Promise<void>} work
   * @param {News["offer"]} [offer] A way to try again, should it fail.
   */
  act(name, work, offer) {
    if (this.busy.has(name)) return this.#queue;
    this.busy.add(name);
    this.changed();
    return this.#enqueue(async () => {
      const hadItems = this.cart.items.length > 0;
      await work().catch((error) => this.#recover(error, hadItems, offer));
      this.#isNewsOld &&= this.cart.lapsedItems.length > 0;
      // The answer may have brought another tab's show.
      await this.#nameItems().catch(() => {});
      this.busy.delete(name);
      this.changed();
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#queue = this.#queue.then(work);
    return this.#queue;
  }

  /**
   * The request may have worked although its answer was lost, or been refused because of what has
   * happened since the page last looked.
   * @type {(error: unknown, hadItems: boolean, offer: News["offer"]) => Promise<void>}
   */
  async #recover(error, hadItems, offer) {
    const isUnsure = error instanceof Problem && error.uncertain;
    const { cart } = this;
    const tags = this.#tags();
    const changes = await this.#readAll();
    // The news already says that the time has run out.
    if (hadItems && cart.lapsedItems.length > 0) return;
    /** @type {News} */
    let news = { offer, ...refusalNews(this, error) };
    if (isUnsure && this.#tags() !== tags) news = { tone: "bad", lines: [say("check-basket")], offer };
    if (hadItems && cart.order?.status === "paid") news = { tone: "bad", lines: [say("paid-meanwhile")], offer };
    this.news = withWarnings(news, changes);
  }

  /** As far as the network allows. */
  async #readAll() {
    const { known } = this;
    await Promise.allSettled([this.#readItems(), this.readProducts()]);
    await this.#renewNews().catch(() => {});
    return this.changesSince(known);
  }

  async #readItems() {
    const before = this.#tags();
    await this.cart.refresh();
    this.#isNewsOld ||= this.#tags() !== before;
  }

  async #renewNews() {
    await this.#nameItems();
    if (this.#isNewsOld || offersPastTurn(this)) this.news = await lapseNews(this);
    this.#isNewsOld = false;
    this.news = (await vanishedNews(this)) ?? this.news;
  }

  async #nameItems() {
    await this.catalogue.read(this.cart.mentionedItems);
    this.catalogue.rememberTitles(this.cart.mentionedItems);
  }

  #tags() {
    const { current, order } = this.cart;
    return [current?.id, current?.etag, order?.etag].join();
  }
}
