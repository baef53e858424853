"""The playground, served by `treesay serve` and used in a real browser."""

import gzip
import re

import pytest
from helpers import table
from playwright.sync_api import expect
from remote import serving, until

import treesay
from treesay.grammar.phrases.words import languages
from treesay.server.pages import examples

expect.set_options(timeout=30_000)

FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
BAD = table("see VERB _ 5 obj")


def sentence(noun, verb):
    """A tree as a treebank has it, in 8 lines."""
    return (
        f"# sent_id = {noun}\n# text = The {noun} {verb}s.\n# note = mine\n"
        "1\tThe\tthe\tDET\tDT\tDefinite=Def|PronType=Art\t2\tdet\t2:det\t_\n"
        f"2\t{noun}\t{noun}\tNOUN\tNN\tNumber=Sing\t3\tnsubj\t3:nsubj\tSeen=Yes\n"
        f"3\t{verb}s\t{verb}\tVERB\tVBZ\t{FINITE}\t0\troot\t0:root\tSpaceAfter=No\n"
        "4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t3:punct\t_\n\n"
    )


THREE = sentence("shop", "open") + sentence("dog", "bark") + sentence("boat", "sink")
CLAUSES = {
    "fr": "Les filles ouvrent une porte verte.",
    "es": "Los niños abren una puerta verde.",
    "de": "Die Kinder öffnen eine grüne Tür.",
    "it": "Le ragazze aprono una porta verde.",
    "pt": "As meninas abrem uma porta verde.",
    "ru": "Девочки открывают зелёную дверь.",
    "nl": "De kinderen openen een groene deur.",
    "en": "Maria delivers the new laptops.",
}


@pytest.fixture(scope="module")
def address():
    with serving("en", *sorted(set(treesay.list_languages()) - {"en"})) as address:
        yield address


@pytest.fixture
def playground(page, address):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address)
    says(page, "An old otter often carried smooth pebbles to the river.")
    yield page
    assert all(url.removeprefix("blob:").startswith(address) for url in fetched)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.press(".cm-content", "ControlOrMeta+a")
    page.press(".cm-content", "ControlOrMeta+v")


def says(page, text):
    expect(page.locator("#sentence")).to_have_text(text)


def holds(page, text):
    """The editor draws only the lines in sight, so it is asked for its text."""
    read = """import("/playground/codemirror.js").then(({ EditorView }) =>
        EditorView.findFromDOM(document.querySelector(".cm-editor")).state.doc.toString())"""
    until(lambda: page.evaluate(read) == text)


def choose(page, form):
    page.click(f".word:has(bdi:text-is('{form}'))")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def state(page, field, value):
    page.fill(f"#editor [name={field}]", value)
    page.keyboard.press("Enter")


def hold_back(page, route):
    """Requests to a route wait in the list that this gives, until they are continued."""
    held = []
    page.route(f"**/{route}", lambda request: held.append(request))
    return held


def release(page, held):
    while not held:
        page.evaluate("new Promise(requestAnimationFrame)")
    held.pop().continue_()


def test_an_edit_changes_only_its_word_and_can_be_taken_back(playground):
    paste(playground, THREE)
    playground.click("#sentences :text('The dog barks.')")
    choose(playground, "dog")
    state(playground, "lemma", "seal")
    says(playground, "The seal barks.")
    holds(playground, edited := THREE.replace("dog", "seal").replace("id = seal", "id = dog"))
    press(playground, "plural")
    says(playground, "The seals bark.")
    for button, text in ("Undo", edited), ("Reset", THREE), ("Undo", edited), ("Redo", THREE):
        press(playground, button)
        holds(playground, text)


def test_a_bad_tree_among_good_ones_is_shown_at_its_line(playground):
    paste(playground, sentence("shop", "open") + BAD + sentence("boat", "sink"))
    listed = ["The shop opens.", "Line 9: the HEAD of 'see'", "The boat sinks."]
    expect(playground.locator("#sentences li")).to_contain_text(listed)
    expect(playground.locator("#source .bad")).to_have_text("9")
    playground.click("#error :text-is('Line 9')")
    assert playground.evaluate("getSelection().toString()") == BAD.strip()


