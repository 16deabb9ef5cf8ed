import socket

import pytest

from rollbox.base.errors import RollboxError
from rollbox.install import remote


def test_a_port_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr(remote, "SILENCE_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        port = f"socket://127.0.0.1:{mute.getsockname()[1]}"
        with pytest.raises(RollboxError, match=r"said nothing for .* then install again"):
            list(remote.run(port, ["say()"]))


def test_mpremote_runs_in_a_makers_folder_and_its_failure_is_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "serial.py").write_text("import machine")
    with pytest.raises(RollboxError, match=r"^the installation stopped \(mpremote: failed to.*$"):
        list(remote.run(str(tmp_path / "ttyACM9"), ["say()"]))


def test_the_soft_reset_is_asked_for_since_later_versions_make_none_unasked(monkeypatch):
    class Asked(Exception):
        pass

    def popen(command, **streams):
        raise Asked(*command)

    monkeypatch.setattr(remote.subprocess, "Popen", popen)
    with pytest.raises(Asked) as asked:
        list(remote.run("A", []))
    assert asked.value.args[4:8] == ("connect", "port:A", "soft-reset", "run")
