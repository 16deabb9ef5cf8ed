"""Puts the app together, and serves it on this computer alone."""

import mimetypes
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Thread
from typing import Any

from filelock import FileLock, Timeout
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from rollbox.app import guard, templating
from rollbox.app.opening import delete_opening_page
from rollbox.app.pages import (
    add_game,
    errors,
    game,
    house_rules,
    importing,
    people,
    play,
    scorebook,
    setup,
    stream,
    upkeep,
)
from rollbox.app.parts import Parts
from rollbox.app.uploads import MAX_UPLOAD_BYTES
from rollbox.base.errors import RollboxError
from rollbox.base.files import write_file
from rollbox.base.paths import app_locks_dir
from rollbox.base.secret import owners_secret

USUAL_PORT = 5055  # the same each time if it is free, so that a bookmark works
_THREADS = 24  # each open page keeps one, for its news
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(parts: Parts) -> Flask:
    # Windows takes these from the registry, where many an editor has made them text/plain.
    for suffix, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("rollbox.app")
    app.extensions["rollbox"] = parts
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES,
        OWNERS_SECRET=owners_secret(),
        # The cookie only carries a message such as "Saved" to the next page.
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="rollbox",
        SESSION_COOKIE_SAMESITE="Strict",
    )
    app.before_request(guard.refuse_strangers)
    app.before_request(guard.admit_only_the_owner)
    app.after_request(guard.add_headers)
    templating.set_up(app)
    for module in (
        errors,
        stream,
        play,
        scorebook,
        game,
        add_game,
        importing,
        people,
        setup,
        house_rules,
        upkeep,
    ):
        app.register_blueprint(module.pages)
    return app


@contextmanager
def serving(device: str | None, web_port: int | None) -> Iterator[str]:
    """Run the app in the background, and yield its address, which carries the secret."""
    with _listening(web_port) as listener, Parts.running(device) as parts:
        channels: dict[int, Any] = {}
        server: Any = create_server(
            create_app(parts),
            map=channels,
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=2 * MAX_UPLOAD_BYTES,  # up to here, our own page says why not
        )
        loop = Thread(target=server.run, daemon=True)
        loop.start()
        port = listener.getsockname()[1]
        try:
            with _findable(port):
                yield _address(port)
        finally:
            parts.news.close()
            server.task_dispatcher.shutdown(timeout=1)
            # The loop ends when it has no channel. If it closed them, the pull could come too late.
            left = dict(channels)
            server.trigger.pull_trigger(channels.clear)
            loop.join()
            wasyncore.close_all(left)
            delete_opening_page(port)


def running_address() -> str | None:
    """Of an app that is already serving this data folder."""
    try:
        with _running_lock():
            return None
    except Timeout:
        return _address(int((app_locks_dir() / "port").read_bytes()))


@contextmanager
def _findable(port: int) -> Iterator[None]:
    with ExitStack() as held:
        with suppress(Timeout):  # the first to start stays the one that is found
            held.enter_context(_running_lock())
            write_file(app_locks_dir() / "port", str(port))
        yield


def _running_lock() -> FileLock:
    return FileLock(app_locks_dir() / "running", blocking=False)


def _address(port: int) -> str:
    return f"http://{guard.LOOPBACK}:{port}/?{guard.SECRET}={owners_secret()}"


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((guard.LOOPBACK, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is not None:
            raise RollboxError(
                f"cannot listen on port {port}. Give another, or leave --port out."
            ) from error
        return socket.create_server((guard.LOOPBACK, 0))
