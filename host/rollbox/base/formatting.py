"""Numbers as the terminal and the report both write them. None means there is nothing to say."""


def amount(value: float | None, decimals: int = 0) -> str:
    return "-" if value is None else f"{value:,.{decimals}f}"


def percent(share: float | None, decimals: int = 0) -> str:
    return "-" if share is None else f"{share:.{decimals}%}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def signed(value: float) -> str:
    return f"{round(value):+,}".replace("-", "\N{MINUS SIGN}") if round(value) else "0"
