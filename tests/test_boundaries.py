"""Who may import what, and that every firmware file compiles for the chip."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import mpy_cross
import pytest

from rollbox.base.paths import firmware_dir
from rollbox_core.games import GAMES

FIRMWARE = firmware_dir()
ROOT = FIRMWARE.parent
HOST = ROOT / "host"
FILES = sorted(FIRMWARE.rglob("*.py"))
PURE = {"binascii", "json", "struct", "rollbox_core"}
DEVICE = PURE | {"framebuf", "gc", "hashlib", "io", "micropython", "os", "sys", "rollbox_device"}
DEVICE |= {"array"}  # for the fonts
BOARD = DEVICE | {"machine", "select", "time"}
# A package of rollbox_device may import those before it here, for types too.
LAYERS = ("storage", "board", "entropy", "ui", "play", "menus", "link", "heap", "app", "start")
# So may a package of the host.
HOST_LAYERS = (
    *("base", "text", "analysis", "scorebook", "report", "device", "sync", "backup", "install"),
    *("virtual", "audit", "selftest", "app", "cli", "__main__"),
)
TYPES_ONLY = ("False", "TYPE_CHECKING")  # an import under these is for type checkers alone
REGISTRY = "rollbox_core/games.py"
# A game's own files have its package in their path, but for these.
ALSO_ITS_OWN = {
    "5000": (
        "rollbox_core/scoring.py",
        "rollbox_core/advice.py",
        "rollbox_core/end_game.py",
        "analysis/solver/",
    )
}
# The files that may import inside a function, because they load code that is seldom needed.
ENTRY_POINTS = {
    "rollbox_core/game.py",
    "start.py",
    "board/clock.py",
    "link/__init__.py",
    "link/context.py",
    "link/replace.py",
    "link/rules.py",
    "link/selftest.py",
    "link/test.py",
    "link/uploads.py",
    "menus/house_rules.py",
    "menus/main.py",
    "menus/new_game.py",
    "menus/seating.py",
    "menus/table.py",
    "menus/trouble.py",
    "menus/values.py",
    "play/__init__.py",
    "play/beginning.py",
    "play/drop_dead/__init__.py",
    "play/drop_dead/screen.py",
    "play/five_thousand/__init__.py",
    "play/five_thousand/screen.py",
    "play/game_screen.py",
    "play/pad.py",
    "storage/__init__.py",
    "storage/opening.py",
    "storage/saving.py",
    "storage/table_saving.py",
    "ui/canvas.py",
    "ui/__init__.py",
}


def read(path):
    return path.read_text("utf-8")


def every_import(path):
    """The full name of all that a file imports, for types too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(name):
    package, _, rest = name.partition(".")
    return rest.split(".")[0] if package == "rollbox_device" and rest != "__init__" else None


def imports(source):
    """The top-level packages that are imported when the code runs."""
    found, nodes = set(), [ast.parse(source)]
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            found |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add("." if node.level else node.module.split(".")[0])
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) in TYPES_ONLY):
            nodes += ast.iter_child_nodes(node)
    return found


def allowed(path):
    folders = path.relative_to(FIRMWARE).parts
    return PURE if "rollbox_core" in folders else BOARD if "board" in folders else DEVICE


def test_an_import_is_found_wherever_it_hides():
    source = "def f():\n from machine import Pin\nif TYPE_CHECKING:\n import typing"
    assert imports(source) == {"machine"}


def test_the_firmware_keeps_its_boundaries():
    strays = {path: imports(path.read_bytes()) - allowed(path) for path in FILES}
    assert FILES
    assert {path: names for path, names in strays.items() if names} == {}


def test_each_layer_of_the_device_imports_only_those_below_it():
    upward = [
        (path.name, name)
        for path in FILES
        if (own := layer_of(".".join(path.relative_to(FIRMWARE).with_suffix("").parts)))
        for name in every_import(path)
        if (other := layer_of(name)) and LAYERS.index(other) > LAYERS.index(own)
    ]
    assert upward == []


def test_the_cores_modules_import_in_no_circle_even_for_types():
    core = {
        path.stem: {name.split(".")[1] for name in every_import(path) if "rollbox_core." in name}
        for path in (FIRMWARE / "rollbox_core").glob("*.py")
    }
    order = list(TopologicalSorter(core).static_order())
    assert order.index("kind") < order.index("rules") < order.index("games")


