"""The forms of Set up, with the virtual device."""

import re
from functools import partial
from html.parser import HTMLParser

import pytest

from rollbox.app.games import view_of
from rollbox.app.pages.house_rules import card_url
from rollbox.device.client import Client
from rollbox.sync import push_set
from rollbox_core.games import GAMES, preset, preset_names
from rollbox_core.rules import presets_of


class Fields(HTMLParser):
    """What a browser would send for a page's fields."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "input":
            self.values[found["name"]] = found["value"]
        elif tag == "select":
            self._select = found["name"]
        elif tag == "option" and "selected" in found:
            self.values[self._select] = found["value"]


def on_device(app, read):
    with app.parts.connection.client() as client:
        return read(client)


def test_names_are_cleaned_and_those_that_look_alike_get_a_warning(app):
    reply = app.post("/setup/players", do="add", names=" Zoe\u0308 ,Zo\u200be,,")
    assert on_device(app, lambda client: client.players()) == ["Zoë", "Zoe"]
    assert "&#39;Zoë&#39; and &#39;Zoe&#39; look alike" in reply.text
    refusal = app.post("/setup/players", do="add", names="Bob, Bartholomew the Third")
    assert Fields(refusal).values["names"] == "Bob, Bartholomew the Third"
    assert "too long" in refusal.text


def test_settings_changed_on_the_device_meanwhile_are_left_alone(app):
    form = Fields(app.get("/setup/settings")).values
    on_device(app, lambda client: client.change_settings({"brightness": 5}))
    refusal = app.post("/setup/settings", **form | {"coach": "true", "pin_roll": "99"})
    assert (refusal.status_code, Fields(refusal).values["coach"]) == (422, "true")
    app.post("/setup/settings", **form | {"coach": "true"})
    settings = on_device(app, lambda client: client.settings())
    assert (settings["coach"], settings["brightness"]) == (True, 5)


def test_the_rules_form_carries_every_preset_unchanged(app):
    for name in preset_names():
        form = Fields(app.get(f"/setup/rules/edit?from={name}")).values
        app.post("/setup/rules/edit", **form | {"name": "Ours", "was": "Ours"})
        assert on_device(app, lambda client: client.rule_sets()) == [
            preset(name).changed({}, "Ours")
        ]


def test_refused_rules_stay_in_the_form_and_can_be_changed_again_once_sent(app):
    form = Fields(app.get("/setup/rules/edit?from=classic")).values
    form |= {"name": "Gran's", "target": "10,010", "stars": "true"}
    refusal = app.post("/setup/rules/edit", **form)
    assert "“Target” cannot be 10010" in refusal.text
    assert Fields(refusal).values == form

    assert "Sent Gran&#39;s" in app.post("/setup/rules/edit", **form | {"target": "10,000"}).text
    form["target"] = "10000"
    assert "has rules called Gran&#39;s already" in app.post("/setup/rules/edit", **form).text
    assert Fields(app.get("/setup/rules/edit?own=Gran's")).values == form | {"was": "Gran's"}


def sets_on(app):
    return {rules.name: rules["target"] for rules in on_device(app, Client.rule_sets)}


def refused_box(reply):
    assert reply.status_code == 422
    return re.search(r'data-box="(\w*)', reply.text)[1]


def test_a_set_is_renamed_on_a_full_device_and_has_no_twin(app, rollbox, tmp_path):
    for name in ["Gran's", *"ABCDEFG"]:
        on_device(app, partial(push_set, rules=preset("classic").changed({}, name), table=b""))
    form = Fields(app.get("/setup/rules/edit?own=A")).values
    assert refused_box(app.post("/setup/rules/edit", **form | {"name": "gran\u2019s"})) == "name"
    reply = app.post("/setup/rules/edit", **form | {"name": "Ours", "target": "3000"})
    assert "Sent Ours to the Rollbox, in place of A." in reply.text

    (tmp_path / "Gran\u2019s.toml").write_text("target = 2000")
    assert rollbox("rules", "push", tmp_path / "Gran\u2019s.toml", "--port", "sim").code == 0
    app.await_state("ready")
    assert sets_on(app) == {"Gran\u2019s": 2000, "Ours": 3000} | dict.fromkeys("BCDEFG", 5000)


def test_a_set_that_is_named_like_a_preset_opens_as_itself(app):
    form = Fields(app.get("/setup/rules/edit?from=classic")).values
    assert refused_box(app.post("/setup/rules/edit", **form | {"name": "Six dice"})) == "name"
    rules = preset("classic").changed({"target": 3000}, "Six dice")
    on_device(app, partial(push_set, rules=rules, table=b""))
    form = Fields(app.get("/setup/rules/edit?own=Six dice")).values
    assert (form["target"], form["dice"]) == ("3000", "5")
    app.post("/setup/rules/edit", **form | {"target": "4000"})
    assert sets_on(app) == {"Six dice": 4000}


@pytest.mark.parametrize(
    ("page", "typed", "said"),
    [
        ("rules/edit", {"no_counters": "500"}, "goes only with “Dice” set to 6"),
        ("rules/edit", {"rounds": "5", "stars": "true"}, "goes only with “Stars” set to No"),
        ("rules/edit", {"points_444": "7"}, "“444” cannot be 7"),
        ("rules/edit", {"low_straight": "lots"}, "lots"),
        ("settings", {"pin_roll": "x"}, "“Roll pin” cannot be"),
        ("settings", {"pin_bank": "15", "pin_piezo": "8"}, "bank and roll cannot share GP15"),
    ],
)
def test_a_refusal_marks_its_box_and_names_no_key(app, page, typed, said):
    form = Fields(app.get(f"/setup/{page}?from=classic")).values | {"name": "Ours"}
    reply = app.post(f"/setup/{page}", **form | typed)
    message = re.search(r'class="message refused".*?>(.*)</p>', reply.text)[1]
    assert (refused_box(reply), said in message, "_" in message) == (next(iter(typed)), True, False)


def test_the_card_tells_of_every_key_that_is_changed(idle_app):
    def card(rules):
        with idle_app.http.application.test_request_context():
            return idle_app.get(card_url(rules)).text.partition("<article")[2]

    for kind in GAMES:
        base = presets_of(kind)[0]
        base = base.changed({"dice": 6}) if "dice" in base.values else base
        usual = card(base)
        for key in kind.keys:
            others = [value for value in key.allowed[:50] if value != base.value(key.name)]
            for value in others if key.value_type is str else others[-1:]:
                assert card(base.changed({key.name: value})) != usual, key.name


def test_the_scoring_table_and_the_odds_follow_the_form(idle_app, rollbox):
    form = Fields(idle_app.get("/setup/rules/edit?from=classic")).values
    mean = rollbox("odds", "--json").json["expected_points"]
    assert f"{mean:.0f} points" in idle_app.post("/setup/rules/preview", **form).text
    changed = idle_app.post("/setup/rules/preview", **form | {"low_straight": "2350"}).text
    assert "2,350" in changed
    assert f"{mean:.0f} points" not in changed


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_key_and_word_is_explained(kind):
    keys = [key for key in kind.keys if key.default is not None]
    words = [f"{key.name}={word}" for key in keys if key.value_type is str for word in key.allowed]
    assert set(view_of(kind).KEY_HINTS) == {key.name for key in keys} | set(words)
