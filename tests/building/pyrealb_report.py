"""examples/report.py in pyrealb, for comparing the two programs' output and length."""

from pyrealb import AP, CP, NO, NP, PP, VP, A, C, D, N, P, Pro, Q, S, V, loadEn

ORDERS = [
    {"id": "#17", "to": "Oslo", "goods": {"box": 3, "knife": 1}, "day": "3 March", "state": "sent"},
    {"id": "#18", "to": "Turku", "goods": {"shelf": 2, "mouse": 12, "battery": 40}, "state": "due"},
    {"id": "#19", "to": "Bergen", "goods": {"anchor": 1}, "state": "held"},
]


def report(orders):
    verb = V("be").n("s" if len(orders) == 1 else "p")
    yield S(Q("there"), VP(verb, NP(NO(len(orders)), A("open"), N("order"))))
    for order in orders:
        it, state = NP(D("the"), N("order"), Q(order["id"])), order["state"]
        goods = [NP(NO(count), N(lemma)) for lemma, count in order["goods"].items()]
        day = PP(P("on"), Q(order["day"])) if "day" in order else None
        tense = {"sent": "ps", "due": "f", "held": "p"}[state]
        place, held = PP(P("to"), Q(order["to"])), state == "held"
        yield S(it, VP(V("contain"), CP(C("and"), *goods)))
        verbs = VP(V("be").t(tense), V("ship").t("pp"), place, day)
        yield S(Pro("I").g("n"), verbs).typ({"neg": held})
    small, *_, large = sorted(orders, key=lambda order: sum(order["goods"].values()))
    yield S(Q(large["id"]), VP(V("be"), AP(A("big").f("co"), PP(P("than"), Q(small["id"])))))


loadEn()
print(*(sentence.realize().strip() for sentence in report(ORDERS)), sep="\n")