def test_a_long_paste_is_realised_in_sight_with_a_sign_of_work(playground):
    playground.set_viewport_size({"width": 400, "height": 600})
    held = hold_back(playground, "list?*")
    paste(playground, THREE * 100 + BAD)
    expect(playground.locator("#busy")).to_be_in_viewport()
    release(playground, held)
    expect(playground.locator("#count")).to_have_text("300 sentences, 1 bad tree")
    expect(playground.locator("#sentences li").first).to_be_in_viewport()
    expect(playground.locator("#error")).to_be_in_viewport()
    expect(playground.locator("#error")).to_contain_text("Line 2401: the HEAD")
    expect(playground.locator("#busy")).to_be_hidden()
    assert not re.search("<request>|n_best", playground.inner_text("body"))


def test_a_stale_editor_leaves_the_text_alone(playground):
    held = hold_back(playground, "change")
    press(playground, "future")
    paste(playground, "broken")
    expect(playground.locator("#editor [name=lemma]")).to_be_disabled()
    release(playground, held)
    expect(playground.locator("#error")).to_contain_text("changed meanwhile, and was kept")
    expect(playground.locator("#editor")).to_be_hidden()
    holds(playground, "broken")


def test_a_verb_with_only_an_xpos_stays_inflected(playground):
    paste(playground, "1 _ cat NOUN NN _ 2 nsubj _ _\n2 _ sleep VERB VBZ _ 0 root _ _\n")
    says(playground, "Cat sleeps")
    choose(playground, "sleeps")
    state(playground, "lemma", "walk")
    says(playground, "Cat walks")


def test_the_verb_and_the_article_follow_a_plural(playground):
    choose(playground, "otter")
    press(playground, "plural")
    says(playground, "Old otters often carried smooth pebbles to the river.")
    expect(playground.locator("#arcs g")).to_have_count(9)
    playground.select_option("#example", "A list, with hints")
    choose(playground, "shop")
    press(playground, "plural")
    says(playground, "The shops sell nets, boxes and knives.")


def test_a_misspelt_feature_gets_a_warning(playground):
    choose(playground, "otter")
    state(playground, "feats", "Numbr=Plur")
    expect(playground.locator("#warnings")).to_contain_text("Line 7: the model never saw")
    state(playground, "feats", "Plural")
    expect(playground.locator("#error")).to_contain_text("Line 7: the feature 'Plural' is not")


def test_the_work_outlasts_a_reload_and_a_visit_elsewhere(playground):
    paste(playground, THREE)
    playground.click("#sentences :text('The boat sinks.')")
    playground.check("[name=keep_forms]")
    choose(playground, "sinks")
    press(playground, "past")
    says(playground, "The boat sank.")
    playground.reload()
    says(playground, "The boat sank.")
    playground.click("a:text-is('API')")
    playground.go_back()
    expect(playground.locator("[name=keep_forms]")).to_be_checked()
    says(playground, "The boat sank.")
    press(playground, "Undo")
    holds(playground, THREE)


def test_a_hint_moves_a_word_by_keyboard_alone(playground):
    playground.focus("#reset")
    for key in "Tab", "ArrowLeft":
        playground.keyboard.press(key)
    expect(playground.locator("#edited")).to_have_text("often")
    expect(playground.locator("#reasons")).to_contain_text("Why it stands here")
    for key in "Tab", "Tab", "1", "Enter":
        playground.keyboard.press(key)
    expect(playground.locator(".word[aria-pressed=true]")).to_have_text("oftenADV +1")
    expect(playground.locator("#sentence")).to_contain_text(re.compile(r"carried .*often.*\.$"))


