"""Models are data, and old ones keep opening."""

import io
import json
import pickle
import re
import zipfile
from pathlib import Path
from random import Random

import numpy as np
import pytest
from fuzzing import try_member, try_model_file, unpacked
from helpers import utterances

import treesay
from treesay import ModelError
from treesay.modelfile import BUNDLED, Model, Part, archive, open_model, save_model

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

MODELS = Path(__file__).parents[1] / "models"


def test_every_format_has_its_models():
    for version in range(1, archive.VERSION + 1):
        assert len(list(MODELS.glob(f"format-{version}/*.treesay"))) >= 4


@pytest.mark.parametrize(
    "model", sorted(MODELS.glob("*/*.treesay")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_model_says_what_it_said_when_it_was_written(model):
    said = list(utterances(model))
    expected = json.loads(model.with_suffix(".json").read_text(encoding="utf-8"))
    assert [line[:2] for line in said] == [line[:2] for line in expected]
    for (*_, scores), (*_, old_scores) in zip(said, expected, strict=True):
        assert scores == pytest.approx(old_scores, abs=2e-3)


def test_the_bundled_model_is_small_and_holds_no_address():
    assert BUNDLED.stat().st_size <= 12_000_000
    members = [
        part.members[n]
        for part in open_model().parts.values()
        for n in part.members
        if n.endswith(".json")
    ]
    assert not any(re.search(rb"https?://|www\.|\w@\w+\.[a-z]{2}", member) for member in members)


def repacked(data, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return stream.getvalue()


SPOILT = {
    "cut short": lambda data: data[: len(data) // 2],
    "altered": lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:],
    "does not match its checksum": lambda data: repacked(data, lambda n, m: m + b" " * ("/" in n)),
    "not a treesay model": lambda data: pickle.dumps({}),
    "newer": lambda data: repacked(data, lambda n, m: m.replace(b'_version": 1', b'_version": 99')),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_spoilt_file_gets_a_clear_error(cli, tiny_model, tmp_path, cause):
    (tmp_path / "model").write_bytes(SPOILT[cause](tiny_model.read_bytes()))
    for verb in ("realize", "info"):
        code, out, err = cli(verb, "-m", tmp_path / "model")
        assert (code, out) == (1, "") and cause in err and "Fix: " in err


def with_member(model, name, member, data):
    part = Part("<memory>", name, {**model.parts[name].members, member: data})
    return Model.of({}, [*model.parts.values(), part])


def test_a_pickled_array_and_a_graph_that_names_a_file_are_refused(tiny_model, tmp_path):
    import onnx

    model, array = unpacked(tiny_model), io.BytesIO()
    np.save(array, np.array([{}], object), allow_pickle=True)
    graph = onnx.load_from_string(model.parts["neural"].raw("scorer"))
    onnx.external_data_helper.set_external_data(graph.graph.initializer[0], "weights.bin")
    for member, data in [
        ("vocabulary.npy", array.getvalue()),
        ("scorer.bin", graph.SerializeToString()),
    ]:
        save_model(with_member(model, "neural", member, data), tmp_path / "model")
        with pytest.raises(ModelError, match=f"bad {member[:-4]}"):
            treesay.load(tmp_path / "model")


def mutated(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(data))
        data[place : place + random.choice([1, 1, 1, 9])] = bytes(
            [random.choice(b'\0\1\x7f\xff9-",[')]
        )
    return bytes(data)


def test_damage_anywhere_raises_only_our_errors(tiny_model, tmp_path):
    """`try_member` also asserts that whatever is said is faithful."""
    random, model = Random(0), unpacked(tiny_model)
    for name, part in model.parts.items():
        for member, data in part.members.items():
            try_member(model, name, member, mutated(data, random))
    for _ in range(20):
        (tmp_path / "model").write_bytes(mutated(tiny_model.read_bytes(), random))
        try_model_file(tmp_path / "model")
