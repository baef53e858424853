"""Fine-tuning, and the part of the model file that it makes."""

import io
import json
import socket
import zipfile

import numpy as np
import pytest

import treesay
from treesay.modelfile import Model, Part, open_model, save_model
from treesay.stages.text2text.free import FreeWriting
from treesay.task.deep import deepen

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")


@pytest.fixture
def ready_completion(tiny_model, monkeypatch):
    """Spares a training the completion network, whose export is slow and is tested elsewhere."""
    part = open_model(tiny_model).part("completion")
    readers = {"bin": bytes, "json": json.loads, "npy": lambda data: np.load(io.BytesIO(data))}
    files = {name: name.rsplit(".", 1) for name in part.members}
    contents = {key: readers[kind](part.members[name]) for name, (key, kind) in files.items()}
    trainer = "treesay.training.completion.trainer.train_completion"
    monkeypatch.setattr(trainer, lambda *_, **__: contents)


@pytest.mark.usefixtures("ready_completion")
def test_both_tracks_are_learnt_from_the_command_line(cli, bases, few_trees, tmp_path, monkeypatch):
    path = tmp_path / "model"
    flags = "--engine=text2text", "--pretrained", bases["t5"], "--deep", "--epochs=1"
    assert cli("train", few_trees, "-o", path, *flags).code == 0
    assert list(tmp_path.iterdir()) == [path]
    info = treesay.load(path).info
    assert (info["engines"][0], info["options"]["pretrained"]) == ("text2text", "t5")
    assert {"text2text", "deep track"} <= info["dev_scores"].keys()

    tree = next(treesay.read(few_trees))
    deep = deepen(tree, "en").tree
    said = treesay.load(path).realize(deep)
    assert sorted(w.source for w in said.words if not w.added) == list(range(len(deep)))
    # Function words are the deep track's task, and only other words are inventions.
    free, words = treesay.load(path, free=True), [word.form for word in tree]
    assert free.realize(deep).text
    for written, kinds in ((words, set()), ([*words, "gulp"], {"invented word"})):
        monkeypatch.setattr(FreeWriting, "_write", lambda *_, w=written: [(w, 0.0)])
        assert {flaw.kind for flaw in free.realize(deep).warnings} == kinds


def test_a_stopped_training_goes_on_to_the_same_model(bases, few_trees, tmp_path):
    def train(name, progress=None):
        options = {"engine": "text2text", "pretrained": bases["gpt2"], "epochs": 2}
        treesay.train(few_trees, tmp_path / name, progress=progress, **options)
        return (tmp_path / name).read_bytes()

    def stop(stage, done, remark):
        if "epoch 2" in remark:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train("stopped", stop)
    remarks = []
    assert train("stopped", lambda *told: remarks.append(told[2])) == train("whole")
    assert not any("epoch 1" in remark for remark in remarks)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--engine=text2text"], "go together"),
        (["--pretrained=causal"], "go together"),
        (["--engine=text2text", "--pretrained=causal", "--width=8"], "neural engine"),
        (["--engine=text2text", "--pretrained=masked"], "cannot write text"),
        (["--engine=text2text", "--pretrained=causal"], "no end-of-text token"),
    ],
)
def test_bad_choices_fail_before_any_work(
    cli, few_trees, language_models, monkeypatch, flags, message
):
    monkeypatch.chdir(language_models["causal"] + "/..")
    code, _, err = cli("train", few_trees, "-o", "unwritten", *flags)
    assert code and message in " ".join(err.replace("│", "").split()) and "reading" not in err


def test_a_model_without_the_engine_says_how_to_get_it():
    with pytest.raises(treesay.ModelError, match="train with --engine text2text"):
        treesay.load(engine="text2text")


def altered(path, folder, **contents):
    model = open_model(path)
    members = {**model.part("text2text").members, **Part.of("text2text", contents).members}
    parts = [*model.parts.values(), Part(model.file, "text2text", members)]
    save_model(Model.of(model.info, parts), folder / "altered")
    return folder / "altered"


def test_the_file_holds_all_that_is_needed_and_can_name_no_code(tuned, tmp_path, monkeypatch):
    from safetensors.torch import load

    with zipfile.ZipFile(tuned("gpt2")) as archive:
        assert "transformer.wte.weight" in load(archive.read("text2text/weights.bin"))
        config = json.loads(archive.read("text2text/config.json"))
    assert str(tuned("gpt2").parent) not in json.dumps(config)
    config |= {"attn_implementation": "no/kernel", "auto_map": {"AutoModelForCausalLM": "no.Code"}}
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("loading used the network"))
    realizer = treesay.load(altered(tuned("gpt2"), tmp_path, config=config))
    assert realizer.realize(treesay.phrase("net", "NOUN", det=treesay.phrase("a", "DET"))).text


def test_a_damaged_part_is_refused(tuned, tmp_path):
    from safetensors.torch import load, save

    part = open_model(tuned("gpt2")).part("text2text")
    fewer = dict(sorted(load(part.raw("weights")).items())[1:])
    for contents, message in [
        ({"weights": save(fewer)}, "bad weights"),
        ({"weights": b"\x80\x04K\x01."}, "damaged"),
        ({"notation": part.json("notation") | {"end": 10**6}}, "bad notation"),
        ({"config": part.json("config") | {"model_type": "future"}}, "upgrade transformers"),
    ]:
        with pytest.raises(treesay.ModelError, match=message):
            treesay.load(altered(tuned("gpt2"), tmp_path, **contents))
