"""What a game declares about itself and its house rules. All other code learns of it from this.

Rules files, packing, help, the editors and the database all follow from a game's keys.
"""

from rollbox_core.errors import Refused

if False:  # types only
    from collections.abc import Sequence
    from typing import TypeAlias

    Value: TypeAlias = int | str | None
    # (its number in flash, its name, the keys that differ from their defaults)
    Preset: TypeAlias = tuple[int, str, dict[str, Value]]

POINT_STEP = 50
SWITCH = (False, True)


class Key:
    """One thing that a set of rules can change.

    `number` stands for it in flash, and never changes. `allowed` is a range of numbers, a tuple of
    words (stored by position, so only append to it) or SWITCH. A default of None means "not set".
    `usual` are the values that an editor offers first. `scoring` says that the key changes what
    the best play of a turn is, and so which advice table fits. `needs` is another (key, value)
    without which this key must stay at its default. `only_with` is one without which it has no
    effect, so that an editor can leave it out.
    """

    scoring = True
    needs: "tuple[str, Value] | None" = None
    only_with: "tuple[str, Value] | None" = None

    def __init__(
        self,
        number: int,
        name: str,
        label: str,
        default: "Value",
        allowed: "Sequence[int | str]",
        usual: "Sequence[int | str]" = (),
        scoring: bool = True,
        needs: "tuple[str, Value] | None" = None,
        only_with: "tuple[str, Value] | None" = None,
    ) -> None:
        self.number = number
        self.name: str = name
        self.label = label
        self.default = default
        self.allowed = allowed
        self.usual = usual or allowed
        if needs or not scoring:  # few keys differ from the class, and each attribute takes heap
            self.scoring, self.needs = scoring, needs
        if only_with:
            self.only_with = only_with

    @property
    def value_type(self) -> type:
        """int, bool or str."""
        return type(self.allowed[0])

    def check(self, value: object) -> None:
        allowed = self.allowed
        if value is None and self.default is None:
            return
        if isinstance(allowed, range):
            least, most, step = allowed[0], allowed[-1], allowed.step
            # MicroPython's `in` would walk the whole range.
            if type(value) is int and least <= value <= most and (value - least) % step == 0:
                return
            wanted = f"{least} {'or' if len(allowed) == 2 else 'to'} {most}"
            if step > 1:
                wanted = f"a multiple of {step} from {wanted}"
        elif type(value) is self.value_type and value in allowed:
            return
        else:
            words = ", ".join([str(word) for word in allowed])
            wanted = "true or false" if allowed is SWITCH else "one of " + words
        raise Refused(f"{self.name} cannot be {repr(value)[:24]}: use {wanted}")


class GameKind:
    """An entry of `games.GAMES`."""

    def __init__(
        self,
        name: str,
        title: str,
        presets: "Sequence[Preset]",
        keys: "Sequence[Key]",
        package: str,
        usual_seats: int = 2,
        feats: "Sequence[tuple[str, str, bool]]" = (),
        advised: bool = False,
        ranks_turns: bool = False,
        listed_keys: int = 0,
    ) -> None:
        self.name: str = name  # in files, in JSON and over USB
        self.title = title
        # The first is the usual one. A preset's number is unique among all games, and never
        # changes: it is how flash says which game a set of rules belongs to.
        self.presets: Sequence[Preset] = presets
        self.keys: Sequence[Key] = keys
        self.package = package  # the name of the game's own screens and host modules
        self.usual_seats = usual_seats
        # What `Game.feats` counts in a turn: (JSON key, heading, whether it is shown per turn).
        # The stats store these by position, so only append.
        self.feats = feats
        self.advised = advised  # whether its coach and computer players use an advice table
        # Whether single turns are the scores that people compare, under any of the game's rules.
        # If not, whole games are, and each set of rules has figures of its own.
        self.ranks_turns = ranks_turns
        # So many of the keys are listed in `Rules.values` even at their defaults, and stored hashes
        # depend on that. The rest are left out until changed, so a new key alters no hash.
        self.listed_keys: int = listed_keys

    @property
    def number(self) -> int:
        return self.presets[0][0]

    def key(self, name: str) -> Key:
        for key in self.keys:
            if key.name == name:
                return key
        names = ", ".join([key.name for key in self.keys])
        raise Refused(f"'{name}' is not a rule of {self.name}: use one of {names}")
