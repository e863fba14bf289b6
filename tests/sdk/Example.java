// Edit a show, hold seats, pay and follow the feed, through a client made by openapi-generator.
// Usage: java -ea Example URL ADMIN_KEY, against `boxoffice serve --demo`.

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Example {
  static String url;

  public static void main(String[] args) throws Exception {
    url = args[0];
    var admin = client(args[1]);
    var show = new ShowsApi(client(null)).listShows(null, null, null, null, null).getItems().get(2);
    edit(admin, show);
    var payment = buy(show);
    var viewerKey = new StaffApi(admin).createKey(new NewKey().name("CRM").role(Role.VIEWER)).getKey();
    findInFeed(client(viewerKey), payment);
  }

  static ApiClient client(String token) {
    var client = new ApiClient();
    client.updateBaseUri(url);
    return token == null ? client : client.setRequestInterceptor(it -> it.header("Authorization", "Bearer " + token));
  }

  static void edit(ApiClient admin, Show show) throws Exception {
    var shows = new ShowsApi(admin);
    var notes = new ShowPatch().metadata(Map.of("crm", "42", "draft", "yes"));
    shows.editShow(show.getId(), show.getEtag(), notes, null, null);

    // A second edit with that tag gets a 412, and the show as it now is.
    var ours = new ShowPatch().title("The Magic Flute, revived");
    Show edited;
    try {
      shows.editShow(show.getId(), show.getEtag(), ours, null, null);
      throw new AssertionError("a stale tag was taken");
    } catch (ApiException stale) {
      assert stale.getCode() == 412 : stale;
      var current = admin.getObjectMapper().readValue(stale.getResponseBody(), Problem.class).getCurrent();
      edited = shows.editShow(show.getId(), (String) current.get("etag"), ours, null, null);
    }

    // An edit leaves alone what it does not name, and null removes one entry.
    assert edited.getTitle().equals(ours.getTitle()) && edited.getPrices().equals(show.getPrices()) : edited;
    var removal = new ShowPatch().metadata(Collections.singletonMap("draft", null));
    edited = shows.editShow(show.getId(), edited.getEtag(), removal, null, null);
    assert edited.getMetadata().equals(Map.of("crm", "42")) : edited;
  }

  static Payment buy(Show show) throws ApiException {
    var anyone = new CartsApi(client(null));
    var rival = anyone.createCart(new NewCart().showId(show.getId()));
    new CartsApi(client(rival.getToken())).holdSeats(rival.getId(), new HoldSeats().seatIds(List.of(7L)), null);

    // The rival has one of our seats: a 207 says which, and offers another.
    var cart = anyone.createCart(new NewCart().showId(show.getId()));
    var buyer = client(cart.getToken());
    var carts = new CartsApi(buyer);
    var partly = carts.holdSeatsWithHttpInfo(cart.getId(), new HoldSeats().seatIds(List.of(7L, 8L)), null);
    assert partly.getStatusCode() == 207 && partly.getData().getHeld().equals(List.of(8L));
    var held = carts.holdSeats(cart.getId(), new HoldSeats().seatIds(partly.getData().getAlternatives()), null);

    var details = new Checkout().buyer(new Buyer().email("ada@example.org"));
    var order = new OrdersApi(buyer).checkOut(cart.getId(), newKey(), held.getCart().getEtag(), details);

    // The same key again is the same payment again.
    var payments = new PaymentsApi(buyer);
    var key = newKey();
    var card = new NewPayment().method(PaymentMethod.TEST);
    var first = payments.payOrder(order.getId(), key, card);
    var again = payments.payOrderWithHttpInfo(order.getId(), key, card);
    assert again.getData().getId().equals(first.getId());
    assert again.getHeaders().get("Idempotent-Replayed").equals(List.of("true"));
    System.out.println("Java paid for " + order.getTickets().stream().map(Ticket::getLabel).toList());
    return first;
  }

  // In small pages. A real reader stores `after` with what it has done.
  static void findInFeed(ApiClient viewer, Payment payment) throws ApiException {
    var feed = new EventsApi(viewer);
    String after = null;
    int pages = 0, found = 0;
    for (List<Event> events; !(events = feed.listEvents(after, null, null, 3L, null).getItems()).isEmpty(); pages++) {
      for (var event : events) {
        var isOurs = payment.getId().equals(event.getDetails().getPaymentId());
        if (isOurs && event.getType().equals("payment.succeeded")) found++;
        after = event.getId();
      }
    }
    assert pages > 1 && found == 1 : found;
    System.out.println("Java found its payment in " + pages + " pages of events");
  }

  static String newKey() {
    return UUID.randomUUID().toString();
  }
}