def test_a_dropped_file_is_realised_and_its_results_downloaded(playground, tmp_path):
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "mine.conllu"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    playground.evaluate(drop, THREE)
    expect(playground.locator("#count")).to_have_text("3 sentences")
    with playground.expect_download() as download:
        press(playground, "Download")
    assert download.value.path().read_text() == "The shop opens.\nThe dog barks.\nThe boat sinks.\n"
    (tmp_path / "latin.conllu").write_bytes(b"caf\xe9 ")
    playground.set_input_files("#file", tmp_path / "latin.conllu")
    expect(playground.locator("#error")).to_contain_text("latin.conllu is no UTF-8")
    (tmp_path / "packed.gz").write_bytes(gzip.compress(sentence("owl", "call").encode()))
    playground.set_input_files("#file", tmp_path / "packed.gz")
    says(playground, "The owl calls.")


def test_a_clause_is_built_with_its_python(playground):
    playground.click("#builder summary")
    playground.fill("[name=object-lemma]", "knife")
    playground.select_option("#clause [name=tense]", "past")
    press(playground, "Build")
    says(playground, "Maria delivered the new knives.")
    playground.check("#clause [name=passive]")
    says(playground, "The new knives were delivered by Maria.")
    expect(playground.locator("#python")).to_contain_text('tense="past", passive=True, )')


def test_another_language_brings_its_examples_but_spares_the_users_trees(playground):
    playground.select_option("#model", "fr")
    holds(playground, next(iter(examples()["fr"]["trees"].values())))
    expect(playground.locator("#clause [name=verb]")).to_have_value("ouvrir")
    paste(playground, THREE)
    playground.select_option("#model", "en")
    expect(playground.locator("#example")).to_contain_text("A river scene")
    holds(playground, THREE)


def test_a_deep_tree_and_engines_side_by_side(playground):
    playground.check("#compare")
    playground.select_option("#example", index=4)
    says(playground, "The keeper is mending an old net.")
    expect(playground.locator("#engines b")).to_have_text(["neural", "grammar", "grammar-2019"])
    press(playground, "past")
    says(playground, "The keeper was mending an old net.")
    choose(playground, "was")
    expect(playground.locator("#no-row")).to_be_visible()


def test_markup_stays_text_and_right_to_left_fits_a_narrow_screen(playground):
    playground.set_viewport_size({"width": 340, "height": 700})
    marked = "# sent_id = <s>\n" + table("see VERB <i>=<i> 0 root\n<img/src=x> <b> _ 1 <u>")
    paste(playground, marked + table("<em> VERB _ 5 obj"))
    expect(playground.locator("#sentence")).to_contain_text("<img/src=x>")
    expect(playground.locator("#error")).to_contain_text("<em>")
    expect(playground.locator("img, b:not(.hint), i, u, s, em")).to_have_count(0)
    paste(playground, table("وصل VERB _ 0 root\nالقارب NOUN lin=+1 1 nsubj"))
    says(playground, "وصل القارب")
    first, second = (word.bounding_box()["x"] for word in playground.locator(".word").all())
    assert first > second
    playground.click("#builder summary")
    assert playground.evaluate("document.documentElement.scrollWidth") <= 340


