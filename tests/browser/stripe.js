// Stands in for Stripe's Checkout, whose page has a link back. The API tests have the thorough one.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { after } from "node:test";

export async function useStripe() {
  const stripe = {
    sessions: [],
    /** Calls are not answered until this settles, and then fail. */
    outage: null,
    /** Refunds fail for this reason. */
    refundFailure: null,
    /** The buyer pays on the newest page. No event tells the box office. */
    pay() {
      const session = stripe.sessions.at(-1);
      Object.assign(session, { status: "complete", payment_status: "paid", payment_intent: `pi_${session.id}` });
    },
  };
  const answer = (path, form) => {
    if (path.startsWith("/v1/refunds")) {
      const metadata = { boxoffice_id: form.get("metadata[boxoffice_id]") };
      const outcome = { status: stripe.refundFailure ? "failed" : "succeeded", failure_reason: stripe.refundFailure };
      const refund = { id: `re_${metadata.boxoffice_id}`, amount: Number(form.get("amount")), metadata, ...outcome };
      return form.has("amount") ? refund : { data: [], has_more: false };
    }
    if (form.has("success_url")) {
      const id = `cs_test_${stripe.sessions.length}`;
      const metadata = { boxoffice_id: form.get("metadata[boxoffice_id]") };
      const links = { url: `${url}/page/${id}`, success_url: form.get("success_url") };
      stripe.sessions.push({ id, status: "open", payment_status: "unpaid", metadata, ...links });
      return stripe.sessions.at(-1);
    }
    const session = stripe.sessions[path.match(/cs_test_(\d+)/)?.[1]];
    if (path.endsWith("/expire")) session.status = "expired";
    return session ?? { data: [], has_more: false };
  };
  const server = createServer(async (request, response) => {
    const form = new URLSearchParams(await text(request));
    if (stripe.outage) return stripe.outage.then(() => response.destroy());
    const found = answer(request.url, form);
    if (request.url.startsWith("/v1/")) return response.end(JSON.stringify(found));
    response.setHeader("Content-Type", "text/html").end(`<a href="${found.success_url}">Back to the shop</a>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  after(() => server.close().closeAllConnections());
  stripe.flags = ["--stripe-secret-key", "sk_test_1", "--stripe-webhook-secret", "whsec_1", "--stripe-api-url", url];
  return stripe;
}
