"""The HTTP API, called in this process."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from treesay.server import limits
from treesay.server.app import create_app
from treesay.server.service import Service

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

WORDS = [
    {"lemma": "arrive", "upos": "VERB", "feats": "Tense=Past|VerbForm=Fin", "head": 0},
    {"lemma": "ferry", "upos": "NOUN", "feats": {"Number": "Plur"}, "head": 1, "relation": "nsubj"},
]
BODY = {"trees": [{"words": WORDS}]}


@pytest.fixture(scope="module")
def service(tiny_model, toy_model):
    return Service({"tiny": str(tiny_model), "toy": str(toy_model)})


@pytest.fixture
def client(service):
    with TestClient(create_app(service)) as client:
        yield client


def test_conllu_gets_the_command_lines_records_and_messages(client, cli, cases, tiny_model):
    body = (cases / "cycle.conllu").read_bytes()
    _, out, err = cli("realize", "-m", tiny_model, "--format", "jsonl", "--n-best", 2, stdin=body)
    records = client.post("/realize?n_best=2", content=body).json()["sentences"]
    assert records == list(map(json.loads, out.replace("<stdin>", "<request>").splitlines()))
    assert records[1]["error"]["message"].replace("<request>", "<stdin>") in err
    assert records[0]["text"] and records[2]["text"]


def test_json_trees_are_checked_one_by_one(client):
    trees = [{"words": []}, {"words": [WORDS[0], WORDS[1] | {"head": 7}]}, *BODY["trees"]]
    answer = client.post("/realize?model=tiny", json={"trees": trees, "model": "toy"}).json()
    empty, broken, good = answer["sentences"]
    assert (answer["model"], answer["engine"], good["text"]) == (
        "toy",
        "grammar",
        "Ferries arrived",
    )
    assert "no words" in empty["error"]["cause"] and "out of range" in broken["error"]["cause"]


def test_an_explanations_tree_can_be_edited_and_sent_back(client, cases):
    (record,) = client.post("/explain", content=(cases / "sr-shallow.conllu").read_bytes()).json()[
        "sentences"
    ]
    assert record["orders"][0]["runner_up"] and len(record["forms"]) == 5
    record["tree"]["words"][record["words"][1]["source"]]["lemma"] = "child"
    (again,) = client.post("/realize", json={"trees": [record["tree"]]}).json()["sentences"]
    assert again["text"] == "The children carried pebbles."


def test_models_health_and_the_reference(client):
    assert [(m["name"], m["engines"][0]) for m in client.get("/models").json()] == [
        ("tiny", "neural"),
        ("toy", "grammar"),
    ]
    assert client.get("/health").json() == {"status": "ok", "queue": 0}
    assert set(client.get("/openapi.json").json()["paths"]) == {
        "/realize",
        "/explain",
        "/models",
        "/health",
    }
    description = client.get("/openapi.json")
    named = set(re.findall(r"#/components/schemas/(\w+)", description.text))
    assert "Batch" in named <= description.json()["components"]["schemas"].keys()
    assert "POST /explain" in client.get("/docs").text


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/realize", BODY | {"n_best": limits.MAX_N_BEST + 1}, 422, "n_best"),
        ("/realize?n_best=0", BODY, 422, "n_best"),
        ("/realize", BODY | {"nbest": 2}, 422, "nbest"),
        ("/realize", {}, 422, "either conllu or trees"),
        ("/realize?model=toy&engine=neural", BODY, 422, "no neural engine"),
        ("/realize", {"conllu": "x" * limits.MAX_BODY}, 413, "bytes"),
        ("/explain", {"trees": BODY["trees"] * 2501}, 413, "5,000"),
        ("/realize", {"conllu": "\0"}, 422, "NUL"),
    ],
)
def test_a_request_past_a_limit_is_refused(client, path, body, status, cause):
    response = client.post(path, json=body)
    assert response.status_code == status and cause in response.json()["detail"]


def test_a_body_of_undeclared_length_is_cut_off(client):
    assert client.post("/realize", content=iter([b"#" * 1_000_000] * 5)).status_code == 413


def test_a_request_cannot_name_a_file(client, toy_model):
    assert client.post("/realize", json=BODY | {"model": str(toy_model)}).status_code == 404


def test_a_full_queue_refuses_work_and_health_still_answers(client, service, monkeypatch):
    started, release = threading.Event(), threading.Event()

    def slow(*request):
        started.set()
        release.wait(60)
        return b"{}"

    monkeypatch.setattr(service, "answer", slow)
    monkeypatch.setattr(limits, "MAX_QUEUE", 1)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.post, "/realize", json=BODY)
        started.wait(60)
        health, refused = client.get("/health"), client.post("/realize", json=BODY)
        release.set()
    assert (health.json()["queue"], refused.status_code) == (1, 503)
    assert (waiting.result().status_code, client.get("/health").json()["queue"]) == (200, 0)
