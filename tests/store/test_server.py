"""What is particular to a campaign on PostgreSQL."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from hexcrawl import Campaign, HexcrawlError
from hexcrawl.store.opening import connect
from tests.store.sample import begin


def everything_said(hexcrawl, lines, *words):
    return "".join(
        text for line in lines for json in ([], ["--json"]) for text in hexcrawl.attempt(line, *words, *json)[1:]
    )


def test_the_password_is_in_no_output_and_no_history(hexcrawl, new_database, monkeypatch):
    address, other = new_database(), new_database()
    password = urlsplit(address).password or pytest.skip("this server asks for no password")
    lines = ["status", "new --blank 3x3", "new", "member add Ana", "roll d6", "check", "history", "history --script"]
    lines += ["journal", "export copy", f"backup {other}", f"restore {other}", f"export {other}", f"dya {other}"]
    said = everything_said(hexcrawl, lines, "-c", address)
    assert ":***@" in said
    assert password not in said + Path("copy").read_text("utf-8")


@pytest.mark.parametrize("password", ["wrong-sesame", "open@sesame", "open/sesame", "open%sesame", "open sesame"])
def test_a_wrong_or_unescaped_password_is_not_echoed(hexcrawl, new_database, password):
    parts = urlsplit(new_database())
    address = f"postgresql://nobody:{password}@{parts.netloc.rpartition('@')[2]}{parts.path}"
    assert hexcrawl.refused("status -c", address)["code"] in ("no-server", "bad-address")
    assert "sesame" not in everything_said(hexcrawl, ["status", "new"], "-c", address)


def test_the_usual_spellings_of_the_address_work(hexcrawl, new_database):
    address = new_database()
    hexcrawl("new --blank 3x3 -c", address)
    for scheme in ("postgres", "postgresql+psycopg", "PostgreSQL"):
        assert hexcrawl.json("status -c", f"{scheme}://{address.split('://')[1]}")["day"] == 1


def test_another_kind_of_address_is_refused(hexcrawl):
    assert "not mysql://" in hexcrawl.refused("new -c mysql://gm:sesame@nowhere.invalid/game")["message"]


def test_without_the_extra_it_says_what_to_install(hexcrawl, monkeypatch):
    monkeypatch.delitem(sys.modules, "hexcrawl.store.server", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "'.[postgres]'" in hexcrawl.refused("status -c postgresql://nowhere.invalid/game")["message"]


def test_an_open_campaign_outlives_a_dropped_connection(hexcrawl, new_database, monkeypatch):
    monkeypatch.setenv("HEXCRAWL_CAMPAIGN", address := new_database())
    begin(hexcrawl)
    with Campaign.open(address) as campaign:
        other = connect(address)
        other.for_sqlalchemy().exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        other.close()
        with pytest.raises(HexcrawlError, match="lost its connection"):
            campaign.day()
        assert campaign.day().status.day == 5
