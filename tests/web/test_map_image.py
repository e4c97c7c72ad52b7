"""The GM's own image under the grid, and the players' share of it."""

from io import BytesIO
from math import sqrt
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from playwright.sync_api import expect

from tests.web.table import button, colour_at, open_tab, until, whole_map

SIDE = 40
HEXES = [(column, row) for column in range(1, 10) for row in range(1, 10)]
ALIGN = "--align 0101=60,69.28 --align 0909=540,623.54"


def centre(column, row):
    return 1.5 * SIDE * column, sqrt(3) * SIDE * (row + (column % 2 == 0) / 2)


def colour(column, row):
    return 20 * column, 20 * row, 200


@pytest.fixture(scope="module")
def scan():
    """Each pixel has the colour of the hex that it lies in, even just off the map."""
    x, y = np.meshgrid(np.arange(600), np.arange(720))
    near = np.array([(x // 60 + across, (y / 69.28).astype(int) + down) for across in (0, 1) for down in (-1, 0, 1)])
    middle_x, middle_y = centre(near[:, 0], near[:, 1])
    nearest = np.hypot(middle_x - x - 0.5, middle_y - y - 0.5).argmin(axis=0)
    hexes = np.take_along_axis(near, nearest[None, None], axis=0)[0].clip(0)
    image = Image.fromarray(np.dstack(np.broadcast_arrays(*colour(*hexes))).astype(np.uint8))
    about, saved = PngImagePlugin.PngInfo(), BytesIO()
    about.add_text("Comment", "SECRET")
    image.save(saved, "PNG", pnginfo=about)
    return saved.getvalue()


@pytest.fixture
def pictured(table, hexcrawl, scan):
    Path("scan.png").write_bytes(scan)
    hexcrawl(f"map image scan.png {ALIGN} --shared")
    return table


def colours_sent(table):
    """Of every pixel, transparent or not."""
    found = set()
    for part in table.view(table.players)["image"]["parts"]:
        data = table.client.get(table.players + part["url"]).content
        assert b"SECRET" not in data
        found |= {pixel[:3] for _, pixel in Image.open(BytesIO(data)).getcolors()}
    return found - {(0, 0, 0)}


def test_the_players_get_no_pixel_of_a_hex_that_they_do_not_know(pictured, hexcrawl):
    assert colours_sent(pictured) == {colour(5, 2)}
    hexcrawl("map reveal 0807 0907")
    assert colours_sent(pictured) == {colour(5, 2), colour(8, 7), colour(9, 7)}


def test_a_lost_party_gets_what_it_saw_and_not_what_lies_where_it_believes_it_is(pictured, hexcrawl):
    hexcrawl("day S --roll navigation=1 --roll drift=3")
    assert (hexcrawl.json("status")["hex"], hexcrawl.json("status --players")["hex"]) == ("0602", "0503")
    assert colours_sent(pictured) == {colour(5, 2), colour(6, 2)}


def test_what_is_taken_back_can_no_longer_be_had(pictured, hexcrawl):
    hexcrawl("map reveal 0101")
    old = pictured.view(pictured.players)["image"]["parts"][0]["url"]
    whole = pictured.view(pictured.gm)["image"]["parts"][0]["url"]
    hexcrawl("undo")
    assert [pictured.client.get(pictured.players + url).status_code for url in (old, whole)] == [404, 404]
    hexcrawl("map image --no-shared")
    assert pictured.view(pictured.players)["image"] is None
    hexcrawl("map image --remove")
    assert pictured.view(pictured.gm)["image"] is None


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("map image map.txt", "bad-image"),
        ("map image missing.png", "unreadable-file"),
        ("map image --align 0101=60,69", "bad-alignment"),
        ("map image --align 0101=540,623 --align 0909=60,69", "bad-alignment"),
        ("map image --align 0101=60,69 --align 0909=540,9000", "bad-alignment"),
        ("map image --align 0101=60,69 --align 0909=nan,600", "bad-alignment"),
    ],
)
def test_a_bad_image_or_alignment_changes_nothing(pictured, hexcrawl, line, code):
    before = hexcrawl.json("map image")
    assert hexcrawl.refused(line)["code"] == code
    assert hexcrawl.json("map image") == before


def test_a_new_image_is_not_shared_even_in_place_of_one_that_was(pictured, hexcrawl):
    hexcrawl(f"map image {ALIGN}")
    assert pictured.view(pictured.players)["image"]
    hexcrawl(f"map image scan.png {ALIGN}")
    assert pictured.view(pictured.players)["image"] is None
    hexcrawl("map image --remove")
    hexcrawl(f"map image scan.png {ALIGN}")
    assert pictured.view(pictured.players)["image"] is None


def test_aligning_by_clicking_two_hexes(table, visit, scan):
    gm, players = whole_map(visit(table.gm)), visit(table.players)
    open_tab(gm, "Paint")
    table.client.post(f"{table.gm}image?name=scan.png&grid=none", content=scan).raise_for_status()
    button(gm, "Align the grid").click()
    until(gm, lambda: gm.locator("#scan").evaluate("(image) => image.naturalWidth"))
    shrunk = gm.locator("#scan").bounding_box()["width"] / 600
    for at, number in (((1, 1), "0101"), ((9, 9), "0902")):
        x, y = centre(*at)
        gm.locator("#scan").click(position={"x": x * shrunk, "y": y * shrunk})
        gm.keyboard.type(number)
    gm.keyboard.press("Enter")
    expect(gm.locator("#misaligned")).to_contain_text("Check the two numbers")
    gm.get_by_label("Second hex").fill("0909")
    button(gm, "Align").click()
    expect(gm.locator("#aligning")).to_be_hidden()
    assert table.view(table.players)["image"] is None

    button(gm, "Align the grid").click()
    for which, number, at in (("First", "0101", (1, 1)), ("Second", "0909", (9, 9))):
        gm.get_by_label(f"{which} hex").fill(number)
        for axis, pixel in zip("xy", centre(*at), strict=True):
            gm.get_by_label(f"{which} {axis}").fill(str(round(pixel)))
    gm.get_by_label("Show the players this image").check()
    button(gm, "Align").click()

    until(players, lambda: tuple(colour_at(players, "0502")) == colour(5, 2))
    assert max(colour_at(players, "0503")) < 40
    table.act("paint", hexes=["0101:0909"], edit={"knowledge": "known"})
    open_tab(gm, "Day")
    until(gm, lambda: all(tuple(colour_at(gm, f"0{at[0]}0{at[1]}")) == colour(*at) for at in HEXES[::10]))


def test_a_road_shows_over_the_image_and_a_track_leaves_it_in_sight(pictured, visit, hexcrawl):
    hexcrawl.script("map path road 0502 0503 0504 0505\ntravel 0505 --no-stop --skip navigation,encounters,saves")
    hexcrawl("map reveal 0703")
    gm = whole_map(visit(pictured.gm))
    until(gm, lambda: colour_at(gm, "0703") == list(colour(7, 3)))
    assert colour_at(gm, "0503") != list(colour(5, 3))
    covered = "() => document.querySelector('.track path').isPointInStroke(new DOMPoint(750, 87 * 7))"
    assert not gm.evaluate(covered)
    assert gm.evaluate(covered.replace("750", "786"))
