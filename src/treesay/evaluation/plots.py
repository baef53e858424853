"""Plots for HTML reports, drawn by matplotlib (the `stats` extra)."""

import base64
import io
import warnings
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from treesay.errors import require

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vPX*"


def check_plotting() -> None:
    """Fail now, before any long work, if plots cannot be drawn."""
    require("matplotlib", "stats")


def line_plot(
    categories: Sequence[str],
    series: Mapping[str, Sequence[float]],
    x_label: str,
    y_label: str,
    *,
    joined: bool = True,
) -> str:
    """An <img> with a marker for each series in each category."""
    figure = require("matplotlib.figure", "stats").Figure(figsize=(9, 3.8), layout="constrained")
    axes = figure.subplots()
    lines = [
        axes.plot(
            values,
            color=_COLOURS[number % len(_COLOURS)],
            marker=_MARKERS[number % len(_MARKERS)],
            linestyle="-" if joined else "",
        )[0]
        for number, values in enumerate(series.values())
    ]
    crowded = len(categories) * max(map(len, categories), default=0) > 70
    slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(range(len(categories)), map(_literal, categories), **slant)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(lines, list(map(_literal, series)), loc="outside right upper", frameon=False)
    return _image(figure, f"{y_label}, by {x_label}")


def bar_plot(categories: Sequence[str], series: Mapping[str, Sequence[float]], label: str) -> str:
    """An <img> with a bar for each category, in which the series are stacked."""
    size = 9, 1.2 + 0.4 * len(categories)
    figure = require("matplotlib.figure", "stats").Figure(figsize=size, layout="constrained")
    axes = figure.subplots()
    places, ends = range(len(categories)), [0.0] * len(categories)
    for (name, values), colour in zip(series.items(), _COLOURS, strict=False):
        axes.barh(places, values, left=ends, height=0.6, color=colour, label=name)
        ends = [end + value for end, value in zip(ends, values, strict=True)]
    axes.set_yticks(places, map(_literal, categories))
    axes.invert_yaxis()
    axes.set_xlabel(label)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(series), frameon=False)
    return _image(figure, label)


def _literal(label: str) -> str:
    """Keep matplotlib from reading a user's dollar signs as mathematics."""
    return label.replace("$", r"\$")


def _image(figure: Any, description: str) -> str:
    drawing = io.BytesIO()
    # The browser draws the text, so it has every script. The fixed salt makes the file repeatable.
    settings = {"svg.fonttype": "none", "svg.hashsalt": "treesay"}
    with require("matplotlib", "stats").rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    data = base64.b64encode(drawing.getvalue()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'
