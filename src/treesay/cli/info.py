"""`treesay info`."""

import json
from enum import StrEnum
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from treesay.cli import options
from treesay.errors import counted
from treesay.modelfile import open_model
from treesay.modelfile.archive import damaged
from treesay.ready import list_languages, ready_path
from treesay.stages.loading import description_of

_KINDS = {
    None: "Treebank",
    "dictionary": "Dictionary",
    "words": "Words",
    "pronunciations": "Sounds",
    "silver": "Silver",
    "text": "Text",
}


class InfoFormat(StrEnum):
    table = "table"
    json = "json"


def info(
    path: Annotated[str | None, Argument(metavar="MODEL", help="The same as -m.")] = None,
    model: options.ModelPath = None,
    format: Annotated[InfoFormat, Option(help="For people or for programs.")] = InfoFormat.table,
    ready: Annotated[bool, Option("--list", help="List the ready models instead.")] = False,
) -> None:
    """Check a model, and say what it holds, what it learnt from and how well it does."""
    if ready and (path or model):
        raise BadParameter("it lists every ready model, so name none", param_hint="--list")
    if ready:
        _list_ready(format)
        return
    opened = open_model(path or model)
    for part in opened.parts.values():
        for member in part.members:
            part.members[member]  # Unpacking a member checks it.
    facts = description_of(opened)
    if format is InfoFormat.json:
        print(json.dumps(facts, indent=2))
        return
    try:
        rows = [("Model", opened.file), *_rows(facts)]
    except (KeyError, TypeError, ValueError, AttributeError):
        raise damaged(opened.file, "its manifest is incomplete") from None
    for label, value in rows:
        # A stranger's file must not send escape codes to the terminal.
        print(f"{label:<12}{''.join(c if c.isprintable() else '?' for c in str(value))}")


def _list_ready(format: InfoFormat) -> None:
    models = [_summary(code) for code in list_languages()]
    if format is InfoFormat.json:
        print(json.dumps(models, indent=2))
        return
    print(f"{'Code':<6}{'Language':<12}{'Tracks':<15}{'Words':>9}{'MB':>6}  Engines")
    for model in models:
        tracks, engines = (", ".join(model[key]) for key in ("tracks", "engines"))
        size = f"{model['words']:>9,}{model['bytes'] / 1e6:>6.1f}"
        print(f"{model['code']:<6}{model['language']:<12}{tracks:<15}{size}  {engines}")


def _summary(code: str) -> dict[str, Any]:
    facts = description_of(open_model(ready_path(code)))
    return {
        "code": code,
        **{key: facts[key] for key in ("language", "tracks", "engines")},
        "words": sum(bank["words"] for bank in facts["treebanks"]),
        "bytes": ready_path(code).stat().st_size,
    }


def _rows(facts: dict[str, Any]) -> list[tuple[str, str]]:
    rows = [
        ("Language", facts["language"] or "not stated"),
        ("Engines", ", ".join(facts["engines"])),
        ("Tracks", ", ".join(facts["tracks"])),
    ]
    for bank in [*facts["treebanks"], *facts.get("resources", ())]:
        size = "{entries:,} entries" if "entries" in bank else "{trees:,} trees, {words:,} words"
        rows.append((_KINDS[bank.get("kind")], f"{bank['file']}: {size.format(**bank)}"))
        rows.append(("  Licence", bank["licence"] or "not stated"))
        rows.append(("  Credit", bank["credit"] or "not stated"))
    settings = facts["options"] | {"seed": facts["seed"]}
    flags = (_flag(name, value) for name, value in settings.items() if value is not False)
    rows.append(("Options", " ".join(flags)))
    if teachers := facts.get("teachers"):
        rows.append(("Distilled", f"from {counted(len(teachers), 'model')}"))
    rows.append(("Made by", f"treesay {facts['treesay_version']}"))
    if facts["dev_scores"]:
        source = ", ".join(facts["dev"]["files"]) or "held out of the treebanks"
        rows.append(("Dev data", f"{source}: {facts['dev']['trees']:,} trees"))
    for engine, scores in facts["dev_scores"].items():
        figures = "BLEU {bleu:6.2f}  NIST {nist:5.2f}  DIST {dist:6.2f}  exact {exact:6.2f}%"
        rows.append(("", f"{engine:<14}{figures.format(**scores)}"))
    return rows


def _flag(name: str, value: Any) -> str:
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, list):
        value = ",".join(value) or "''"
    return flag if value is True else f"{flag} {value}"
