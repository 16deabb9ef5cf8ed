"""Keeps out other accounts and other web pages. Both can send requests to 127.0.0.1."""

from datetime import timedelta
from hmac import compare_digest

from flask import Response, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from rollbox.app.opening import delete_opening_page

LOOPBACK = "127.0.0.1"
SECRET = "secret"
"""The address's parameter that carries it."""
_REMEMBERED_FOR = timedelta(days=400)  # the most that browsers allow. Each start renews it

_HEADERS = {
    # Inline styles place the charts' marks. Scripts come from our own files alone.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    headers, port = request.headers, request.environ["SERVER_PORT"]
    ours = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    # A stranger's domain that resolves to this computer still shows in Host.
    if headers.get("Host") not in ours:
        abort(403)
    own_origin = f"http://{headers['Host']}"
    reads = request.method in ("GET", "HEAD")
    # Browsers name the origin of every request that can change something.
    if headers.get("Origin", own_origin if reads else None) != own_origin:
        abort(403)
    # Another site may link to a page, but not load it as an image, a script or a frame.
    follows_link = reads and headers.get("Sec-Fetch-Dest") == "document"
    if headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none") and not follows_link:
        abort(403)


def admit_only_the_owner() -> ResponseReturnValue | None:
    if _is_secret(request.args.get(SECRET)) or _is_secret(request.cookies.get(_cookie_name())):
        return None
    return render_template("locked.html", parameter=SECRET), 403


def _is_secret(given: str | None) -> bool:
    secret: str = current_app.config["OWNERS_SECRET"]
    return compare_digest((given or "").encode(), secret.encode())


def _cookie_name() -> str:
    # A browser shares cookies among ports, and two data folders can each have an app running.
    return f"rollbox-owner-{request.environ['SERVER_PORT']}"


def add_headers(response: Response) -> Response:
    if _is_secret(request.args.get(SECRET)):
        response.set_cookie(
            _cookie_name(), request.args[SECRET], _REMEMBERED_FOR, httponly=True, samesite="Lax"
        )
        delete_opening_page(int(request.environ["SERVER_PORT"]))
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
