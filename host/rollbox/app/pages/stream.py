"""What all parts share: the report's styles, and the news as server-sent events."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request, stream_with_context

from rollbox.app.live import SHOWN_TOPICS
from rollbox.app.parts import parts

pages = Blueprint("stream", __name__)

_DATA = ("panel", "words")  # topics that are sent as they are


@pages.get("/report.css")
def report_styles() -> Response:
    styles = render_template("page.css") + render_template("charts.css")
    return Response(styles, mimetype="text/css")


@pages.get("/news")
def news() -> Response:
    topics = request.args.getlist("topic")
    if not set(topics) <= {*_DATA, *SHOWN_TOPICS}:
        abort(404)

    def events() -> Iterator[str]:
        yield "retry: 1000\n\n"
        for fresh in parts().news.follow(topics):
            # Sent even when empty: only a write finds out that the page has closed.
            yield f"data: {json.dumps({t: _sent(t, value) for t, value in fresh.items()})}\n\n"

    return Response(stream_with_context(events()), mimetype="text/event-stream")


def _sent(topic: str, value: object) -> object:
    return value if topic in _DATA else render_template(f"live/{topic}.html", **{topic: value})
