// The page of one entry of a waiting list, reached as /?waiting#<token> from a mail.

import { isProblem } from "../../lib/api.js";
import { announce, fill, h } from "../../lib/dom.js";
import { keepFresh } from "../../lib/fresh.js";
import { say } from "../../lib/messages.js";
import { basket } from "../basket.js";
import { waitingBasket } from "../basket-page.js";
import { explain, message, setTitle } from "../frame.js";
import { entryView, occasionOf } from "./views.js";
import { Waiter } from "./waiter.js";

const POLL_MS = 10_000;

export async function entryPage() {
  addEventListener("hashchange", () => location.reload());
  const token = location.hash.match(/^#([\w-]+\.[\w.-]+)/)?.[1] ?? "";
  const waiter = new Waiter(token);
  const [otherBasket] = await Promise.all([waitingBasket(), token && waiter.read()]);
  const title = h("h1", { tabindex: -1 });
  const [about, body] = [h("div"), h("div", { class: "stack" })];
  const refusal = h("p", { class: "error", role: "alert" });
  const [checkout, ways] = [h("div"), h("div", { class: "row" })];
  const heading = h("header", {}, h("p", { class: "eyebrow" }, say("list")), title);
  const element = h("div", { class: "stack entry" }, heading, about, body, checkout, refusal, ways);
  let [isBuying, hasLeft, isBusy] = [false, false, false];
  /** @type {ReturnType<typeof basket> | undefined} Built once there is a cart, whose email address it starts with. */
  let tickets;

  /** @type {(work: () => Promise<unknown>) => Promise<void>} Whatever the answer, the entry says what happened. */
  const act = async (work) => {
    if (isBusy) return;
    const before = waiter.status;
    isBusy = true;
    fill(refusal);
    const failure = await work().then(() => null, (error) => error);
    await readNow();
    isBusy = false;
    if (waiter.status === before) fill(refusal, failure && whyRefused(failure, waiter));
    else title.focus();
  };
  /** @type {import("./views.js").Actions} */
  const actions = {
    confirm: () => act(() => waiter.confirm()),
    leave: () =>
      confirm(say("list-entry.leave-confirm")) &&
      act(async () => {
        await waiter.leave();
        [hasLeft, waiter.entry] = [true, null];
        announce(say("list-left"));
      }),
    decline: () => confirm(say("list-offer.decline-confirm")) && act(() => waiter.cart.giveUp()),
    buy: () => {
      isBuying = true;
      draw();
      tickets?.focus();
    },
  };

  const draw = () => {
    const { entry, cart } = waiter;
    if (!entry && hasLeft) return renew(element, message(say("list-left"), say("list-left.text")));
    if (!entry) return renew(element, message(say("list-gone"), say("list-gone.text")));
    // Whoever has been to the checkout comes back here to change something.
    isBuying ||= entry.status === "taken";
    const view = entryView(waiter, entry, actions, isBuying);
    if (title.textContent !== view.title) {
      if (title.textContent && !isBusy) announce(view.title);
      fill(title, view.title);
      setTitle(view.title);
    }
    const isApart = view.canBuy && !otherBasket.hidden;
    renew(about, occasionOf(waiter, entry));
    renew(body, [view.body, isApart && h("p", { class: "hint" }, say("list-offer.apart"))].flat());
    renew(ways, view.ways);
    checkout.hidden = !(view.canBuy && isBuying && cart.items.length > 0);
    if (!checkout.hidden && !tickets) fill(checkout, (tickets = basket(waiter)).element);
  };
  const read = async () => {
    if (waiter.entry) await waiter.read().catch(() => {});
    draw();
  };
  const readNow = keepFresh(read, { everyMs: POLL_MS });
  waiter.addEventListener("change", draw);
  draw();
  return [otherBasket, element];
}

/** @type {(error: unknown, waiter: Waiter) => string} */
function whyRefused(error, { show }) {
  if (!isProblem(error, "buyer_limit")) return explain(error);
  return `${say("buyer-limit", { count: show.max_seats_per_buyer ?? 0 })} ${say("list-confirm.limit")}`;
}

/**
 * Leaves alone what has not changed, so that a reader keeps their place.
 * @type {(parent: HTMLElement, children: import("../../lib/dom.js").Child) => void}
 */
function renew(parent, children) {
  const next = h("div", { class: parent.className || null }, children);
  if (!next.isEqualNode(parent)) fill(parent, [...next.childNodes]);
}
