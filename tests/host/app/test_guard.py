"""Another account, or another web page in the same browser, can read and change nothing."""

import os
import socket
from contextlib import ExitStack

import pytest

from rollbox.app.server import create_app
from rollbox.base import secret
from rollbox.base.paths import virtual_dir
from rollbox.base.secret import owners_secret

OURS = "http://localhost"


def addresses(app, method):
    """Of every route, so that a new one cannot be left out."""
    rules = [rule for rule in app.http.application.url_map.iter_rules() if method in rule.methods]
    samples = {"what": "move", "filename": "app.js", "id": "last", "form": "json", "way": "on"}
    samples["ticket"] = "0" * 32
    found = []
    for rule in rules:
        found.append(rule.build({name: samples[name] for name in rule.arguments})[1])
    assert len(found) > 5
    return found


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Host": "localhost:81"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Origin": OURS, "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Origin": OURS, "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
    ids=str,
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_stranger_is_told_nothing(idle_app, headers, method):
    for address in addresses(idle_app, method):
        reply = idle_app.http.open(
            address, method=method, headers=headers, environ_overrides={"SERVER_PORT": "80"}
        )
        assert (reply.status_code, reply.text) == (403, "Rollbox answers only its own pages.")


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("guess", [None, "", "0" * 32, "é"])
def test_a_visit_without_the_secret_is_only_told_how_to_get_in(idle_app, method, guess):
    http = idle_app.http.application.test_client()
    for address in addresses(idle_app, method):
        reply = http.open(
            address, method=method, query_string={"secret": guess}, headers={"Origin": OURS}
        )
        assert reply.status_code == 403
        assert "copy the whole address" in reply.text
        assert "Set-Cookie" not in reply.headers


def test_a_bookmark_outlives_the_app_until_the_secret_is_deleted(idle_app, home):
    cookie = idle_app.http.get_cookie("rollbox-owner-80")
    assert cookie.http_only and cookie.max_age > 365 * 86400

    def visit_after_a_restart():
        http = create_app(idle_app.parts).test_client()
        http.set_cookie(cookie.key, cookie.value)
        return http.get("/table").status_code

    assert visit_after_a_restart() == 200
    (home / secret.FILE_NAME).unlink()
    assert visit_after_a_restart() == 403


@pytest.mark.parametrize("damage", [b"", b"abc", b"\xff" * 32])
def test_a_damaged_secret_is_replaced_by_one_that_only_its_owner_can_read(home, damage):
    first, file = owners_secret(), home / secret.FILE_NAME
    file.write_bytes(damage)
    assert first != owners_secret() == file.read_text() == owners_secret()
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    assert os.name == "nt" or home.stat().st_mode & 0o777 == 0o700


def test_the_virtual_devices_port_is_its_owners_alone(idle_app, rollbox):
    with ExitStack() as stack:
        idle_app.parts.virtual.switch_on()
        stack.callback(idle_app.parts.virtual.switch_off)
        address = "127.0.0.1", int((virtual_dir() / "url").read_text().rpartition(":")[2])
        callers = [stack.enter_context(socket.create_connection(address, 20)) for _ in range(20)]
        callers[-1].sendall(b"0" * 32)
        assert callers[-1].recv(1) == b""
        assert rollbox("players", "add", "Ann", "--port", "sim").out == "Ann\n"  # the rest wait


def test_a_change_must_say_where_it_comes_from(idle_app):
    assert idle_app.http.post("/power/off").status_code == 403
    assert idle_app.post("/power/off").status_code == 204


def test_another_site_may_link_to_a_page_but_not_frame_it(idle_app):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    reply = idle_app.http.get("/table", headers=link)
    assert reply.status_code == 200
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
    assert idle_app.http.post("/power/off", headers=link | {"Origin": OURS}).status_code == 403


def test_only_a_port_that_is_plugged_in_can_be_chosen(idle_app, tmp_path):
    assert "no longer plugged in" in idle_app.post("/use", port=str(tmp_path / "file")).text
