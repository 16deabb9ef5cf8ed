"""What a player, or a set of rules, may be called.

A name that someone types goes through typed_names.py first. These checks take more than that lets
through, because they also judge the names in games that are already stored.
"""

from rollbox_core.errors import Refused

if False:  # types only
    from collections.abc import Sequence

MAX_NAME = 12
MAX_PLAYERS = 10
MAX_ROSTER = 30
GUEST = "Player "  # and a number: the label of a seat that nobody has named


def is_guest(name: str) -> bool:
    return name.startswith(GUEST) and name[len(GUEST) :].isdigit()


def check_name(name: str, longest: int = MAX_NAME) -> None:
    if type(name) is not str or not name.strip():
        raise Refused("a name is empty: give it at least one character")
    if len(name) > longest:
        raise Refused(
            f"the name '{name[:longest]}...' is too long: use {longest} characters at most"
        )
    for letter in "" if name.isalpha() else name:  # the chip is slow to walk through a string
        if letter < " " or "\x7f" <= letter <= "\x9f" or letter in "\u2028\u2029":
            raise Refused("a name holds a control character: type it again as plain text")
        if letter in ",#":  # they split players and start comments in a written game
            raise Refused(f"the name '{name}' holds '{letter}': leave that character out")
    if name != name.strip():
        raise Refused(f"the name '{name}' starts or ends with a space: remove it")


def check_names(names: "Sequence[str]", most: int = MAX_ROSTER, longest: int = MAX_NAME) -> None:
    """Refuse a list that is too long, or holds a bad name or the same name twice."""
    if len(names) > most:
        raise Refused(f"{len(names)} players are too many: the limit is {most}")
    seen = []
    for name in names:
        check_name(name, longest)
        if name.lower() in seen:
            raise Refused(f"the name '{name}' is there twice: give each player their own")
        seen.append(name.lower())
