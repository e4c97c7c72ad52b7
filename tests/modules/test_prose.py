"""What modules say on the trail is prose like any other."""

import re
from pathlib import Path

import pytest

from hexcrawl.formats.prose.reading import MODULE_TEXTS, whole_prose
from hexcrawl.formats.prose.topics import MODULE_TOPICS
from hexcrawl.module_api import Event, Mention, Topic, Wording
from tests.modules.camp import HAUNTED, QUIET, haunt, set_out
from tests.modules.test_api import plug  # noqa: F401 (a fixture)


@pytest.fixture
def camp(hexcrawl):
    set_out(hexcrawl, "coc")
    hexcrawl.script("coc sheet Ana pow=60 con=50 siz=50\ncoc sheet Bo pow=60")
    haunt(hexcrawl, "0/1d4")
    hexcrawl(f"day S {QUIET}")
    return hexcrawl


def said(hexcrawl, line):
    return " ".join(beat["aloud"] for beat in hexcrawl.json(line)["beats"])


def own(hexcrawl, text):
    Path("own.txt").write_text(text, encoding="utf-8")
    hexcrawl("prose set own.txt")


def test_like_shocks_are_one_sentence_in_the_gms_words_and_the_card_has_the_loss(camp):
    own(camp, "extends jungle\nreplace shaken\n[words]\nand = e\n[shaken who=several]\n{who} {treme|tremem}.")
    card = " ".join(
        camp(
            f"day {HAUNTED} --roll check:Ana=90 --roll check:Bo=90 --roll loss:Ana=2 --roll loss:Bo=2 --players"
        ).split()
    )
    assert card.count("Ana e Bo tremem.") == 1
    assert "Sanity Ana loses 2 SAN, leaving 58. Bo loses 2 SAN, leaving 58." in card
    assert "SAN" not in camp("journal --players")
    assert "2 SAN lost today" in " ".join(camp("status --players").split())


def test_a_modules_topic_can_be_replaced_and_outlasts_the_module(camp):
    camp("coc damage Ana 6 --roll con=1")
    own(camp, "extends jungle\nreplace coc.wound\n[coc.wound state=same]\n{who} não melhora.")
    days = [said(camp, f"day {QUIET}") for _ in range(6)] + [said(camp, f"day {QUIET} --roll recovery=99")]
    assert ["Ana não melhora." in day for day in days] == [False] * 6 + [True]
    camp.script(f"module disable coc\nday {QUIET}")


def test_daily_healing_is_told_once(camp):
    camp("coc damage Ana 4")
    own(camp, "extends jungle\nreplace healing\n[healing]\n{who} mends.\n{who} mends more.")
    assert [said(camp, f"day {QUIET}").count("Ana mends") for _ in range(4)] == [1, 0, 0, 0]


def test_the_journal_tells_a_hazards_wound_without_its_dice(camp):
    camp.script(f"encounter force pit\nday {QUIET}")
    camp("encounter hazard 1 --who Ana --damage 5")
    afterwards = camp.json("journal --players")["days"][-1]["afterwards"]
    # Half of her 10 hit points is a major wound, for which she rolls CON.
    assert "Ana is badly hurt." in afterwards and not re.search(r"\d", afterwards)


def test_a_modules_topics_are_listed_shown_and_checked(hexcrawl):
    topics = {it["topic"]: it for it in hexcrawl.json("prose topics")["topics"]}
    assert topics["coc.wound"]["conditions"] == {"state": ["better", "same"]}
    Path("copy.txt").write_text(hexcrawl.json("prose show coc")["text"], encoding="utf-8")
    assert hexcrawl.json("prose check copy.txt")["lines"]
    for heading, reason in (("coc.wund", "Did you mean coc.wound?"), ("coc.wound state=worse", "no state 'worse'")):
        Path("bad.txt").write_text(f"extends plain\n[{heading}]\nOw.")
        assert reason in hexcrawl.refused("prose check bad.txt")["message"]


class Drums(Event, tag="probe.drums"):
    what: str


@pytest.fixture(autouse=True)
def forget_the_probe():
    yield
    MODULE_TOPICS.pop("probe.drums", None)
    MODULE_TEXTS.pop("probe", None)
    whole_prose.cache_clear()


def drumming(topic="probe.drums", lines="[probe.drums]\nYou hear {sound}.\nThere is {sound} again."):
    Path("probe.txt").write_text(f"extends nothing\n{lines}")
    wording = Wording(Drums, "Probe", str, ["what"], told=lambda seen: [Mention(topic, blanks={"sound": seen["what"]})])
    return {
        "dawn": lambda self, turn, today: turn.emit(Drums("a drum")),
        "events": [wording],
        "topics": {"probe.drums": Topic("for drums", "sound", colour=True)},
        "prose": Path("probe.txt"),
    }


def test_anyones_module_has_the_memory_too(camp, plug):  # noqa: F811
    plug(**drumming())
    camp("module enable probe")
    assert [said(camp, f"day {QUIET}").count("a drum") for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("slip", "reason"),
    [({"topic": "probe.bells"}, "no topic 'probe.bells'"), ({"lines": "[dusk]\nBoom."}, "the module's own topics")],
)
def test_a_slip_in_its_prose_names_the_module(camp, plug, slip, reason):  # noqa: F811
    plug()
    camp("module enable probe")
    plug(**drumming(**slip))
    message = camp.refused("day")["message"]
    assert "The probe module failed" in message and reason in message
