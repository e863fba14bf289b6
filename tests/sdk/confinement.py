"""The server looks up and calls a webhook's `url`, so none but our receiver's may leave this program.

Schemathesis sends some requests past its own hooks. This sits below them all, where the bytes go out.
"""

import json

import receiver
from requests.adapters import HTTPAdapter

send = HTTPAdapter.send


def confined(value):
    if isinstance(value, list):
        return [confined(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {name: receiver.url if name == "url" and isinstance(it, str) else confined(it) for name, it in value.items()}


def send_confined(adapter, request, **options):
    if request.body and "webhooks" in request.path_url:
        try:
            request.body = json.dumps(confined(json.loads(request.body))).encode()
        except (ValueError, RecursionError):
            # The server might read what Python cannot, so other broken JSON stands in.
            request.body = b"{"
        request.prepare_content_length(request.body)
    return send(adapter, request, **options)


def install():
    HTTPAdapter.send = send_confined
