"""The playground, served by `treesay serve` and used in a real browser."""

import re
import subprocess
import sys

import pytest
from helpers import table
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "treesay", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        found = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stderr)
        yield next(filter(None, found))[0]
        server.terminate()


@pytest.fixture
def playground(page, address):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address)
    expect(page.locator("#sentence")).to_contain_text("An old otter")
    yield page
    assert all(url.startswith(address) for url in fetched)


def test_the_sentence_follows_an_edit(playground):
    playground.click(".word:has-text('pebbles')")
    expect(playground.locator("#reasons")).to_contain_text("Why it stands here")
    playground.fill("input[name=lemma]", "knife")
    expect(playground.locator("#sentence")).to_contain_text("smooth knives to the river")
    playground.select_option("select[name=Number]", "Sing")
    expect(playground.locator("#sentence")).to_contain_text("smooth knife to the river")
    expect(playground.locator("#arcs g")).to_have_count(10)


def test_a_deep_tree_and_engines_side_by_side(playground):
    playground.check("#compare")
    playground.select_option("#example", index=3)
    expect(playground.locator("#sentence")).to_contain_text("is mending an old net")
    expect(playground.locator("#engines h2")).to_have_text(["neural", "grammar", "grammar-2019"])
    playground.select_option("select[name=Tense]", "Past")
    expect(playground.locator("#sentence")).to_contain_text("was mending an old net")


def test_pasted_markup_stays_text_and_a_bad_tree_is_explained(playground):
    playground.fill("#source", table("see VERB <i>=<i> 0 root\n<img/src=x> <b> _ 1 <u>"))
    expect(playground.locator("#sentence")).to_contain_text("<img/src=x>")
    expect(playground.locator("main :is(img, b, i, u)")).to_have_count(0)
    playground.fill("#source", table("see VERB _ 5 obj"))
    expect(playground.locator("#error")).to_contain_text("out of range")


def test_right_to_left_text_on_a_narrow_screen(playground):
    playground.set_viewport_size({"width": 340, "height": 700})
    playground.fill("#source", table("وصل VERB _ 0 root\nالقارب NOUN lin=+1 1 nsubj"))
    expect(playground.locator("#sentence")).to_have_text("وصل القارب")
    first, second = (word.bounding_box()["x"] for word in playground.locator(".word").all())
    assert first > second
    assert playground.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_port_in_use_gets_a_message(cli, address):
    code, _, err = cli("serve", "--port", address.rstrip("/").rpartition(":")[2])
    assert code == 1 and "choose another --port" in err
