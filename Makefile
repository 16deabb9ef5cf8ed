# Each target sets up what it needs, in .venv/ and .tools/.

PYTHON ?= python3
BIN := .venv/bin
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
STUBS := micropython-rp2-rpi-pico-stubs==1.25.0.*
# For test-wheel, from conda-forge, oldest first. Without a conda client it uses $(PYTHON) alone.
PYTHONS ?= 3.11 newest
WHEEL_PYTHONS := $(if $(CONDA),$(PYTHONS:%=.tools/python-%/bin/python))
WINDOWS := .tools/windows/python
PIP_FOR_WINDOWS := $(BIN)/pip install -q --upgrade --no-compile --target $(WINDOWS)/Lib/site-packages \
    --platform win_amd64 --python-version 3.11 --only-binary=:all:

# The tests start hundreds of Pythons, and each would otherwise compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play app test test-chip test-browser test-board test-wheel test-windows lint bench pictures board micropython

play: .venv/.play
	$(BIN)/rollbox play

app: .venv/.play
	$(BIN)/rollbox app

test: .venv/.dev micropython
	$(BIN)/pytest -n auto --dist worksteal

# With CHIP_SETUP=--no-download, only the images that are already cached are run.
test-chip: .venv/.dev
	$(BIN)/python -m rollbox.virtual.chip.setup $(CHIP_SETUP)
	$(BIN)/pytest -n auto --dist worksteal -m "chip and not wheel"

test-browser: .venv/.browser
	$(BIN)/pytest -m browser

test-board: .venv/.dev
	$(BIN)/pytest -m kicad

test-wheel: .venv/.dev $(WHEEL_PYTHONS)
	ROLLBOX_PYTHONS="$(WHEEL_PYTHONS)" $(BIN)/pytest -m "wheel and not chip" -k "not git"

# Needs Wine and a conda client.
test-windows: .venv/.dev .tools/windows/libraries
	$(PIP_FOR_WINDOWS) --no-deps .
	$(BIN)/pytest -m windows tests/windows

lint: .venv/.dev .tools/stubs
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini

bench: .venv/.dev micropython
	$(BIN)/python -m rollbox.virtual.chip.setup
	$(BIN)/python -m benchmarks.device

pictures: .venv/.dev
	$(BIN)/python -m tools.art
	ROLLBOX_REDRAW=1 $(BIN)/pytest -q --engine cpython $$(grep -rl --include='test_*.py' check_picture tests/device)
	$(BIN)/python -m tools.doc_pictures

board: .venv/.dev
	$(BIN)/python -m hardware.board

# From PATH, or else from conda-forge. With neither, the tests say what they skip.
micropython:
	@command -v micropython >/dev/null || test -x .tools/micropython/bin/micropython || \
	    test -z "$(CONDA)" || \
	    $(CONDA) create -q -y -p $(CURDIR)/.tools/micropython --override-channels -c conda-forge micropython || \
	    echo "MicroPython could not be installed." >&2

.tools/python-%/bin/python:
	$(CONDA) create -q -y -p $(CURDIR)/.tools/python-$* --override-channels -c conda-forge \
	    $(if $(filter newest,$*),python,python=$*)

# 3.11, since later ones crash Wine 8. Without conda-meta it is a Python like any other.
$(WINDOWS)/python.exe:
	$(CONDA) create -q -y -p $(CURDIR)/$(WINDOWS) --platform win-64 --override-channels -c conda-forge python=3.11
	rm -r $(WINDOWS)/conda-meta

# pip goes by this system's markers, so what only Windows needs is named. A test has pip check it.
.tools/windows/libraries: pyproject.toml | $(WINDOWS)/python.exe .venv/.play
	$(PIP_FOR_WINDOWS) . colorama pywin32 tzdata pip
	touch $@

.venv/.play: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/.dev .venv/.browser: .venv/.%: .venv/.play
	$(BIN)/pip install -q -e '.[$*]'
	touch $@

.venv/.browser: .venv/.dev

.tools/stubs: | .venv/.play
	$(BIN)/pip install -q --target $@ '$(STUBS)'
