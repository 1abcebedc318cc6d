"""Serves the playground on loopback. It keeps no state, and reads no file but its own."""

import asyncio
import mimetypes
import re
import socket
import threading
import webbrowser
from collections.abc import Callable
from functools import partial
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clew.errors import ClewError, InputError, LimitError
from clew.playground import api, runtime
from clew.playground.replies import Answer, refusal, respond, setup
from clew.playground.site import STATIC
from clew.views.player.page import PLAYER

MOST_BYTES = 20_000_000
FETCHING = threading.Lock()
HEADERS = {
    # The rest of each page's policy is in the page, so that it holds on any host.
    "Content-Security-Policy": "frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def sent(answer: Answer) -> Response:
    return Response(answer.content, answer.status, media_type=answer.media_type)


def guarded(app: ASGIApp) -> ASGIApp:
    """Another site may point its own name at loopback, or post to us from its own page."""

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        host, origin = (Headers(scope=scope).get(name) for name in ("host", "origin"))
        local = re.fullmatch(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", host or "")
        ours = local and origin in (None, f"http://{host}")
        chosen = app if ours else sent(refusal(403, "The playground answers only its own page."))
        await chosen(scope, receive, send_with_headers)

    return admit


async def body_of(request: Request) -> bytes:
    body, size = bytearray(), 0
    async for part in request.stream():  # to its end, or a browser would not read the refusal
        if (size := size + len(part)) <= MOST_BYTES:
            body += part
    if size > MOST_BYTES:
        raise LimitError(f"The playground takes up to {MOST_BYTES // 10**6} MB at a time.")
    return bytes(body)


async def call(name: str, request: Request) -> Response:
    body, leash = await body_of(request), api.Leash()
    # After the body, the only message left is that the page has hung up, as Stop makes it do.
    hung_up = asyncio.ensure_future(request.receive())
    hung_up.add_done_callback(lambda _: leash.gone.set())
    try:
        asked = api.CALLS, name, body, request.query_params, leash
        return sent(await run_in_threadpool(respond, *asked))
    finally:
        hung_up.cancel()


def runtime_file(request: Request) -> Response:
    """The Code screen's first request fetches the runtime, if that is not in the cache."""
    with FETCHING:
        files = runtime.files()
    if (name := request.path_params["name"]) not in files:
        return sent(refusal(404, "The runtime has no such file."))
    return Response(files[name], media_type=mimetypes.guess_type(name)[0])


def application(drawing: dict[str, Any] | None = None) -> ASGIApp:
    """`drawing` is the name, the scene and the note of the map on the command line."""
    first = setup(drawing=drawing)
    mimetypes.add_type("text/javascript", ".js")  # which Windows's registry may call plain text
    routes = [
        Route("/setup.json", lambda request: sent(first)),
        *(
            Route(f"/api/{name}", partial(call, name), methods=["POST"])
            for name in ("open", *api.CALLS)
        ),
        Route("/runtime/{name}", runtime_file),
        Mount("/player", StaticFiles(directory=PLAYER)),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    refusals: dict[Any, Callable[..., Response]] = {
        ClewError: lambda _, error: sent(refusal(503, error.cause)),
        LimitError: lambda _, error: sent(refusal(413, error.cause)),
        ClientDisconnect: lambda _, error: sent(refusal(400, "The request was cut off.")),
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
