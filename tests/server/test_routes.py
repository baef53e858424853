"""The HTTP API, called in this process."""

import asyncio
import gzip
import html
import json
import re
import shlex
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

import treesay
from treesay import language
from treesay.files import read_lines
from treesay.server import limits, pages, records, shelf
from treesay.server import service as service_module
from treesay.server.app import create_app
from treesay.server.service import Service

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

WORDS = [
    {"lemma": "arrive", "upos": "VERB", "feats": "Tense=Past|VerbForm=Fin", "head": 0},
    {"lemma": "ferry", "upos": "NOUN", "feats": {"Number": "Plur"}, "head": 1, "relation": "nsubj"},
]
PRONOUN = {"kind": "pronoun", "lemma": "she"}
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
        "/change",
        "/build",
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
        ("/explain?format=text", BODY, 422, "only given as JSON"),
        ("/realize?format=text&n_best=2", BODY, 422, "no room for alternatives"),
        ("/build?model=toy", {"verb": "rain"}, 422, "query.model"),
        ("/build", {"verb": " "}, 422, "a word is empty"),
        ("/build", {"verb": "a\tb"}, 422, "verb"),
        ("/build", {"verb": "go", "subject": PRONOUN | {"det": "the"}}, 422, "no determiner"),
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
        return "{}", "application/json"

    monkeypatch.setattr(service, "answer", slow)
    monkeypatch.setattr(limits, "MAX_QUEUE", 1)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.post, "/realize", json=BODY)
        started.wait(60)
        health, refused = client.get("/health"), client.post("/realize", json=BODY)
        release.set()
    assert (health.json()["queue"], refused.status_code) == (1, 503)
    assert (waiting.result().status_code, client.get("/health").json()["queue"]) == (200, 0)


@pytest.fixture(scope="module")
def ready():
    codes = ["en", *treesay.list_languages()]
    with TestClient(create_app(Service({code: code for code in codes}))) as client:
        yield client


def said(client, body, **options):
    return client.post("/realize", params=options, content=body).json()["sentences"]


def test_a_ready_model_loads_on_first_use_and_once(toy_model, tmp_path, monkeypatch):
    (tmp_path / "xx").mkdir()
    shutil.copy(toy_model, tmp_path / "xx/model.treesay")
    monkeypatch.setattr(language, "FOLDERS", tmp_path)
    loaded, stages = [], shelf.Stages
    monkeypatch.setattr(shelf, "Stages", lambda *given: loaded.append(given[1]) or stages(*given))
    client = TestClient(create_app(Service({"xx": "xx"})))
    assert (client.get("/models").json()[0]["code"], loaded) == ("xx", [])
    for _ in range(2):
        assert said(client, json.dumps(BODY))[0]["text"] == "Ferries arrived"
    assert loaded == ["grammar"]


@pytest.mark.parametrize("format", ["text", "conllu", "jsonl"])
def test_a_format_is_the_command_lines_output(client, cli, cases, tiny_model, format):
    body = (cases / "cycle.conllu").read_bytes()
    _, out, _ = cli("realize", "-m", tiny_model, "--format", format, stdin=body)
    answer = client.post(f"/realize?format={format}", content=body)
    assert answer.text == out.replace("<stdin>", "<request>")


def test_only_one_tree_is_answered_for_with_its_own_lines(client, cases):
    body = (cases / "cycle.conllu").read_bytes()
    assert [said(client, body, only=n) for n in (3, 4)] == [said(client, body)[2:], []]


def sent_back(client, sentences, **options):
    trees = [{"words": sentence["words"]} for sentence in sentences]
    return said(client, json.dumps({"trees": trees}), **options)


@pytest.mark.parametrize(
    "file",
    [
        "ud-other/en_ewt-2.16-dev.conllu.gz",
        "sr19/T1-dev/en_ewt-ud-dev.conllu.gz",
        "sr19/T2-dev/en_ewt-ud-dev_DEEP.conllu.gz",
    ],
)
def test_the_words_of_real_trees_come_back_as_the_same_sentence(ready, data, file):
    trees = gzip.decompress((data / file).read_bytes()).split(b"\n\n")[:2000:20]
    first = said(ready, b"\n\n".join(trees))
    assert len(first) == 100 and all(sentence["text"] for sentence in first)
    assert [s["text"] for s in sent_back(ready, first)] == [s["text"] for s in first]


