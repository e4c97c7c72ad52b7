"""A small campaign, its server on a thread, and the ways in which a test uses a page."""

import os
import threading
from functools import partial

import httpx

from hexcrawl.web.access import Tokens
from hexcrawl.web.addresses import Addresses
from hexcrawl.web.screen import Screen
from hexcrawl.web.server import Server, application, listen

# Loading the authorities' certificates is most of what a client costs, and these speak plain HTTP.
client = partial(httpx.Client, trust_env=False, timeout=60, verify=False)

QUIET = "--skip encounters,saves"


def jungle(*keyed):
    """Nine hexes by nine with the hub in 0502. A keyed line takes the place of that hex's plain one."""
    lines = {f"{column:02}{row:02}": f"{column:02}{row:02} jungle" for column in range(1, 10) for row in range(1, 10)}
    lines |= {line[:4]: line for line in ('0502 coast hub "Landing"', *keyed)}
    return "\n".join(lines.values())


def outfit(hexcrawl):
    hexcrawl.prepare(f"""
        member add Ana --gold 200 --str 18 --gear 10
        member add Bo --gold 200 --str 18 --gear 10
        buy ration 20
        buy water 30
        buy salve 20
        orders {QUIET}
    """)


class Table:
    """`sent` is every header and body that has gone to a players' address."""

    def __init__(self, location=None, tokens=None, port=0, kept=None):
        location = location or os.environ.get("HEXCRAWL_CAMPAIGN") or os.path.abspath("campaign.hexcrawl")  # noqa: PTH100
        self.screen = Screen(location, tokens or Tokens(), kept=kept)
        self.listener = listen(port, shared=False)
        self.addresses = Addresses(self.screen.tokens, self.listener.getsockname()[1])
        self.gm, self.players = self.addresses.gm, self.addresses.players("main")
        self.phones = self.addresses.phones("main")
        self.origin = f"http://127.0.0.1:{self.addresses.port}"
        self.client = client(headers={"Origin": self.origin})
        self.sent = []
        app = application(self.screen, self.addresses)

        async def recorded(scope, receive, send):
            async def record(message):
                if scope["path"].startswith(("/players/", "/phones/")):
                    headers = b"".join(b"%s: %s\n" % header for header in message.get("headers", ()))
                    self.sent.append((scope["path"], headers + message.get("body", b"")))
                await send(message)

            await app(scope, receive, record)

        self.server = Server(self.screen, recorded)
        self.thread = threading.Thread(target=self.server.serve_on, args=[self.listener], daemon=True)
        self.thread.start()

    def close(self):
        self.screen.closing = self.server.should_exit = True
        self.thread.join()
        self.client.close()
        self.listener.close()
        self.screen.close()

    def view(self, address):
        return self.client.get(f"{address}view").raise_for_status().json()

    def rule(self, **ruling):
        return self.client.post(f"{self.gm}tray", json=ruling).raise_for_status()

    def tray(self):
        return self.client.get(f"{self.gm}tray").raise_for_status().json()

    def command(self, line):
        return self.client.post(f"{self.gm}command", json={"line": line})

    def act(self, action, party="main", **fields):
        return self.client.post(f"{self.gm}act", params={"party": party}, json={"action": action, **fields})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def whole_map(page):
    button(page, "Whole map").click()
    pixel_of(page, "0101")
    until(page, lambda: "scale(1)" in page.locator(".sheet").get_attribute("style"))
    return page


def boxes(page, selector):
    """Found and measured at once, since the map replaces its shapes whenever it is drawn."""
    return page.evaluate(
        "(it) => [...document.querySelectorAll(it)].map((each) => each.getBoundingClientRect().toJSON())", selector
    )


def pin(page, name="party"):
    return page.locator(f".pin.{name}")


def pixel_of(page, hex_):
    """Where a hex of a flat-even map is on the screen, once the map has come to rest."""
    column, row = int(hex_[:2]), int(hex_[2:])
    centre = {"x": 150 * column, "y": 87 * (2 * row + (column % 2 == 0))}
    return page.evaluate(
        """async ({x, y}) => {
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".sheet > svg").getScreenCTM());
            return [point.x, point.y];
        }""",
        centre,
    )


def colour_at(page, hex_, below=60):
    """The colour of the land a little below a hex's glyph. Its lower edge is 87 below."""
    return page.evaluate(
        """([x, y, below]) => {
            const canvas = document.querySelector("canvas");
            const box = canvas.getBoundingClientRect();
            const down = below * document.querySelector(".sheet > svg").getScreenCTM().d;
            const at = [(x - box.left) / box.width * canvas.width, (y + down - box.top) / box.height * canvas.height];
            return [...canvas.getContext("2d").getImageData(...at, 1, 1).data].slice(0, 3);
        }""",
        [*pixel_of(page, hex_), below],
    )


def drag(page, *hexes):
    first, *rest = [pixel_of(page, hex_) for hex_ in hexes]
    page.mouse.move(*first)
    page.mouse.down()
    for pixel in rest:
        page.mouse.move(*pixel)
    page.mouse.up()


def until(page, check):
    """For what is not in the document, such as the canvas or the campaign."""
    for _ in range(1200):
        if check():
            return
        page.wait_for_timeout(25)
    raise AssertionError("It never came to pass.")


class Phone:
    """A device at the phones' address, with cookies of its own."""

    def __init__(self, table):
        self.table = table
        self.client = client()

    def do(self, deed, **fields):
        address, origin = f"{self.table.phones}seat", {"Origin": self.table.origin}
        return self.client.post(address, json={"do": deed, **fields}, headers=origin)

    def seat(self):
        return self.client.get(f"{self.table.phones}seat").raise_for_status().json()

    def claim(self, name):
        (member,) = (each["id"] for each in self.seat()["characters"] if each["name"] == name)
        return self.do("claim", member=member)
