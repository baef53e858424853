"""Made-up treebanks of other languages. `unseen` trees use words that no other tree has."""

from itertools import pairwise
from unicodedata import normalize

from treesay import Tree, Word
from treesay.formats.writer import format_conllu
from treesay.trees.hints import derive_hints
from treesay.trees.tree import Fusion


def treebank(language, random, count, unseen=False):
    return "".join(format_conllu(language(random, unseen)) for _ in range(count))


def _word(lemma, form, upos, head, relation, xpos="", **feats):
    tags = {"upos": upos, "xpos": xpos, "feats": feats}
    return Word(lemma=lemma, form=form, head=head, relation=relation, **tags)


def _tree(words, fusions=(), tight=lambda word, following: following.upos == "PUNCT"):
    for word, following in pairwise(words):
        word.misc = "SpaceAfter=No" if tight(word, following) else ""
    tree = Tree(words=words, fusions=list(fusions), ordered=True)
    derive_hints(tree)
    return tree


FRENCH = {"barque": "Fem", "rive": "Fem", "ancre": "Fem", "anse": "Fem", "île": "Fem"}
FRENCH |= {"phare": "Masc", "quai": "Masc", "abri": "Masc", "étang": "Masc", "filet": "Masc"}
NEW_FRENCH = {"voile": "Fem", "algue": "Fem", "mât": "Masc", "aviron": "Masc"}


def french(random, unseen=False):
    """Elision, agreement and fusion: "Les barques vertes du quai touchent l'ancre."."""
    nouns, fusions = NEW_FRENCH if unseen else FRENCH, []

    def phrase(head, relation):
        lemma, number = random.choice(list(nouns)), random.choice(["Sing", "Plur"])
        feats, s = {"Gender": nouns[lemma], "Number": number}, "s" * (number == "Plur")
        noun = _word(lemma, lemma + s, "NOUN", head, relation, **feats)
        form = "les" if s else "l'" if lemma[0] in "aéî" else "le" if _masculine(noun) else "la"
        stated = feats if form in ("le", "la") else {"Number": number}
        words = [_word("le", form, "DET", noun, "det", Definite="Def", **stated), noun]
        if relation == "nmod":
            words.insert(0, _word("de", "de", "ADP", noun, "case"))
            if form in ("le", "les"):
                fusions.append(Fusion("du" if form == "le" else "des", tuple(words[:2])))
        if random.random() < 0.4:
            colour = random.choice(["vert", "noir"])
            form = colour + "e" * (not _masculine(noun)) + s
            words.append(_word(colour, form, "ADJ", noun, "amod", **feats))
        return words + (
            phrase(noun, "nmod") if relation != "nmod" and random.random() < 0.5 else []
        )

    lemma = random.choice(["frôler"] if unseen else ["toucher", "cacher", "porter", "longer"])
    verb = _word(lemma, "", "VERB", None, "root", Tense="Pres", VerbForm="Fin")
    subject = phrase(verb, "nsubj")
    verb.feats["Number"] = subject[1].feats["Number"]
    verb.form = lemma[:-1] + "nt" * (verb.feats["Number"] == "Plur")
    words = [*subject, verb, *phrase(verb, "obj"), _word(".", ".", "PUNCT", verb, "punct")]
    words[0].form = words[0].form.capitalize()
    return _tree(words, fusions, lambda word, after: word.form[-1] == "'" or after.lemma == ".")


def _masculine(noun):
    return noun.feats["Gender"] == "Masc"


def korean(random, unseen=False):
    """Lemmas of morphemes, which change at their joints: 보+았+다 is 봤다."""
    nouns = ["갈매기", "돛"] if unseen else ["수달", "배", "그물", "아이", "바다", "섬"]
    stems = {"보+았": "봤", "만나+았": "만났", "찾+았": "찾았", "잡+았": "잡았", "사+았": "샀"}

    def marked(relation, after_consonant, after_vowel, tag):
        noun = random.choice(nouns)
        marker = after_consonant if len(normalize("NFD", noun[-1])) == 3 else after_vowel
        return _word(f"{noun}+{marker}", noun + marker, "NOUN", verb, relation, f"ncn+{tag}")

    stem, ending = random.choice(list(stems)), "지만" if unseen else random.choice(["다", "고"])
    verb = _word(f"{stem}+{ending}", stems[stem] + ending, "VERB", None, "root", "pvg+ep+ef")
    subject, thing = marked("nsubj", "이", "가", "jcs"), marked("obj", "을", "를", "jco")
    return _tree([subject, thing, verb, _word(".", ".", "PUNCT", verb, "punct", "sf")])


def chinese(random, unseen=False):
    """No spaces."""
    nouns = ["海鸥", "灯塔"] if unseen else ["水獭", "小船", "孩子", "渔网", "石头"]
    verb = _word(*[random.choice(["看见", "找到", "喜欢"])] * 2, "VERB", None, "root")
    subject, thing = (_word(*[random.choice(nouns)] * 2, "NOUN", verb, r) for r in ("nsubj", "obj"))
    stop = _word("。", "。", "PUNCT", verb, "punct")
    return _tree([subject, verb, thing, stop], tight=lambda word, following: True)


_CYRILLIC = str.maketrans("abdeiklmnoprstuwyh", "абдеиклмнопрстувых")


def babble(random, unseen=False):
    """Cyrillic forms of transliterated lemmas, and nearly all else left to chance.

    A model of it has a weight for every feature, and its choices are so close that each counts.
    """
    words = []
    for _ in range(random.randint(3, 9)):
        upos = random.choice(["NOUN", "VERB", "PRON", "ADJ"])
        syllables = random.choice([2, 3]) if unseen or random.random() < 0.3 else 1
        lemma = "".join(
            random.choices(["ka", "lo", "em", "upt", "hir", "bys", "dwan"], k=syllables)
        )
        feats = {"Number": random.choice(["Sing", "Plur"]), "Person": random.choice("13")}
        endings = ["i", "u", lemma[-1] + "om"] if feats["Number"] == "Plur" else ["", "", "", "e"]
        form = (lemma + random.choice(endings)).translate(_CYRILLIC)
        form = random.choice([str, str, str.capitalize, str.upper])(form)
        head = random.choice(words) if words else None
        relation = random.choice(["nsubj", "obj", "amod", "aux", "case", "conj", "flat"])
        xpos = upos[0] + random.choice("AB")
        words.append(_word(lemma, form, upos, head, relation if head else "root", xpos, **feats))
    random.shuffle(words)
    if random.random() < 0.3:
        quotes = [_word('"', '"', "PUNCT", words[1], "punct") for _ in range(2)]
        words[1:2] = quotes[0], words[1], quotes[1]
    pair = tuple(words[-2:])
    fusing = pair[1].upos == "PRON" and random.random() < 0.7
    fusions = [Fusion(pair[0].form + pair[1].form, pair)] * fusing
    return _tree(words, fusions, lambda word, following: random.random() < 0.4)
