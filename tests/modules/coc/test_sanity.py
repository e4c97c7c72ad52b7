from fractions import Fraction

import pytest

from tests.modules.camp import HAUNTED, QUIET, haunt, only, sheet


def lose(keeper, name, loss, insight=100):
    keeper(f"coc san {name} {loss}/{loss} --roll check=80 --roll int={insight}")
    return sheet(keeper, "coc", name, "insanity")


@pytest.mark.parametrize(("rolls", "expected"), [("45", (True, 1)), ("46,3", (False, 3)), ("96", (False, 4))])
def test_success_failure_and_a_fumbles_maximum(keeper, rolls, expected):
    assert only(keeper, "coc.san", f"coc san Ana 1/1d4 --roll {rolls}", "success", "loss") == expected


@pytest.mark.parametrize(("loss", "insight", "insanity"), [(4, 1, None), (5, 70, "temporary"), (5, 71, None)])
def test_five_at_once_calls_for_int_and_success_is_madness(keeper, loss, insight, insanity):
    assert lose(keeper, "Ana", loss, insight) == insanity


@pytest.mark.parametrize(("name", "limit"), [("Ana", 9), ("Bo", 10)])
def test_a_fifth_of_the_san_held_at_dawn(keeper, name, limit):
    assert lose(keeper, name, limit - 1) is None
    assert lose(keeper, name, 1) == "indefinite"


def test_dawn_resets_the_baseline_and_sleep_restores_nothing(keeper):
    lose(keeper, "Ana", 8)
    keeper(f"day {QUIET}")
    assert sheet(keeper, "coc", "Ana", "san") == 37
    assert lose(keeper, "Ana", 7) is None
    assert lose(keeper, "Ana", 1) == "indefinite"


def test_both_insanities_can_come_at_once(keeper):
    assert only(keeper, "coc.san", "coc san Ana 0/9 --roll 80,10", "temporary", "indefinite") == (True, True)


def test_no_san_ends_play(keeper):
    assert lose(keeper, "Ana", 50) == "permanent"
    assert keeper.refused("coc check DEX --who Ana")["code"] == "permanently-insane"
    assert only(keeper, "coc.san", "coc san all 0/1", "who") == "Bo"


def test_an_award_stops_at_99_less_mythos(keeper):
    keeper.script("coc sheet Ana mythos=50\ncoc award Ana 10")
    assert sheet(keeper, "coc", "Ana", "san", "max_san") == (49, 49)


def test_a_bout_shows_until_it_ends(keeper):
    keeper("coc bout Ana flees --length '6 rounds'")
    assert "flees, for 6 rounds" in keeper("status")
    keeper("coc bout Ana --end")
    assert "flees" not in keeper("status")


def test_a_bare_san_needs_no_campaign(hexcrawl):
    assert only(hexcrawl, "coc.san", "coc san 60 0/1d6 --int 80 --roll 61,5,80", "san", "temporary") == (55, True)
    assert hexcrawl("coc san 60 0/1 --roll 61 --players") == "The witness loses 1 SAN.\n"


def test_the_odds_of_madness(keeper):
    # From SAN 45: 50 rolls fail and 5 fumble for the full 10. 9 or more is indefinite, and INT is 70.
    each, understands = Fraction(50, 1000), Fraction(7, 10)
    shock, lasting = 4 * each, 2 * each + Fraction(5, 100)
    assert {key: Fraction(p) for key, p in keeper.json("coc san Ana 0/1d10 --odds")["outcomes"].items()} == {
        "no_loss": Fraction(45, 100),
        "shaken": 4 * each + shock * (1 - understands),
        "temporary": shock * understands,
        "indefinite": lasting * (1 - understands),
        "both": lasting * understands,
        "permanent": 0,
    }


@pytest.mark.parametrize("loss", ["1d4", "0/1/2", "0/lots", "/", "0/-3"])
def test_a_loss_that_cannot_be_read(keeper, loss):
    assert "loss" in keeper.refused("coc san Ana", loss)["message"]


