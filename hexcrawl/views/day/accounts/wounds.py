"""How wounds read: the GM's row for each event, and the players' sentence from its public keys."""

from rich.text import Text

from hexcrawl.expedition.fight import events as e
from hexcrawl.names import counted
from hexcrawl.views.day.accounts.wording import word
from hexcrawl.views.day.aloud import FIGURES, SAYINGS
from hexcrawl.views.document import Json
from hexcrawl.views.fight.words import state_word
from hexcrawl.views.measures import in_force
from hexcrawl.views.phrases import joined
from hexcrawl.views.text import BAD, GOOD, NOTICE, aside

TONES = {"bloodied": NOTICE, **dict.fromkeys(("down", "dying", "stable", "dead"), BAD)}


def change_line(event: e.Change) -> Text:
    drained, late = (event.drained, event.late) if isinstance(event, e.HitPoints) else (0, False)
    done = {
        "hit": f"takes {event.amount} {event.cause or ''}".rstrip(),
        "healed": f"regains {event.amount}",
        "rested": f"{'rested last night' if late else 'rests'}, and regains {event.amount}",
        "temporary": f"has {event.amount} temporary hit points",
        "lowered": f"loses {event.amount} of their maximum to {event.cause}",
    }[event.change]
    line = Text.assemble(f"{event.who} {done}", aside(event.defence and f"{event.defence} to {event.rolled}"))
    if event.hp is not None:
        line.append(f": {event.hp}/{event.max_hp} hp")
    if event.state in TONES and event.state != "dead":
        line.append(", ").append(str(state_word(event.state)), TONES[str(event.state)])
    line.append(aside(counted(event.failures, "failure") if event.failures else ""))
    return line.append(f"; {_drained(drained)}" if drained and event.state != "dead" else "", NOTICE)


def _drained(amount: int) -> str:
    return f"their maximum is {amount} lower until a night's rest"


def _change_aloud(event: Json) -> str | None:
    points = counted(event["amount"], "hit point")
    done = {
        "hit": f"takes {event['amount']} damage",
        "temporary": f"has {counted(event['amount'], 'temporary hit point')}",
        "lowered": f"loses {points} from their maximum",
    }.get(event["change"], f"regains {points}")
    now = f", and is {event['state']}" if event["state"] in ("dying", "stable") else ""
    now += f"; {_drained(event['drained'])}" if event.get("drained") and event["state"] != "dead" else ""
    late = " from last night's rest" if event.get("late") else ""
    return f"{event['who']} {done}{late}{now}."


def _unrested(who: str, why: str) -> str:
    return f"{who} is still dying, and needs help" if why == "dying" else f"{who} regains no hit points, for {why}"


def _saved(event: Json) -> str:
    if event["state"] == "dying":
        return f"{event['saves']} passed and {event['failures']} failed so far"
    return {"stable": "stable", "dead": "the third failure"}.get(event["state"], "up again, with 1 hit point")


def _save_total(event: Json) -> str:
    """`10 − 2 exhaustion = 8`."""
    total, penalty, strain = event["total"], event.get("penalty"), in_force().strain
    return f"{total + penalty} − {penalty}{f' {strain.name}' if strain else ''} = {total}" if penalty else str(total)


def _death_save(event: e.DeathSave) -> Text:
    outcome = ("passed", GOOD) if event.success else ("failed", BAD)
    told = event.to_json()
    return Text.assemble(f"{event.who}, death save: {_save_total(told)}, ", outcome, f": {_saved(told)}")


word(e.HitPoints, "health", change_line)
word(e.Unrested, "health", lambda event: Text(_unrested(event.who, event.why), BAD))
word(e.RestOwed, "health", lambda event: f"{joined(event.who)} will have that night's rest as the next day begins")
word(e.DeathSave, "health", _death_save)
SAYINGS["hit-points"] = _change_aloud
SAYINGS["unrested"] = lambda event: f"{_unrested(event['who'], event['why'])}."
SAYINGS["death-save"] = lambda event: f"{event['who']} rolls {_save_total(event)} against death: {_saved(event)}."
FIGURES.update({kind: ("Health", SAYINGS[kind]) for kind in ("hit-points", "unrested")})
