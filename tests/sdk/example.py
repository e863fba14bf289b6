"""Edit a show, hold seats and pay, through a client made by openapi-python-client.

Usage: example.py URL ADMIN_KEY, against `boxoffice serve --demo`.
"""

import sys
import uuid

from boxoffice_client import AuthenticatedClient, Client
from boxoffice_client.api.carts import create_cart, hold_seats
from boxoffice_client.api.orders import check_out
from boxoffice_client.api.payments import pay_order
from boxoffice_client.api.shows import edit_show, list_shows
from boxoffice_client.models import Buyer, Checkout, HoldSeats, NewCart, NewPayment, PaymentMethod, ShowPatch

url, admin_key = sys.argv[1:]
admin = AuthenticatedClient(url, token=admin_key)
show = list_shows.sync(client=Client(url)).items[0]

# Two edits with one tag: the second gets a 412, and the show as it now is.
edit_show.sync(show.id, client=admin, if_match=show.etag, body=ShowPatch(hold_seconds=1200))
ours = ShowPatch(description="With a new cast.")
stale = edit_show.sync(show.id, client=admin, if_match=show.etag, body=ours)
assert stale.code == "precondition_failed"
edited = edit_show.sync(show.id, client=admin, if_match=stale.current["etag"], body=ours)
assert (edited.description, edited.hold_seconds, edited.prices) == (ours.description, 1200, show.prices)


def open_cart():
    cart = create_cart.sync(client=Client(url), body=NewCart(show_id=show.id))
    return cart.id, AuthenticatedClient(url, token=cart.token)


# A rival has one of our seats: a 207 says which, and offers another.
rival_cart, rival = open_cart()
hold_seats.sync(rival_cart, client=rival, body=HoldSeats(seat_ids=[7]))
cart, buyer = open_cart()
partly = hold_seats.sync_detailed(cart, client=buyer, body=HoldSeats(seat_ids=[7, 8]))
assert (partly.status_code, partly.parsed.held) == (207, [8])
held = hold_seats.sync(cart, client=buyer, body=HoldSeats(seat_ids=partly.parsed.alternatives))

details = Checkout(buyer=Buyer(email="ada@example.org"))
order = check_out.sync(cart, client=buyer, if_match=held.cart.etag, idempotency_key=str(uuid.uuid4()), body=details)

# The same key again is the same payment again.
key, card = str(uuid.uuid4()), NewPayment(method=PaymentMethod.TEST)
first, again = (pay_order.sync_detailed(order.id, client=buyer, idempotency_key=key, body=card) for _ in range(2))
assert again.parsed.id == first.parsed.id and again.headers["Idempotent-Replayed"] == "true"
print("Python paid for", [ticket.label for ticket in order.tickets])
