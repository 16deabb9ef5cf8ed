"""Which code is forgotten. This runs heap.py on CPython, over made-up modules."""

from types import ModuleType, SimpleNamespace

import pytest


@pytest.fixture
def heap(load_firmware):
    module = load_firmware("heap.py")
    module.sys = SimpleNamespace(modules={"rollbox_device": ModuleType("rollbox_device")})
    code = module.LoadedCode()

    def step(imported, users):
        module.sys.modules.update({f"rollbox_device.{name}": ModuleType(name) for name in imported})
        code.keep_for(users)
        return {name.removeprefix("rollbox_device.") for name in list(module.sys.modules)[1:]}

    return step


def test_code_stays_for_as_long_as_its_user(heap):
    assert heap(["play"], ["game"]) == {"play"}
    assert heap(["lists"], ["game", "list"]) == {"play", "lists"}
    assert heap(["coach"], ["game"]) == {"play"}
    assert heap([], []) == set()


def test_a_new_user_does_not_inherit_the_code_of_one_that_has_gone(heap):
    heap(["play"], ["game"])
    assert heap(["test"], ["test mode"]) == {"test"}


def test_a_request_keeps_its_code_when_the_screen_that_it_opened_has_closed(heap):
    heap(["replace"], ["question", "request"])
    assert heap([], ["request"]) == {"replace"}
