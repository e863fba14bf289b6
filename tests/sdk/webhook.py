"""Verify deliveries with the `standardwebhooks` package, also while a secret is replaced.

Usage: webhook.py URL ADMIN_KEY, against `boxoffice serve --demo --webhook-network 127.0.0.1`.
"""

import sys

import receiver
from boxoffice_client import AuthenticatedClient
from boxoffice_client.api.events import create_webhook, delete_webhook, rotate_webhook_secret, test_webhook
from boxoffice_client.api.shows import edit_show, list_shows
from boxoffice_client.models import Event, EventType, NewWebhook, RotateSecret, ShowPatch
from standardwebhooks import Webhook, WebhookVerificationError

url, admin_key = sys.argv[1:]
admin = AuthenticatedClient(url, token=admin_key)


def receive(verified_by, rejected_by):
    body, headers = receiver.deliveries.get(timeout=30)
    for secret in rejected_by:
        try:
            Webhook(secret).verify(body, headers)
        except WebhookVerificationError:
            continue
        raise AssertionError("a wrong secret verifies")
    payloads = [Webhook(secret).verify(body, headers) for secret in verified_by]
    return Event.from_dict(payloads[0]["data"])


def rotate(overlap_seconds):
    return rotate_webhook_secret.sync(hook.id, client=admin, body=RotateSecret(overlap_seconds=overlap_seconds)).secret


hook = create_webhook.sync(client=admin, body=NewWebhook(url=receiver.url, types=[EventType.SHOW_UPDATED]))
show = list_shows.sync(client=admin).items[0]
edit_show.sync(show.id, client=admin, if_match=show.etag, body=ShowPatch(venue="The Barn"))
event = receive(verified_by=[hook.secret], rejected_by=["whsec_YSB3cm9uZyBzZWNyZXQ="])
assert (event.type_, event.show_ids, event.details.changes) == ("show.updated", [show.id], ["venue"])

# During an overlap both secrets verify.
second = rotate(overlap_seconds=3600)
test = test_webhook.sync(hook.id, client=admin)
event = receive(verified_by=[hook.secret, second], rejected_by=[])
assert (event.type_, event.id) == ("webhook.test", test.event_id)

# Without one, only the newest does.
third = rotate(overlap_seconds=0)
test_webhook.sync(hook.id, client=admin)
receive(verified_by=[third], rejected_by=[hook.secret, second])

assert delete_webhook.sync_detailed(hook.id, client=admin, if_match="*").status_code == 204
print("standardwebhooks verified an event and two tests")