def test_words_come_back_with_their_xpos_and_hints(ready):
    rows = "1 _ cat NOUN NNS lin=+1 2 nsubj _ _\n2 _ walk VERB VBD _ 0 root _ _"
    assert sent_back(ready, said(ready, rows))[0]["text"] == "Walked cats"


def test_the_python_of_a_built_clause_says_the_same(ready, capsys):
    thing = {"lemma": 'the "box"', "adjectives": ["red"], "det": "a"}
    parts = {"verb": "find", "subject": PRONOUN, "object": thing, "model": "en"}
    built = ready.post("/build", json=parts | {"passive": True, "question": "why"}).json()
    exec(built["python"], {})
    (sentence,) = said(ready, built["conllu"], model="en")
    assert (
        capsys.readouterr().out[:-1] == sentence["text"] == 'Why is a red the "box" found by her?'
    )
    ranks = [word["hint"] for word in sentence["words"] if word["head"] == 6]
    assert ranks == [-3, -2, -1, 1, 2]


@pytest.mark.parametrize("code", treesay.list_languages())
def test_each_ready_language_has_examples_without_a_flaw(ready, code):
    own = pages.examples()[code]
    texts = list(own["trees"].values())
    if "clause" in own:
        texts.append(ready.post("/build", json=own["clause"]).json()["conllu"])
    for sentence in said(ready, "\n".join(texts), model=code, n_best=5):
        assert sentence["text"] and not sentence["warnings"]
        assert all(other["text"].count('"') % 2 == 0 for other in sentence["alternatives"])


def test_the_reference_has_every_key_of_a_record(client, cases):
    body = (cases / "cycle.conllu").read_bytes() + b"\n1 a a ODD _ _ 0 root _ _"
    good, bad, _, flawed = client.post("/explain?n_best=2", content=body).json()["sentences"]
    assert {*good, *bad} == {*records.SentenceRecord.model_fields}
    assert {*good["alternatives"][0]} == {*records.ReadingRecord.model_fields}
    assert {*good["words"][0]} == {*records.WordRecord.model_fields}
    assert {*flawed["warnings"][0]} == {*records.FaultRecord.model_fields}
    assert "<h3>WordRecord</h3>" in client.get("/docs").text


def test_the_references_curl_lines_work_and_its_sample_is_true(ready):
    blocks = [*map(html.unescape, re.findall(r"(?s)<pre.*?>(.*?)</pre>", ready.get("/docs").text))]
    calls = [shlex.split(block) for block in blocks if "--json" in block]
    answers = [ready.post(url, json=json.loads(body)) for _, url, _, body in calls]
    assert [answer.status_code for answer in answers] == [200] * 4

    def without_scores(text):
        return json.loads(text, parse_float=lambda _: 0)

    (sample,) = (block for block in blocks if block.startswith("{"))
    assert without_scores(sample) == without_scores(answers[0].text)


def test_text_that_is_no_conllu_gets_a_record_and_not_422(client):
    assert "1 column" in said(client, "Otters swim.")[0]["error"]["cause"]


def test_work_stops_when_its_client_has_gone(service, monkeypatch):
    begun, gone, ended, recorded = threading.Event(), threading.Event(), threading.Event(), []
    answer = service.answer

    def record(*given):
        recorded.append(given)
        begun.set()
        gone.wait(60)
        return "{}"

    def watched(*request):
        try:
            return answer(*request)
        finally:
            ended.set()

    async def receive():
        if bodies:
            return {"type": "http.request", "body": bodies.pop()}
        await asyncio.to_thread(begun.wait, 60)
        return {"type": "http.disconnect"}

    async def send(message):
        gone.set()

    monkeypatch.setattr(service_module, "_record", record)
    monkeypatch.setattr(service, "answer", watched)
    bodies = [json.dumps({"trees": BODY["trees"] * 50}).encode()]
    scope = {"type": "http", "method": "POST", "path": "/realize", "query_string": b""}
    asyncio.run(create_app(service)(scope | {"headers": []}, receive, send))
    assert ended.wait(60) and len(recorded) == 1


def test_an_order_that_beat_a_likelier_one_says_why(ready, data):
    text = "\n".join(read_lines(data / "ud-other/en_ewt-2.16-dev.conllu.gz"))
    trees = "\n\n".join(text.split("\n\n")[:150])
    sentences = ready.post("/explain?no_hints=true", content=trees).json()["sentences"]
    overruled = [order for own in sentences for order in own["orders"] if order["rank"]]
    assert overruled and all(order["objection"] for order in overruled if order["runner_up"])
