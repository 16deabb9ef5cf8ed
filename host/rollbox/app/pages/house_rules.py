"""Set up: the sets of house rules, a form made from the declarations of their keys, and a card."""

from collections.abc import Mapping

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rollbox.analysis.games import counters_of, odds_of
from rollbox.app.games import view_of
from rollbox.app.pages.forms import answer, box, device, done, from_device, labelled
from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.rule_sets import prepare_table, remove_set
from rollbox.sync import push_set
from rollbox.text.names import name_meant, typed_name
from rollbox.text.rules_file import read_value
from rollbox.text.settings import word_for
from rollbox_core.errors import Refused
from rollbox_core.games import GAMES, kind_named, preset, preset_names
from rollbox_core.kind import Key
from rollbox_core.rules import MAX_RULES_NAME, Rules, presets_of

pages = Blueprint("house_rules", __name__, url_prefix="/setup/rules")


@pages.route("", methods=["GET", "POST"])
def sets() -> ResponseReturnValue:
    def show() -> str:
        # The games with most to change come first.
        kinds = sorted(GAMES, key=lambda kind: -len(kind.keys))
        presets = [rules for kind in kinds for rules in presets_of(kind)]
        return render_template("rule_sets.html", own=from_device(Client.rule_sets), presets=presets)

    return answer(show, remove=_remove)


def _remove() -> ResponseReturnValue:
    with device() as client:
        name = remove_set(client, request.form["name"])
    return done(f"Removed {name} from the Rollbox.")


@pages.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    """`from` names a preset to start from, and `own` one of the device's sets to change or copy."""
    return answer(_show_form, send=_send)


def _show_form() -> str:
    if request.method == "POST":
        values = request.form.to_dict()
    else:
        rules = _own_set() if "own" in request.args else preset(request.args["from"])
        name = "" if "copy" in request.args else request.args.get("own", "")
        values = _as_typed(rules) | {"name": name, "was": name}
    kind = kind_named(values["game"])
    return render_template(
        "rules_form.html", kind=kind, values=values, hints=view_of(kind).KEY_HINTS
    )


def _own_set() -> Rules:
    with device() as client:
        for rules in client.rule_sets():
            if rules.name == request.args["own"]:
                return rules
    raise RollboxError(f"this Rollbox has no rules called {request.args['own']}.")


def _as_typed(rules: Rules) -> dict[str, str]:
    """What `_read_rules` reads."""
    values = {key.name: rules.value(key.name) for key in rules.kind.keys}
    words = {name: word_for(value) for name, value in values.items() if value is not None}
    return words | {"game": rules.game, "name": rules.name}


def _read_rules(typed: Mapping[str, str]) -> Rules:
    kind = kind_named(typed["game"])
    rules = Rules(kind, "custom", {})
    for key in sorted(kind.keys, key=lambda key: bool(key.needs)):  # each after what it needs
        with box(key.name), labelled({key.name: key.label}):
            text = typed.get(key.name, "").strip()
            if text or (key.name in typed and key.default is not None):
                rules = _with_value(rules, key, text or "0")
    return rules


def _with_value(rules: Rules, key: Key, text: str) -> Rules:
    value = read_value(key, text)
    try:
        return rules.changed({key.name: value})
    except Refused as clash:
        assert key.needs
        other, needed = key.needs
        shown = {True: "Yes", False: "No"}[needed] if isinstance(needed, bool) else needed
        raise RollboxError(
            f"{key.name} goes only with “{rules.kind.key(other).label}” set to {shown}. "
            "Change one of the two."
        ) from clash


def _send() -> ResponseReturnValue:
    rules, was = _read_rules(request.form), request.form["was"]
    with box("name"):
        name = typed_name(request.form["name"], MAX_RULES_NAME)
        # Elsewhere such a name means the preset. A set that already has one can keep it.
        if name != was and (taken := name_meant("-".join(name.split()), preset_names())):
            raise RollboxError(f"every Rollbox has rules called {taken}. Give yours another name.")
    rules = rules.changed({}, name)
    table = prepare_table(rules)
    with device() as client:
        others = [each.name for each in client.rule_sets() if each.name != was]
        with box("name"):
            if name != was and (taken := name_meant(name, others)):
                raise RollboxError(
                    f"the Rollbox has rules called {taken} already. Give these another name, "
                    "or go to House rules and change those."
                )
        push_set(client, rules, table, replaces=was)
    sent = f"Sent {name} to the Rollbox" + (
        f", in place of {was}." if was not in ("", name) else "."
    )
    next_step = "To play by them, hold Bank and choose New game, then Rules."
    if was:
        next_step = "A game that is under way keeps the rules that it began with."
    return done(f"{sent} {next_step}", url_for(".sets"))


@pages.post("/preview")
def preview() -> str:
    rules, odds, problem = None, None, None
    try:
        rules = _read_rules(request.form)
        odds = odds_of(rules).figures
    except (RollboxError, Refused) as refusal:
        problem = str(refusal)
    return render_template(
        "rules_preview.html",
        rules=rules and Rules(rules.kind, request.form["name"], rules.values),
        counters=counters_of(rules) if rules else [],
        odds=odds,
        problem=problem,
    )


@pages.app_template_global()
def card_url(rules: Rules) -> str:
    """It spells the rules out, so they need be saved nowhere."""
    return url_for("house_rules.card", **_as_typed(rules))  # type: ignore[arg-type]


@pages.get("/card")
def card() -> str:
    read = _read_rules(request.args)
    rules = Rules(read.kind, request.args["name"][:MAX_RULES_NAME], read.values)
    paragraphs = list(view_of(rules.kind).explain(rules))
    return render_template(
        "card.html", rules=rules, counters=counters_of(rules), paragraphs=paragraphs
    )