def open_file(page, text):
    file = {"name": "many.conllu", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("#file", file)


def test_a_thousand_trees_show_work_at_once_and_typing_redraws_little(playground):
    held = hold_back(playground, "list?*")
    open_file(playground, THREE * 334)
    expect(playground.locator("#busy")).to_be_visible()
    choose(playground, "pebbles")  # The page responds while it waits.
    expect(playground.locator("#edited")).to_have_text("pebbles")
    release(playground, held)
    expect(playground.locator("#count")).to_have_text("1,002 sentences")
    playground.unroute("**/list?*")
    assert playground.locator(".cm-line").count() < 200
    untouched = playground.locator("#sentences li").nth(1).element_handle()
    playground.click(".cm-line:has-text('Seen=Yes')", position={"x": 2, "y": 5})
    for key in "Home", *["ArrowRight"] * 7, *"work":
        playground.keyboard.press(key)
    expect(playground.locator("#sentences li").first).to_contain_text("The workshop opens.")
    assert untouched.evaluate("item => item.isConnected")


@pytest.mark.parametrize("by", ["a button", "a field", "typing"])
def test_ctrl_z_takes_back_the_last_change_alone(playground, by):
    paste(playground, THREE)
    says(playground, "The shop opens.")
    choose(playground, "shop")
    if by == "a button":
        press(playground, "plural")
    elif by == "a field":
        state(playground, "lemma", "gate")
    else:
        playground.click(".cm-line:has-text('Seen=Yes')", position={"x": 2, "y": 5})
        for key in "Home", *["ArrowRight"] * 7, *"pet":
            playground.keyboard.press(key)
    changed = {"a button": "The shops open.", "a field": "The gate opens."}
    says(playground, changed.get(by, "The petshop opens."))
    playground.keyboard.press("ControlOrMeta+z")
    says(playground, "The shop opens.")
    holds(playground, THREE)
    playground.keyboard.press("ControlOrMeta+Shift+Z")
    says(playground, changed.get(by, "The petshop opens."))


def test_a_file_just_under_the_limit_is_realised_and_can_be_changed(playground):
    """Its tabs would take it past the limit in JSON."""
    text = sentence("shop", "open").replace("mine", "m\t" * 19_000) * 99
    assert 3_700_000 < len(text) < 4_000_000
    open_file(playground, text)
    expect(playground.locator("#count")).to_have_text("99 sentences")
    press(playground, "past")
    says(playground, "The shop opened.")


@pytest.mark.parametrize("text", [table("go VERB _ 0 root") * 10_001, "#" * 4_000_001], ids=len)
def test_a_file_past_a_limit_leaves_the_old_text(playground, text):
    paste(playground, THREE)
    says(playground, "The shop opens.")
    open_file(playground, text)
    expect(playground.locator("#error")).to_contain_text("your text was kept")
    holds(playground, THREE)
    says(playground, "The shop opens.")


def test_a_built_clause_follows_the_model(playground, capsys):
    playground.click("#builder summary")
    press(playground, "Build")
    says(playground, "Maria delivers the new laptops.")
    assert sorted(CLAUSES) == languages()
    for code, text in CLAUSES.items():
        if code not in treesay.list_languages():
            continue
        playground.select_option("#model", code)
        says(playground, text)
        verb = playground.input_value("#clause [name=verb]")
        expect(playground.locator("#python")).to_contain_text(f'"{verb}"')
        exec(playground.inner_text("#python"))
        assert capsys.readouterr().out == f"{text}\n"


def test_the_builder_is_offered_in_just_its_languages(playground):
    playground.click("#builder summary")
    press(playground, "Build")
    says(playground, "Maria delivers the new laptops.")
    playground.select_option("#model", "ja")
    expect(playground.locator("#builder")).to_be_hidden()
    holds(playground, examples()["ja"]["trees"]["A first tree"])
    expect(playground.locator("#count")).to_have_text("1 sentence")
    expect(playground.locator("#error")).to_be_hidden()


def test_a_noun_of_either_gender(playground):
    playground.select_option("#model", "es")
    playground.click("#builder summary")
    playground.fill("[name=subject-lemma]", "policía")
    playground.uncheck("[name=subject-plural]")
    playground.fill("[name=subject-det]", "la")
    press(playground, "Build")
    says(playground, "La policía abre una puerta verde.")
    playground.fill("[name=subject-det]", "uno")
    playground.select_option("[name=subject-gender]", "feminine")
    playground.select_option("[name=mood]", "conditional")
    says(playground, "Una policía abriría una puerta verde.")


def test_a_clause_that_cannot_be_said_leaves_the_text(playground):
    paste(playground, THREE)
    playground.select_option("#model", "fr")
    playground.click("#builder summary")
    playground.fill("#clause [name=modal]", "would")
    press(playground, "Build")
    expect(playground.locator("#error")).to_contain_text("'would'")
    holds(playground, THREE)


def test_the_words_in_which_engines_differ_are_marked_in_view(playground):
    """The answer of one engine is made up, so that the test does not hang on a model's taste."""
    playground.set_viewport_size({"width": 390, "height": 660})
    said = {"text": "Often an old otter carried smooth stones to the river.", "confidence": 0.5}
    answer = {"engine": "grammar", "sentences": [said]}
    playground.route(re.compile("/realize.*engine=grammar&"), lambda own: own.fulfill(json=answer))
    playground.check("#compare")
    marks = playground.locator("#engines li").nth(1).locator("mark")
    expect(marks).to_have_text(["Often", "stones"])
    expect(marks.last).to_be_in_viewport()
    expect(playground.locator("#engines li").first.locator("mark")).to_have_count(0)


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ({"probability": 0.7}, "it is the likelier"),
        ({"rank": 1, "objection": "has the adjectives out of order"}, "the second has the adjec"),
        ({"rank": 1}, "the whole sentence reads better"),
        ({"rules": [{"pattern": ["[VERB]"], "count": 2, "total": 3}]}, "follows the rules below"),
    ],
)
def test_the_page_says_why_an_order_won(playground, choice, reason):
    def answer(route):
        found = route.fetch().json()
        for order in found["sentences"][0]["orders"]:
            order |= {"probability": 0.1, "runner_up_probability": 0.2, **choice}
        route.fulfill(json=found)

    playground.route("**/explain?*", answer)
    playground.reload()
    expect(playground.locator("#verdict")).to_contain_text(reason)


