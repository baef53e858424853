"""The CPU time of building and saying a list of names, which should grow as the list does.

python benchmarks/long_lists.py
"""

import time

import treesay
from treesay.build import clause, name, pronoun

CLAUSES = {
    "en": ("see", "she"),
    "fr": ("voir", "il"),
    "de": ("sehen", "er"),
    "ru": ("видеть", "он"),
}
SHORT, LONG = 600, 2400


def seconds(realizer, verb, subject, count):
    start = time.process_time()
    names = [name(f"Name{count}x{n}") for n in range(count)]
    str(realizer.realize(clause(verb, pronoun(subject), names)))
    return time.process_time() - start


print(f"language\t{LONG} names, s\tper name, against {SHORT} names")
for code, words in CLAUSES.items():
    realizer = treesay.load(code)
    _, short, long = (seconds(realizer, *words, count) for count in (2, SHORT, LONG))
    print(f"{code}\t{long:.2f}\t{long / LONG / (short / SHORT):.2f}")
