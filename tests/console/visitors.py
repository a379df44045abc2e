"""A user of the console, who can also call the API to set a scene or check one."""

import json
import re

import httpx

PATIENCE_MS = 60_000
"""Only keeps a broken test from hanging."""
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


class Visitor:
    def __init__(self, context, address, name):
        self.errors = []
        self.http = httpx.Client(base_url=f"{address}/v1", timeout=60, verify=False)
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        if name is not None:
            guest = self.post("/tokens")
            self.http.headers["Authorization"] = f"Bearer {guest['token']}"
            self.call("PUT", "/me/profile", name=name)
            context.add_init_script(
                f"localStorage.setItem('warlog.identity', {json.dumps(json.dumps(guest))})"
            )

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} at {message.location['url']}")

    def leave(self):
        self.page.context.close()
        self.http.close()

    def call(self, method, path, **body):
        response = self.http.request(method, path, json=body or None)
        assert response.is_success, response.text
        return response.json()

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, **body)

    def host(self, game_type, *players, **terms):
        """The path of a started game, in which bots have the seats after the players'."""
        terms.setdefault("seats", max(2, len(players)))
        terms.setdefault("bots", list(range(len(players) + 1, terms["seats"] + 1)))
        game = f"/games/{self.post('/games', game_type=game_type, seed='7', **terms)['game']}"
        for player in players:
            player.post(f"{game}/join")
        self.post(f"{game}/start")
        return game

    def open(self, path):
        self.page.goto(f"/#{path}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def confirm(self, verb):
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name=verb, exact=True).click()
        dialog.wait_for(state="detached")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def region(self, name):
        return self.page.locator(".stage").get_by_label(re.compile(f"^{_escaped(name)}: "))

    def pick(self, name):
        """By the keyboard, since the middle of an outline's box need not be inside it."""
        self.region(name).press("Enter")

    @property
    def headline(self):
        return self.page.locator(".table-top > header")


def _escaped(text):
    return re.sub(r"[^\w ]", lambda found: f"\\u{ord(found[0]):04x}", text)
