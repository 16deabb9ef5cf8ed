"""How to play 5000. The scoring table comes from the rules in force."""

from rollbox_core.scoring import alike_points
from rollbox_device.ui.pages import lines

if False:  # types only
    from rollbox_core.rules import Rules
    from rollbox_device.ui.pages import Line, Section

_TURN = """Keep the dice that score,
then bank, or throw the rest.
If no die scores, it's garbage:
the turn's points are lost.
Kept all? Throw them again."""

# The keys that each give one combination its value, by the dice that it takes.
_COMBINATIONS = {
    5: ("low_straight", "high_straight", "full_house"),
    6: ("full_straight", "three_pairs", "four_and_pair", "two_triplets", "no_counters"),
}
_RUNS = ("Three alike", "Four alike", "Five alike", "Six alike")
_ENDINGS = {
    "last-round": "Last round begins at",
    "equal-turns": "Round is finished at",
    "until-unbeaten": "Last chances begin at",
    "first": "First to",
    "exact": "First to exactly",
}


def sections(rules: "Rules") -> "list[Section]":
    turn, house_rules = ("5000", lines(_TURN)), ("Rules: " + rules.name, _house_rules(rules))
    return [turn] + scoring(rules) + [house_rules]


def scoring(rules: "Rules") -> "list[Section]":
    first: list[Line] = [("Each 1", "100", "Each 5", "50"), ("Three alike:", "")]
    combinations: list[Line] = []
    longer_runs: list[Section] = []
    for count, title in zip(range(3, rules["dice"] + 1), _RUNS):
        values = [alike_points(rules, face, count) for face in range(1, 7)]
        if count == 3:
            first += _by_face(values)
        elif len(set(values)) > 1:
            longer_runs.append((title, _by_face(values)))
        elif values[0]:
            combinations.append((title, str(values[0])))
    for dice in range(5, rules["dice"] + 1):
        for name in _COMBINATIONS[dice]:
            label = rules.kind.key(name).label + (", Big One" if name == "low_straight" else "")
            if rules[name]:
                combinations.append((label, str(rules[name])))
    if rules["full_house_bonus"]:
        combinations.append(("Full house", f"triple + {rules['full_house_bonus']}"))
    if rules.value("instant_win") != "none":
        alike = "1s" if rules.value("instant_win") == "all-ones" else "alike"
        combinations.append((f"All {rules['dice']} dice {alike}", "instant win"))
    return [("Scoring", first), ("Scoring", combinations)] + longer_runs


def _by_face(values: list[int]) -> "list[Line]":
    """What a run of each face is worth, in two columns."""
    cells = [(f"{face}s", str(value or "-")) for face, value in enumerate(values, 1)]
    return [cells[row] + cells[row + 3] for row in range(3)]


def _house_rules(rules: "Rules") -> "list[Line]":
    ending = str(rules.value("ending"))
    rows: list[Line] = [(_ENDINGS[ending], str(rules["target"]))]
    if rules["opening"]:
        rows.append(("First bank at least", str(rules["opening"])))
    if rules["rounds"]:
        rows.append(("Rounds, at most", str(rules["rounds"])))
    if ending == "until-unbeaten":
        rows += lines("An overtaken leader replies,\nuntil one stays unbeaten.")
    if ending == "exact":
        rows.append(("Going over is garbage", ""))
    if rules["minimum_bank"]:
        rows.append(("Every bank at least", str(rules["minimum_bank"])))
    if rules["third_bust_penalty"]:
        rows.append(("3 garbage in a row", f"-{rules['third_bust_penalty']}"))
    if rules["must_roll_hot_dice"]:
        rows.append(("Kept all? You must throw.", ""))
    if rules["piggyback"]:
        rows += lines("Piggyback: take over a bank,\nand throw the dice it left.")
    if rules["stars"] and ending in ("last-round", "equal-turns"):
        rows += lines("First-throw garbage earns\na *: an extra turn at the end.")
    return rows
