"""Data to text: a shipping report, with its tenses, plurals, articles and commas supplied."""

import treesay
from treesay.build import adjective, clause, name, noun, prep, pronoun, text, there_is

ORDERS = [
    {"id": "#17", "to": "Oslo", "goods": {"box": 3, "knife": 1}, "day": "3 March", "state": "sent"},
    {"id": "#18", "to": "Turku", "goods": {"shelf": 2, "mouse": 12, "battery": 40}, "state": "due"},
    {"id": "#19", "to": "Bergen", "goods": {"anchor": 1}, "state": "held"},
]


def report(orders):
    yield there_is(noun("order", "open", count=len(orders)))
    for order in orders:
        it, state = noun("order", text(order["id"]), det="the"), order["state"]
        goods = [noun(lemma, count=count) for lemma, count in order["goods"].items()]
        day = prep("on", text(order["day"])) if "day" in order else None
        tense = {"sent": "past", "due": "future", "held": "present"}[state]
        where, held = [prep("to", name(order["to"])), day], state == "held"
        yield clause("contain", it, goods)
        yield clause("ship", None, pronoun("it"), *where, passive=True, tense=tense, negated=held)
    small, *_, large = sorted(orders, key=lambda order: sum(order["goods"].values()))
    yield clause("be", text(large["id"]), adjective("big", than=text(small["id"])))


print(*treesay.load().realize_all(report(ORDERS)), sep="\n")
