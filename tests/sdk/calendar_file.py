"""Reads an order's calendar file with Python's icalendar, before and after its show moves over a change of the clocks.

Usage: calendar_file.py URL ADMIN_KEY
"""

import sys
import uuid
from datetime import datetime
from zoneinfo import ZoneInfo

import requests
from icalendar import Calendar

url, admin_key = sys.argv[1:]
TITLE = "Größe; Maß, Zahl \\ und " + "老虎 " * 30 + "END:VEVENT"


def call(method, path, body=None):
    headers = {"Authorization": f"Bearer {admin_key}", "Idempotency-Key": str(uuid.uuid4())}
    headers |= {} if method == "put" else {"If-Match": "*"}
    answer = requests.request(method, f"{url}/v1/{path}", json=body, headers=headers)
    assert answer.ok, answer.text
    return answer


def entry():
    (event,) = Calendar.from_ical(call("get", f"orders/{order}/calendar.ics").content).walk("VEVENT")
    assert event["SUMMARY"] == TITLE and not event.errors
    return event


# Berlin's clocks go forward in the night before 30 March 2031.
fields = {"title": TITLE, "starts_at": "2031-03-29T19:30:00", "time_zone": "Europe/Berlin", "currency": "EUR"}
show = call("post", "shows", fields | {"prices": [{"category": "Standard", "amount": 0}]}).json()["id"]
call("put", f"shows/{show}/plan", {"seats": [{"row": "A", "number": "1"}]})
call("patch", f"shows/{show}", {"status": "on_sale"})
cart = call("post", "carts", {"show_id": show}).json()["id"]
call("post", f"carts/{cart}/holds", {"seat_ids": [1]})
order = call("post", f"carts/{cart}/checkout", {}).json()["id"]

before = entry()
call("patch", f"shows/{show}", {"starts_at": "2031-03-30T19:30:00"})
after = entry()
assert [before.start, after.start] == [datetime(2031, 3, day, 19, 30, tzinfo=ZoneInfo("Europe/Berlin")) for day in (29, 30)]
assert (after.start - before.start).total_seconds() == 23 * 3600
assert after["UID"] == before["UID"] and after["SEQUENCE"] > before["SEQUENCE"]
print("icalendar reads the calendar file")
