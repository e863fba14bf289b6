"""Makes the show, cart, order or webhook that an operation needs, by playing the description's walkthrough."""

import json
import re
import uuid

import requests

PLACEHOLDER = re.compile(r"{{(\w+)}}")


class Stage:
    def __init__(self, description, url, admin_key):
        self.url = url
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {admin_key}"
        self.operations = {
            operation["operationId"]: {**operation, "method": method, "path": path}
            for path, methods in description["paths"].items()
            for method, operation in methods.items()
        }
        self.chapters = [
            # The last show in the list may be one that the fuzzer has spoilt.
            [self.operations[name] for name in chapter["operations"] if name != "list_shows"]
            for chapter in description["x-walkthrough"]
        ]

    def call(self, method, path, **parts):
        answer = self.session.request(method, self.url + path, **parts)
        assert answer.ok, f"{method} {path}: {answer.text}"
        return answer

    def clear(self):
        # The server may be closing a connection that has been idle since the last scene.
        self.session.close()
        # There can be only twenty webhooks.
        for webhook in self.call("get", "/v1/webhooks").json()["items"]:
            self.call("delete", f"/v1/webhooks/{webhook['id']}", headers={"If-Match": "*"})


class Scene:
    """New things, in the state in which the walkthrough has them just before an operation."""

    def __init__(self, stage, operation):
        self.stage, self.memory, self.promo_code = stage, {}, uuid.uuid4().hex[:12]
        stage.clear()
        chapter = next((chapter for chapter in stage.chapters if operation in chapter), [operation])
        self.play(chapter[: chapter.index(operation)])
        self.examples = self.examples_of(operation)

    def play(self, steps):
        for step in steps:
            if step["method"] == "get" and "x-remember" not in step:
                continue
            given = self.examples_of(step)
            path = step["path"].format(**given["path"])
            # Python would spell it `True`.
            query = {name: "true" if value is True else value for name, value in given["query"].items()}
            answer = self.stage.call(step["method"], path, params=query, headers=given["header"], json=given["body"])
            for name, pointer in step.get("x-remember", {}).items():
                value = answer.json()
                for member in pointer.split("."):
                    value = value[int(member) if isinstance(value, list) else member]
                self.memory[name] = value

    def examples_of(self, operation):
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
        examples = {"path": {}, "query": {}, "header": {}, "body": body}
        for parameter in operation["parameters"]:
            if "example" in parameter:
                examples[parameter["in"]][parameter["name"]] = parameter["example"]
        # No two promo codes may be alike.
        text = json.dumps(examples).replace("FRIENDS", self.promo_code)
        return json.loads(PLACEHOLDER.sub(lambda match: json.dumps(self.recall(match[1]))[1:-1], text))

    def recall(self, name):
        if name not in self.memory:
            # The first chapter makes no show of its own.
            chapters = self.stage.chapters[1:]
            self.play(next(steps for steps in chapters if any(name in step.get("x-remember", ()) for step in steps)))
        return self.memory[name]
