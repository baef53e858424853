"""`treesay assess`. Every rating made here is simulated."""

import csv
import json
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import pytest

QUALITY = {"good": 80, "fair": 60, "poor": 40}


@pytest.fixture
def prepare(cli, toy_treebank, tmp_path):
    references = cli("convert", toy_treebank, "--to", "references").out
    for system, spoilt in zip(QUALITY, ("children", " the ", "e"), strict=True):
        (tmp_path / f"{system}.txt").write_text(references.replace(spoilt, " </script><b>x "))

    def run(name="study", criterion="readability"):
        outputs = [tmp_path / f"{system}.txt" for system in QUALITY]
        flags = ["-r", toy_treebank, "--criterion", criterion, "--sentences", 80]
        assert cli("assess", "prepare", *outputs, *flags, "-o", tmp_path / name).code == 0
        with (tmp_path / name / "key.csv").open(encoding="utf-8-sig") as stream:
            return tmp_path / name, list(csv.DictReader(stream))

    return run


def careful(item, random):
    level = {"REF": 90, "BAD_REF": QUALITY[item["system"]] - 30}.get(
        item["type"], QUALITY[item["system"]]
    )
    return max(0, min(100, round(random.gauss(level, 8))))


def save(study, key, rater, rate):
    rows = [f"{rater},{item['batch']},{item['item']},{rate(item)}\n" for item in key]
    (study / "ratings" / f"{rater}.csv").write_text("rater,batch,item,score\n" + "".join(rows))


def analyze(cli, study, *flags):
    out = cli(
        "assess", "analyze", *sorted((study / "ratings").iterdir()), "--format", "json", *flags
    ).out
    return json.loads(out)[0]


def test_the_published_wmt_rankings_are_reproduced(cli, data):
    folder = data / "ratings"
    out = cli("assess", "analyze", folder / "ad-latest.csv", "--format", "json").out
    found = {ranking["dataset"]: ranking["systems"] for ranking in json.loads(out)}
    clusters = [line.split() for line in (folder / "clusters.csv").read_text().splitlines()]
    for pair in ("xh-zu", "zu-xh"):
        lines = (folder / f"ad-sys-ranking-{pair}-z.csv").read_text().splitlines()
        published = [(float(mean), float(z), name) for mean, z, _, _, name in map(str.split, lines)]
        assert [
            (round(s["mean"], 1), round(s["z"], 3), s["system"]) for s in found[pair]
        ] == published
        ranks = [(int(row[2]), int(row[4])) for row in clusters if "-".join(row[:2]) == pair]
        assert [(s["wins"], s["rank"]) for s in found[pair]] == ranks


def test_batches_are_seeded_hold_twenty_controls_and_name_no_system(prepare):
    (study, key), (_, again) = prepare(), prepare("again")
    assert key == again
    for batch in {item["batch"] for item in key}:
        kinds = Counter(item["type"] for item in key if item["batch"] == batch)
        assert kinds == {"SYSTEM": 80, "BAD_REF": 10, "REPEAT": 5, "REF": 5}
    for file in [*(study / "pages").iterdir(), *(study / "mturk").iterdir()]:
        assert not any(word in file.read_text(encoding="utf-8") for word in [*QUALITY, "<b>x"])


def test_careless_raters_are_dropped_and_the_rest_rank_the_systems(
    cli, prepare, toy_treebank, tmp_path
):
    (study, key), random = prepare(), Random(0)
    for number in range(3):
        save(study, key, f"careful{number}", lambda item: careful(item, random))
        save(study, key, f"random{number}", lambda item: random.randint(0, 100))
    save(study, key, "constant", lambda item: 70)
    save(
        study,
        [i for i in key if i["type"] == "SYSTEM"][:9],
        "unchecked",
        lambda i: careful(i, random),
    )
    outputs = [tmp_path / f"{system}.txt" for system in QUALITY]
    cli("score", *outputs, "-r", toy_treebank, "--format", "json", "-o", tmp_path / "scores")
    result = analyze(cli, study, "--scores", tmp_path / "scores", "--report", tmp_path / "page")
    raters = {verdict["rater"]: verdict for verdict in result["raters"]}
    assert {name for name in raters if raters[name]["kept"]} == {
        "careful0",
        "careful1",
        "careful2",
        "unchecked",
    }
    assert all(raters[name]["reasons"] for name in raters if "careful" not in name)
    assert [(s["system"], s["cluster"]) for s in result["systems"]] == [
        ("good", 1),
        ("fair", 2),
        ("poor", 3),
    ]
    assert result["correlations"]["bleu"]["r"] > 0.8
    assert "<img" in (tmp_path / "page").read_text(encoding="utf-8")


