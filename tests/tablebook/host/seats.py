"""Speak to a Host on 127.0.0.1 as a seat's page does, without a browser."""

import json
import re
from html import unescape
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

PATIENCE = 30


def fetch(url, **headers):
    """The status, the body and the headers."""
    try:
        response = build_opener(ProxyHandler({})).open(
            Request(url, headers=headers), None, PATIENCE
        )
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.read().decode(), response.headers


class Seat:
    def __init__(self, link, origin=None, query=""):
        origin = origin or link.partition("/seat/")[0]
        self.socket = connect(f"ws{link[4:]}/line?{query}", origin=origin, proxy=None).__enter__()
        self.parts, self.traffic = {}, []
        self._read()

    def _read(self):
        self.traffic.append(self.socket.recv(PATIENCE))
        news = json.loads(self.traffic[-1])
        self.parts |= news
        return news

    def send(self, do, **more):
        self.socket.send(json.dumps({"do": do, **more}))
        return self.reply()

    def reply(self):
        while "done" not in (news := self._read()):
            pass
        return news["done"]

    def catch_up(self):
        """The second reply comes after all that the first could have overtaken."""
        for _ in range(2):
            self.send("shape", on=True)
        return self

    def until(self, condition):
        while not condition(self):
            self._read()
        return self

    def choose(self, *choices):
        for choice in choices:
            self.until(lambda seat, choice=choice: choice in seat.choices)
            self.send("choose", text=choice, ticket=self.parts["ticket"])

    @property
    def choices(self):
        return [unescape(c) for c in re.findall('data-choice="([^"]*)"', self.parts["choices"])]

    def text(self, part):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.parts[part])).split())


def without_tickets(traffic):
    return [re.sub('[0-9a-f]{32}|"game": "[^"]*"', "random", message) for message in traffic]
