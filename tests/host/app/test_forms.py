"""The forms of Set up, with the virtual device."""

from html.parser import HTMLParser

import pytest

from rollbox.app.games import view_of
from rollbox_core.games import GAMES, preset, preset_names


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
    assert Fields(app.get("/setup/rules/edit?from=Gran's")).values == form | {"was": "Gran's"}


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