@pytest.mark.parametrize(("level", "peers"), [(96, []), (80, ["good"])])
def test_the_references_are_tested_against_the_systems(cli, prepare, level, peers):
    (study, key), random = prepare(), Random(0)

    def rate(item):
        return level + random.randint(-4, 4) if item["type"] == "REF" else careful(item, random)

    for number in range(3):
        save(study, key, f"rater{number}", rate)
    result = analyze(cli, study)
    assert result["human"]["shares_cluster_with"] == peers
    assert result["human"]["p_values"]["fair"] < 0.05
    assert [(s["cluster"], s["wins"]) for s in result["systems"]] == [(1, 2), (2, 1), (3, 0)]
    table = cli("assess", "analyze", *(study / "ratings").iterdir()).out
    assert f"tested too: {peers[0] if peers else 'no system'}." in table


@pytest.mark.parametrize(("word", "is_large"), [("net", False), ("выдра", True)])
def test_a_batch_past_mechanical_turks_limit_is_warned_of(cli, tmp_path, word, is_large):
    for name in ("said", "wanted"):
        lines = (f"{name} {n} {f'{word} ' * 20}.\n" for n in range(80))
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
    flags = ["-r", tmp_path / "wanted", "--criterion", "meaning", "-o", tmp_path / "study"]
    code, _, err = cli("assess", "prepare", tmp_path / "said", *flags)
    assert code == 0 and ("65,535 bytes" in err) == is_large


def test_a_hosted_page_gives_a_code_that_any_platforms_export_may_hold(cli, prepare, page):
    study, key = prepare()
    handler = partial(SimpleHTTPRequestHandler, directory=study / "pages")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        link = f"http://127.0.0.1:{host.server_port}/{key[0]['batch']}.html?rater="
        page.goto(link + "Zo%C3%AB,%20B:1")
        page.keyboard.press("Enter")
        for item in key[:100]:
            is_bad = item["type"] == "BAD_REF" or (item["system"], item["type"]) == (
                "poor",
                "SYSTEM",
            )
            page.keyboard.press("Home" if is_bad else "End")
            page.keyboard.press("Enter")
        code = page.input_value("#code")
        page.goto(link + "another")
        assert page.is_visible("#start") and not page.is_visible("#rater")
        host.shutdown()
    (export := study / "ratings" / "export.csv").write_text(f'Id;Answer\n7;"here: {code}"\n')
    result = analyze(cli, study)
    assert [(r["rater"], r["ratings"]) for r in result["raters"]] == [("Zoë, B:1", 100)]
    assert [(s["system"], s["mean"]) for s in result["systems"]][-1] == ("poor", 0)
    export.write_text(f"Id;Answer\n7;{code[:255]}\n")
    assert "export.csv:2: the result code of" in cli("assess", "analyze", export).err


def test_a_bad_score_is_located(cli, prepare):
    study, key = prepare()
    save(study, key[:2], "rater", lambda item: 100 * int(item["item"]))
    code, _, err = cli("assess", "analyze", study / "ratings/rater.csv")
    assert code == 1 and "rater.csv:3: the score '200'" in err


def test_a_name_typed_in_two_ways_is_warned_of(cli):
    ratings = "rater;system;sentence;score\nr1;A;1;7.0E+01\nR1.;A;2;40,5\n"
    code, out, err = cli("assess", "analyze", "-", "--format", "json", stdin=ratings)
    assert (code, json.loads(out)[0]["systems"][0]["mean"]) == (0, 55.25)
    assert "'R1.' and 'r1' count as two raters" in err


def test_a_batch_is_filled_in_by_keyboard_in_a_browser(cli, prepare, page):
    (study, key), random = prepare(criterion="meaning"), Random(0)
    page.goto((study / "pages" / f"{key[0]['batch']}.html").as_uri())
    page.keyboard.type("=simulated\n")
    scores = [round(careful(item, random), -1) for item in key[:100]]
    for number, score in enumerate(scores):
        if number == 40:
            page.reload()
            assert page.inner_text("#number") == "41"
        steps = ["PageUp" if score > 50 else "PageDown"] * (abs(score - 50) // 10)
        for name in [*(steps or ["ArrowUp", "ArrowDown"]), "Enter"]:
            page.keyboard.press(name)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    download.value.save_as(saved := study / "ratings" / "saved.csv")
    rows = list(csv.DictReader(saved.read_text(encoding="utf-8-sig").splitlines()))
    assert [int(row["score"]) for row in rows] == scores and rows[0]["rater"] == "'=simulated"
    result = analyze(cli, study)
    assert [(r["rater"], r["ratings"], r["kept"]) for r in result["raters"]] == [
        ("=simulated", 100, True)
    ]
    assert [system["system"] for system in result["systems"]] == list(QUALITY)