def test_an_expedition_through_a_horror_and_home(keeper):
    haunt(keeper, "1/1d6")
    keeper("coc check 'spot hidden' --who Ana --roll 20")
    at_dawn = keeper.json("status")
    dice = "--roll check:Ana=80 --roll loss=5 --roll int=30 --roll check:Bo=10"

    day = keeper.json(f"day S {HAUNTED} {dice}")
    losses = [(event["who"], event["loss"]) for event in day["events"] if event["kind"] == "coc.san"]
    minds = [member["sheets"]["coc"] for member in day["status"]["members"]]
    assert losses == [("Ana", 5), ("Bo", 1)]
    assert [(mind["san"], mind["insanity"]) for mind in minds] == [(40, "temporary"), (47, None)]

    keeper("undo")
    assert keeper.json("status") == at_dawn

    heard = " ".join(keeper(f"day S {HAUNTED} {dice} --players").split())
    assert "For a while Ana is out of all reason." in heard
    assert "Ana loses 5 SAN, leaving 40 (temporary insanity). Bo loses 1 SAN, leaving 47." in heard
    assert "ferryman" not in heard

    home = f"day N {QUIET} --roll develop=71 --roll gain=6"
    assert only(keeper, "coc.develop", home, "who", "skill", "value") == ("Ana", "Spot Hidden", 76)


def test_a_horror_spares_those_who_are_away(keeper):
    haunt(keeper, "1/1")
    keeper("member set Bo --status away")
    assert only(keeper, "coc.san", f"day S {HAUNTED}", "who") == "Ana"


def test_a_fast_return_runs_development_too(keeper):
    keeper.script(f"day S {QUIET}\ncoc sheet Ana tick=fighting")
    assert only(keeper, "coc.develop", "return --roll develop=99 --roll gain=3", "value") == 63


@pytest.mark.parametrize(("adjust", "needed"), [("+0", 60), ("-5", 60), ("-6", 30), ("-10", 30), ("-11", 12)], ids=str)
def test_the_days_checks_turn_a_dc_into_a_difficulty(keeper, adjust, needed):
    keeper("coc sheet Bo survival=60 trail=yes")
    day = f"day S {QUIET} --forage Bo --adjust forage={adjust} --dry-run --roll forage="
    assert only(keeper, "forage", f"{day}{needed}", "dc", "success") == (10, True)
    assert not only(keeper, "forage", f"{day}{needed + 1}", "success")


def test_disadvantage_is_a_penalty_die_and_only_for_those_who_use_the_sheet(keeper):
    keeper("coc sheet Bo survival=60 trail=yes")
    day = f"day S {QUIET} --forage Ana --forage Bo --roll forage=15,15 --roll tens=80 --adjust forage:Bo=dis"
    assert [(event["total"], event["success"]) for event in keeper.events("forage", day)] == [(15, True), (85, False)]


@pytest.mark.parametrize(("face", "lost"), [(40, False), (41, True)])
def test_navigation_is_a_navigate_check_whose_tick_the_players_do_not_see(keeper, face, lost):
    keeper.script("coc sheet Ana navigate=40 trail=yes\norders --no-skip --lead Ana")
    assert only(keeper, "navigation", f"day S {QUIET} --roll navigation={face}", "success") != lost
    assert sheet(keeper, "coc", "Ana", "ticks") == ["Navigate"] * (not lost)
    assert "ticks" not in keeper("status --players --json") + keeper("coc sheet Ana --players --json")


def test_a_loss_that_a_table_misspells_is_a_warning_and_the_day_stands(keeper):
    haunt(keeper, "lots")
    answer = keeper.attempt(f"day S {HAUNTED}")
    assert (answer.code, "No SAN was rolled" in answer.err) == (0, True)


@pytest.mark.parametrize(
    ("correction", "insane"),
    [
        ("sheet Ana san=45", False),
        ("sheet Ana san=38", False),
        ("sheet Ana san=37", True),
        ("sheet Ana lost-today=7", False),
        ("sheet Ana lost-today=8", True),
        ("sheet Ana dawn-san=51", False),
        ("award Ana 9", True),
    ],
)
def test_the_keeper_can_correct_the_days_loss(keeper, correction, insane):
    # SAN 45 at dawn: 9 in the day is indefinite.
    keeper.script(f"coc san Ana 9/9 --roll int=99\ncoc {correction}\ncoc sheet Ana insanity=none")
    assert keeper.events("coc.san", "coc san Ana 1/1")[0]["indefinite"] is insane


def test_the_journal_has_a_horror_in_one_sentence_and_no_figures_of_a_weapon_or_a_treatment(keeper):
    keeper.script("""
        coc san all 0/1d4 --cause "the face in the well" --roll check=90,90 --roll loss=1,3
        coc san all 0/2 --roll check=10,90
        coc weapon Ana revolver
        coc sheet Bo hp=5
        coc first-aid Ana Bo --roll check=8
    """)
    said = " ".join(keeper("journal --players").split())
    assert (
        "Faced with the face in the well, Ana loses 1 SAN and Bo 3. Bo loses 2 SAN, but Ana's nerve holds."
        " Ana now carries the revolver. Ana tries First Aid. Bo regains 1 HP"
    ) in said
