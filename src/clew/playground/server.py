"""Serves the playground on loopback. It keeps no state, and reads no file but its own."""

import asyncio
import json
import mimetypes
import re
import socket
import threading
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clew.errors import ClewError, InputError, LimitError
from clew.formats.grids.scene import parse
from clew.playground import api
from clew.playground.lessons import LESSONS, lesson_data
from clew.views.player.page import PLAYER
from clew.views.player.script import palette_data

MOST_BYTES = 20_000_000
STATIC = Path(__file__).with_name("static")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str, *choices: Any) -> Response:
    return Response(
        json.dumps({"error": message, "choices": choices}), status, media_type="application/json"
    )


def guarded(app: ASGIApp) -> ASGIApp:
    """Another site may point its own name at loopback, or post to us from its own page."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        host, origin = (Headers(scope=scope).get(name) for name in ("host", "origin"))
        local = re.fullmatch(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", host or "")
        ours = local and origin in (None, f"http://{host}")
        chosen = app if ours else refusal(403, "The playground answers only its own page.")
        await chosen(scope, receive, send_with_headers)

    return respond


async def body_of(request: Request) -> bytes:
    body, size = bytearray(), 0
    async for part in request.stream():  # to its end, or a browser would not read the refusal
        if (size := size + len(part)) <= MOST_BYTES:
            body += part
    if size > MOST_BYTES:
        raise LimitError(f"The playground takes up to {MOST_BYTES // 10**6} MB at a time.")
    return bytes(body)


def answered(work: Callable[[], Any]) -> Response:
    answer = work()
    if isinstance(answer, bytes):
        return Response(answer, media_type="application/octet-stream")
    return Response(json.dumps(answer, separators=(",", ":")), media_type="application/json")


async def call(name: str, request: Request) -> Response:
    body, leash = await body_of(request), api.Leash()
    if name == "open":
        query = request.query_params
        work = partial(api.open_file, body, query.get("name", ""), parse(query.get("ways", "{}")))
    else:
        work = partial(lambda: api.CALLS[name](parse(body), leash))
    # After the body, the only message left is that the page has hung up, as Stop makes it do.
    hung_up = asyncio.ensure_future(request.receive())
    hung_up.add_done_callback(lambda _: leash.gone.set())
    try:
        return await run_in_threadpool(answered, work)
    finally:
        hung_up.cancel()


def application(drawing: dict[str, Any] | None = None) -> ASGIApp:
    """`drawing` is the name, the scene and the note of the map on the command line."""
    setup = api.settings() | {"palette": palette_data(), "lessons": [*map(lesson_data, LESSONS)]}
    mimetypes.add_type("text/javascript", ".js")  # which Windows's registry may call plain text
    routes = [
        Route("/api/setup", lambda request: JSONResponse(setup | {"drawing": drawing})),
        *(
            Route(f"/api/{name}", partial(call, name), methods=["POST"])
            for name in ("open", *api.CALLS)
        ),
        Mount("/player", StaticFiles(directory=PLAYER)),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    refusals: dict[Any, Callable[..., Response]] = {
        ClewError: lambda _, error: refusal(400, error.cause, *api.choices_of(error)),
        LimitError: lambda _, error: refusal(413, error.cause),
        ClientDisconnect: lambda _, error: refusal(400, "The request was cut off."),
    }
    return guarded(Starlette(routes=routes, exception_handlers=refusals))


def serve(port: int, drawing: dict[str, Any] | None, browser: bool) -> None:
    # The browser keeps the drawings under this port, so no other is tried unasked.
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError):
        raise InputError(
            f"Port {port} is not free. If the playground is running already, open "
            f"http://127.0.0.1:{port}/; otherwise choose another with --port."
        ) from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # for quick dragging
        config = uvicorn.Config(
            application(drawing), log_level="warning", lifespan="off", timeout_graceful_shutdown=1
        )
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/{'#map' * bool(drawing)}"
        print(f"The playground is at {address} (Ctrl-C stops it)", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(config).run([listener])
