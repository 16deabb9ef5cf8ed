"""What all parts share: the report's styles, the news as server-sent events, and a job's page."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request, stream_with_context

from rollbox.app.parts import parts

pages = Blueprint("stream", __name__)

# These are sent as data. Any other topic is sent as its template in live/, filled in.
_DATA = ("panel", "words")
_TOPICS = (*_DATA, "status", "scoreboard", "job", "synced", "latest", "undated")


@pages.get("/report.css")
def report_styles() -> Response:
    styles = render_template("page.css") + render_template("charts.css")
    return Response(styles, mimetype="text/css")


@pages.get("/job")
def job() -> str:
    if not parts().jobs.latest:
        abort(404)
    return render_template("job.html")


@pages.get("/news")
def news() -> Response:
    topics = request.args.getlist("topic")
    if not set(topics) <= set(_TOPICS):
        abort(404)

    def events() -> Iterator[str]:
        yield "retry: 1000\n\n"
        for fresh in parts().news.follow(topics):
            # Sent even when empty: only a write finds out that the page has closed.
            yield f"data: {json.dumps({t: _sent(t, value) for t, value in fresh.items()})}\n\n"

    return Response(stream_with_context(events()), mimetype="text/event-stream")


def _sent(topic: str, value: object) -> object:
    return value if topic in _DATA else render_template(f"live/{topic}.html", **{topic: value})
