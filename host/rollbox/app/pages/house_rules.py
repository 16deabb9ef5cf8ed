"""Set up: the sets of house rules, and a form made from the declarations of their keys."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rollbox.analysis.games import counters_of, odds_of
from rollbox.app.games import view_of
from rollbox.app.pages.forms import answer, device, done, from_device
from rollbox.base.errors import RollboxError
from rollbox.device.client import Client
from rollbox.device.rule_sets import prepare_table, remove_set
from rollbox.sync import push_set
from rollbox.text.names import typed_name
from rollbox.text.rules_file import read_value, rules_named
from rollbox.text.settings import word_for
from rollbox_core.errors import Refused
from rollbox_core.games import GAMES, kind_named, preset_names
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
    return answer(_show_form, send=_send)


def _show_form() -> str:
    if request.method == "POST":
        kind, values = kind_named(request.form["game"]), request.form.to_dict()
    else:
        rules = rules_named(request.args["from"], _sets_on_device)
        kind, values = rules.kind, {"name": "" if rules.name in preset_names() else rules.name}
        values["was"] = values["name"]
        for key in kind.keys:
            value = rules.value(key.name)
            values[key.name] = "" if value is None else word_for(value)
    return render_template(
        "rules_form.html", kind=kind, values=values, hints=view_of(kind).KEY_HINTS
    )


def _sets_on_device() -> dict[str, Rules]:
    with device() as client:
        return {rules.name: rules for rules in client.rule_sets()}


def _typed_rules() -> Rules:
    kind, values = kind_named(request.form["game"]), {}
    for key in kind.keys:
        typed = request.form[key.name].strip()
        try:
            unset = not typed and key.default is None
            values[key.name] = None if unset else read_value(key, typed or "0")
        except (RollboxError, Refused) as refusal:
            raise RollboxError(str(refusal).replace(key.name, f"“{key.label}”", 1)) from refusal
    return presets_of(kind)[0].changed(values)


def _send() -> ResponseReturnValue:
    name = typed_name(request.form["name"], MAX_RULES_NAME)
    if name.lower() in preset_names():
        raise RollboxError(f"every Rollbox has rules called {name}. Give yours another name.")
    rules = _typed_rules().changed({}, name)
    table = prepare_table(rules)
    with device() as client:
        taken = {saved.name.lower() for saved in client.rule_sets()}
        if name.lower() in taken - {request.form["was"].lower()}:
            raise RollboxError(
                f"the Rollbox has rules called {name} already. Give these another name, "
                "or go to House rules and change those."
            )
        push_set(client, rules, table)
    return done(
        f"Sent {name} to the Rollbox. To play by them, hold Bank and choose New game, then Rules.",
        url_for(".sets"),
    )


@pages.post("/preview")
def preview() -> str:
    rules, odds, problem = None, None, None
    try:
        rules = _typed_rules()
        odds = odds_of(rules).figures
    except (RollboxError, Refused) as refusal:
        problem = str(refusal)
    return render_template(
        "rules_preview.html",
        counters=counters_of(rules) if rules else [],
        odds=odds,
        problem=problem,
    )
