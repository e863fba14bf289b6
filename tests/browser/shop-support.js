// A buyer's steps.

export const ADA = { name: "Ada Buyer", email: "ada@example.org" };

export const button = (page, name) => page.getByRole("button", { name }).locator("visible=true").first();
export const heading = (page, name) => page.getByRole("heading", { name }).first().waitFor();
export const basket = (page) => page.getByRole("region", { name: "Your tickets" });
export const reserved = (page) => page.getByRole("list", { name: "Reserved" }).locator("strong");

/** A show's page, once its live availability has arrived. */
export async function openShow(site, t, show, options) {
  const page = await site.open(t, `/?show=${show.id}`, options);
  await page
    .getByText(/seats? available|\d left/)
    .first()
    .waitFor();
  return page;
}

/** Picks these seats of the front row, counted from 1. */
export async function pick(page, ...numbers) {
  await page.getByRole("application", { name: "Seat map" }).focus();
  for (const number of numbers) {
    for (const key of ["Home", ...Array(number - 1).fill("ArrowRight"), "Enter"])
      await page.keyboard.press(key);
  }
}

export async function reserve(page, ...numbers) {
  await pick(page, ...numbers);
  await button(page, /^Reserve/).click();
  await page.getByText("Reserved for you").waitFor();
}

export async function enterDetails(page, { name, email } = ADA) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Email").fill(email);
}

export async function checkOut(page, buyer) {
  await enterDetails(page, buyer);
  await button(page, "Continue to payment").click();
  await heading(page, "Check and pay");
}

export async function pay(page) {
  await button(page, /^Pay /).click();
  await heading(page, "You’re booked");
}

export async function ordersOf(site, show) {
  return (await site.api("GET", `/v1/orders?show_id=${show.id}`)).items;
}

export async function seatIds(site, show, status) {
  return (await site.api("GET", `/v1/shows/${show.id}/seats?status=${status}`)).items.map((seat) => seat.id);
}

/** An unpaid order made as a buyer makes it, without a staff key, so that its tickets have the show's fee. */
export async function orderOnline(site, show, seatIds, changes = {}) {
  const { id, token } = await site.api("POST", "/v1/carts", { show_id: show.id }, { credential: null });
  const asBuyer = { credential: token, ifMatch: "*" };
  await site.api("POST", `/v1/carts/${id}/holds`, { seat_ids: seatIds }, { credential: token });
  await site.api("PATCH", `/v1/carts/${id}`, changes, asBuyer);
  return site.api("POST", `/v1/carts/${id}/checkout`, { buyer: ADA }, asBuyer);
}

/** What staff do to an order, such as "payments" or "refunds". */
export const atTheDesk = (site, order, action, body) => site.api("POST", `/v1/orders/${order.id}/${action}`, body);

/** Three types of ticket. The first is the default, and the others cost €15 and €25 more. */
export const RISING_PRICES = Object.entries({ Child: 1000, Adult: 2500, Patron: 3500 }).map(
  ([ticket_type, amount]) => ({ category: "Standard", ticket_type, amount }),
);

export const changeType = (site, order, ticket_type) =>
  atTheDesk(site, order, "exchanges", { ticket_id: order.tickets[0].id, reprice: true, ticket_type });

/** As when the buyer comes back to the tab. */
export const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

export async function openLink(site, t, order, options) {
  return site.open(t, (await site.api("GET", `/v1/orders/${order.id}/link`)).url, options);
}

export async function typeCode(page, code) {
  await page.getByText("Have a promo code?").click();
  await page.getByLabel("Promo code").fill(code);
}

export async function applyCode(page, code) {
  await typeCode(page, code);
  await button(page, "Apply").click();
  await page.getByText(`Code ${code}`).waitFor();
}

/** As a browser does that is set to block cookies. */
export async function blockStorage(page) {
  await page.context().addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  await page.reload();
}
