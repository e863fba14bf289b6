"""Keep another system in step: note its ids in metadata, and find a payment in the feed.

Usage: sync.py URL ADMIN_KEY, against `boxoffice serve --demo`. It goes on from example.py.
"""

from boxoffice_client import AuthenticatedClient
from boxoffice_client.api.events import list_events
from boxoffice_client.api.shows import edit_show
from boxoffice_client.api.staff import create_key
from boxoffice_client.models import MetadataPatch, NewKey, Role, ShowPatch
from boxoffice_client.types import UNSET
from example import admin, first, show, url


def edit(**members):
    return edit_show.sync(show.id, client=admin, if_match="*", body=ShowPatch(**members))


# An edit leaves alone what it does not name, and None removes one entry.
edit(metadata=MetadataPatch.from_dict({"crm": "42", "draft": "yes"}))
edit(metadata=MetadataPatch.from_dict({"draft": None}))
edited = edit(title="The Tempest, revived")
assert (edited.prices, edited.metadata.to_dict()) == (show.prices, {"crm": "42"})

# The feed, in small pages. A real reader stores `after` with what it has done.
viewer = AuthenticatedClient(url, token=create_key.sync(client=admin, body=NewKey(name="CRM", role=Role.VIEWER)).key)
after, pages, found = UNSET, 0, 0
while events := list_events.sync(client=viewer, after=after, limit=3).items:
    found += [event.details.payment_id for event in events if event.type_ == "payment.succeeded"].count(first.parsed.id)
    after, pages = events[-1].id, pages + 1
assert pages > 1 and found == 1
print("Python found its payment in", pages, "pages of events")
