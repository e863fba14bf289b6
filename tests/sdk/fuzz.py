"""Runs Schemathesis with real ids, and fails unless it gets a 2xx from nine operations in ten.

Usage: fuzz.py DESCRIPTION URL ADMIN_KEY, against a server whose data may be ruined.
"""

import itertools
import json
import sys
import uuid
from pathlib import Path

import confinement
import schemathesis
from scenes import PLACEHOLDER, Scene, Stage
from schemathesis.cli import schemathesis as command
from schemathesis.core.parameters import ParameterLocation

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# Strings that a schema cannot describe well enough for a valid one to be drawn.
UNGUESSABLE = {"show_id", "ticket_id", "ticket_ids", "starts_at", "time_zone", "currency", "dates", "ticket_type"}
PICTURE = (Path(__file__).parents[2] / "src/demo/pictures/logo.png").read_bytes()

confinement.install()
description, url, admin_key = sys.argv[1:]
stage = Stage(json.loads(Path(description).read_text()), url, admin_key)
scenes, reached, turns = {}, set(), itertools.count()


def examples_for(operation, phase):
    is_webhook = operation["path"].startswith("/v1/webhooks")
    # A write may use its scene up, and a webhook lasts only until the next, so these get another in each phase.
    key = (operation["operationId"], phase if operation["method"] != "get" or is_webhook else None)
    if key not in scenes:
        scenes[key] = Scene(stage, operation).examples
    return scenes[key]


def substitute(drawn, examples, is_wanted):
    if isinstance(drawn, dict):
        for name, example in (examples or {}).items():
            if name in drawn and type(drawn[name]) is type(example) and is_wanted(name, drawn[name]):
                drawn[name] = example


def is_unguessable(name, value):
    return name in UNGUESSABLE or value == "FRIENDS" or PLACEHOLDER.search(str(value))


@schemathesis.hook
def before_call(context, case, kwargs):
    phase = case.meta.phase.name
    # The stateful phase takes its ids from answers. One case in five is left to meet the 404s and 412s.
    if phase == "stateful" or (phase != "examples" and next(turns) % 5 == 4):
        return
    examples = examples_for(stage.operations[case.operation.definition.raw["operationId"]], phase)
    broken = {place for place, part in case.meta.components.items() if part.mode.is_negative}
    if ParameterLocation.PATH not in broken:
        case.path_parameters.update(examples["path"])
    if ParameterLocation.HEADER not in broken:
        usable = {"If-Match": "*", "Idempotency-Key": str(uuid.uuid4())}
        case.headers.update({name: value for name, value in usable.items() if name in case.headers})
    if ParameterLocation.QUERY not in broken:
        case.query.pop("cursor", None)
    if ParameterLocation.BODY not in broken and str(case.media_type).startswith("image/"):
        case.body = PICTURE
    substitute(case.query, examples["query"], is_unguessable)
    substitute(case.body, examples["body"], is_unguessable)


@schemathesis.hook
def after_call(context, case, response):
    if 200 <= response.status_code < 300 and case.method.lower() == case.operation.method.lower():
        reached.add(case.operation.definition.raw["operationId"])


options = f"""--seed 1 --max-examples 20 --max-redirects 0 --generation-database none --checks {CHECKS}
    --exclude-operation-id stream_availability --suppress-health-check all"""
try:
    command(["run", description, "--url", url, "--header", f"Authorization: Bearer {admin_key}", *options.split()])
except SystemExit as ending:
    missed = sorted(stage.operations.keys() - reached)
    print(f"A 2xx from {len(reached)} of {len(stage.operations)} operations. Not from: {', '.join(missed)}")
    sys.exit(ending.code or ("That is fewer than nine in ten." if len(reached) * 10 < len(stage.operations) * 9 else 0))