def mentions(path, kind):
    """Whether a file names this game in a value, a name or an import. Prose does not count."""
    if not re.search(f"{kind.package}|{kind.name}|{kind.title}", read(path), re.IGNORECASE):
        return False
    if path.suffix != ".py":
        return re.search(rf"{kind.package}|[\"'>]({kind.name}|{kind.title})[\"'<]", read(path))
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    values = {node.value for node in nodes if isinstance(node, ast.Constant)}
    names = [getattr(node, "id", getattr(node, "attr", "")) for node in nodes]
    named = any(kind.package in name.lower() for name in [*names, *every_import(path)])
    return named or values & {kind.name, kind.title, kind.package}


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.package)
def test_only_a_games_own_files_know_it(kind):
    sources = [path for path in HOST.rglob("*") if path.suffix in (".py", ".html", ".js")]
    knowing = [
        path.relative_to(ROOT).as_posix() for path in FILES + sources if mentions(path, kind)
    ]
    may_know = (kind.package, REGISTRY, *ALSO_ITS_OWN.get(kind.name, ()))
    assert knowing
    assert [name for name in knowing if not any(part in name for part in may_know)] == []


def host_imports():
    """For each of the host's modules, the others that it imports, wherever the import stands."""
    modules = {
        ".".join(path.relative_to(HOST).with_suffix("").parts).removesuffix(".__init__"): path
        for path in HOST.rglob("*.py")
    }
    return {
        module: {
            name if name in modules else name.rpartition(".")[0]
            for name in every_import(path)
            if name.startswith("rollbox.")
        }
        for module, path in modules.items()
    }


def test_each_of_the_hosts_packages_imports_only_those_below_it():
    def level(module):
        return HOST_LAYERS.index(module.split(".")[1])

    graph = {module: used for module, used in host_imports().items() if used}
    assert [(m, used) for m in graph for used in graph[m] if level(used) > level(m)] == []
    device = {used for m in graph if level(m) == level(".device") for used in graph[m]}
    assert level(".scorebook") not in map(level, device)


def test_no_files_of_the_scorebook_import_each_other():
    graph = {module: used for module, used in host_imports().items() if ".scorebook." in module}
    assert "rollbox.scorebook.store.book" in TopologicalSorter(graph).static_order()


def test_only_the_scorebooks_store_speaks_sql():
    sql = re.compile(r"import sqlite3|\.execute\(|SELECT .* FROM")
    assert {path.parent.name for path in HOST.rglob("*.py") if sql.search(read(path))} == {"store"}


def test_only_the_device_package_speaks_the_protocol():
    speakers = [path for path in HOST.rglob("*.py") if re.search(r"\._?request\(", read(path))]
    assert {path.parent.name for path in speakers} == {"device"}


def test_the_tests_and_the_rig_do_not_import_the_benchmarks():
    files = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("rig/**/*.py")]
    assert [path for path in files if "benchmarks" in imports(read(path))] == []


def test_the_benchmarks_do_not_import_the_tests():
    assert [
        path for path in ROOT.glob("benchmarks/**/*.py") if "tests" in imports(read(path))
    ] == []


def test_imports_stand_at_the_top_but_for_the_entry_points():
    def loads_a_part(path):
        functions = [
            n for n in ast.walk(ast.parse(path.read_bytes())) if type(n) is ast.FunctionDef
        ]
        return any(type(n) in (ast.Import, ast.ImportFrom) for f in functions for n in ast.walk(f))

    found = {path.relative_to(FIRMWARE).as_posix() for path in FILES if loads_a_part(path)}
    assert {name.removeprefix("rollbox_device/") for name in found} <= ENTRY_POINTS


def test_no_import_for_types_is_compiled_into_the_firmware():
    assert [path.name for path in FILES if "TYPE_CHECKING" in read(path)] == []


def test_only_the_heap_module_forgets_code():
    forgetting = re.compile(r"del sys\.modules|sys\.modules\.pop|__dict__\.(pop|clear)")
    assert [path.name for path in FILES if forgetting.search(read(path))] == ["heap.py"]


def test_the_host_runs_the_device_only_on_the_virtual_bench():
    texts = {path: text for path in HOST.rglob("*.py") if "rollbox_device" in (text := read(path))}
    users = [path for path, text in texts.items() if "rollbox_device" in imports(text)]
    assert [path for path in users if "guest" not in path.parts] == []


def test_every_firmware_file_compiles(tmp_path):
    for path in FILES:
        assert mpy_cross.run("-o", tmp_path / "out.mpy", path).wait() == 0, path


def test_the_command_line_starts_without_heavy_imports():
    listing = "import sys, rollbox.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert not {"numpy", "rich", "textual", "serial", "PIL", "sqlite3"} & set(loaded)