def test_the_page_goes_on_when_the_server_is_back(page):
    with serving("en") as address:
        page.goto(address)
        expect(page.locator("#count")).to_have_text("1 sentence")
    page.select_option("#example", "A list, with hints")
    expect(page.locator("#error")).to_contain_text("The server does not answer")
    with serving("en", port=address.rstrip("/").rpartition(":")[2]):
        says(page, "The shop sells nets, boxes and knives.")
        expect(page.locator("#error")).to_be_hidden()


def test_a_click_on_a_bad_tree_goes_to_its_line(playground):
    paste(playground, THREE * 20 + BAD + THREE * 20)
    playground.click("#sentences .bad")
    expect(playground.locator("#source .bad")).to_have_text("481")
    expect(playground.locator("#source .bad")).to_be_in_viewport()
    assert playground.evaluate("getSelection().toString()") == BAD.strip()


def test_the_buttons_show_what_a_word_is_now(playground):
    pressed = playground.locator("#choices [aria-pressed=true]:visible")
    choose(playground, "pebbles")
    expect(pressed).to_have_text(["plural"])
    press(playground, "singular")
    expect(pressed).to_have_text(["singular"])
    choose(playground, "carried")
    expect(pressed).to_have_text(["past", "simple", "affirmative", "active", "statement"])
    press(playground, "future")
    expect(pressed.first).to_have_text("future")
    playground.select_option("#example", "A deep tree: content words only")
    expect(pressed).to_contain_text(["present", "progressive"])


def test_messages_name_the_pages_controls(playground):
    playground.check("[name=keep_forms]")
    expect(playground.locator("#warnings")).to_contain_text("untick Keep forms")
    playground.uncheck("[name=keep_forms]")
    paste(playground, examples()["de"]["trees"]["A first tree"])
    expect(playground.locator("#warnings")).to_contain_text("choose de as the Model")
    playground.select_option("#model", "ja")
    paste(playground, examples()["en"]["trees"]["A deep tree: content words only"])
    expect(playground.locator("#error")).to_contain_text("Track to “shallow”, under More options")
    assert "--" not in playground.text_content("main")


def test_a_phone_shows_the_sentence_first_and_while_a_word_is_changed(playground):
    playground.set_viewport_size({"width": 360, "height": 600})
    playground.reload()
    expect(playground.locator(".word").first).to_be_attached()
    expect(playground.locator("#sentence")).to_be_in_viewport(ratio=1)
    playground.click("#builder summary")
    expect(playground.locator("#sentence")).to_be_in_viewport(ratio=1)


def test_a_port_in_use_gets_a_message(cli, address):
    code, _, err = cli("serve", "--port", address.rstrip("/").rpartition(":")[2])
    assert code == 1 and "choose another --port" in err
