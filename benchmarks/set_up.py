"""The presses and seconds that a scripted user takes to set a table up and to keep its score."""

from collections.abc import Callable

from rig import set_up
from rollbox.cli.output import print_table

TASKS: dict[str, Callable[[set_up.User], None]] = {
    "New device to the first throw of 5000 for four": set_up.first_throw_of_5000_for_four,
    "Typing Sophie": set_up.typing_sophie,
    f"From the game to {', '.join(set_up.FOUR)} typed and seated": set_up.seating_four_new_names,
    "To Drop Dead and back to the 5000 under way": set_up.switching_there_and_back,
    "Hurrying a round of three computers": set_up.hurrying_three_computers,
    "Entering 1,000 turns of real dice": set_up.entering_turns,
    "Garbage with a star": set_up.garbage_with_a_star,
    "Looking up three 4s": set_up.looking_up_three_4s,
}


def main() -> None:
    rows = []
    for label, task in TASKS.items():
        figures = [set_up.measure(task, one_button) for one_button in (False, True)]
        rows.append([label, *(f"{presses} in {took:.1f} s" for presses, took in figures)])
    print_table(["Presses", ">Three buttons", ">One button"], rows)


if __name__ == "__main__":
    main()
