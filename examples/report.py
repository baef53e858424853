"""Data to text: one shipping report from one set of records, in eight languages.

    python examples/report.py [CODE...]

Only the words differ. Genders, cases, plurals, order, numbers and pronouns are supplied.
"""

import datetime
import sys

import treesay
from treesay import build as b

ORDERS = [
    {"id": "A17", "goods": {"lamp": 3, "knife": 1}, "kg": 4.5, "euros": 129.9, "sent": True},
    {"id": "B18", "goods": {"chair": 21, "book": 1200}, "kg": 640, "euros": 18250, "sent": False},
]
CUTOFF = datetime.date(2026, 3, 1)

# A dash is no word, and an underscore is a space.
WORDS = """
en       de          nl          fr        es        it         pt        ru
the      der         de          le        el        il         o         -
new      neu         nieuw       nouveau   nuevo     nuovo      novo      новый
order    Bestellung  bestelling  commande  pedido    ordine     pedido    заказ
lamp     Lampe       lamp        lampe     lámpara   lampada    lâmpada   лампа
knife    Messer      mes         couteau   cuchillo  coltello   faca      нож
chair    Stuhl       stoel       chaise    silla     sedia      cadeira   стул
book     Buch        boek        livre     libro     libro      livro     книга
contain  enthalten   bevatten    contenir  contener  contenere  conter    содержать
weigh    wiegen      wegen       peser     pesar     pesare     pesar     весить
cost     kosten      kosten      coûter    costar    costare    custar    стоить
ship     versenden   verzenden   expédier  enviar    spedire    enviar    отправить
before   vor         voor        avant     antes_de  prima_di   antes_de  до
be       sein        zijn        être      ser       essere     ser       быть
heavy    schwer      zwaar       lourd     pesado    pesante    pesado    тяжёлый
"""
CODES, *ROWS = map(str.split, WORDS.strip().splitlines())


def report(orders, w):
    def named(order):
        return b.noun(w["order"], b.text(order["id"]), det=w["the"])

    yield b.there_is(b.noun(w["order"], w["new"], count=len(orders)))
    for order in orders:
        it, day = named(order), b.prep(w["before"], b.date(CUTOFF))
        goods = [b.noun(w[key], count=count) for key, count in order["goods"].items()]
        weight = b.clause(w["weigh"], it, b.measure(order["kg"], "kilogram"))
        price = b.clause(w["cost"], None, b.money(order["euros"], "EUR"))
        tense = "past" if order["sent"] else "future"
        shipping = b.clause(w["ship"], None, it, day, passive=True, tense=tense)
        yield b.paragraph(b.all_of(weight, price), shipping, b.clause(w["contain"], it, goods))
    light, *_, heavy = sorted(orders, key=lambda order: order["kg"])
    yield b.clause(w["be"], named(heavy), b.adjective(w["heavy"], than=named(light)))


for code in sys.argv[1:] or CODES:
    words = {row[0]: row[CODES.index(code)].replace("_", " ").strip("-") or None for row in ROWS}
    print(*treesay.load(code).realize_all(report(ORDERS, words), strict=True), "", sep="\n")
