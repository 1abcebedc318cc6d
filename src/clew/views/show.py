"""`show`: displays a map or an answer where the user is."""

import io
import sys
from typing import Any, cast

from clew.answers.given import as_presentable
from clew.errors import InputError
from clew.presenting.presentable import Animated, Form, Presentable

# A frame keeps each player's styles and keys to itself.
FRAME = 'title="clew" sandbox="allow-scripts" style="width:100%;height:720px;border:0"'


def show(thing: Any, style: str | None = None) -> None:
    """Display a map or an answer, in a terminal or a notebook.

    A notebook gets the player for a trace, a comparison or a crowd, and a picture of anything
    else. A terminal gets text, with large maps scaled down to fit.

    Parameters
    ----------
    thing : Grid, Network, answer or list of Result
        Anything that `save` takes.
    style : {"colour", "plain", "emoji"}, optional
        Print text in this style, even in a notebook. By default a terminal gets colour, unless
        NO_COLOR is set, and a pipe gets plain text.

    Raises
    ------
    InputError
        If `thing` cannot be shown, or `style` is none of those.

    See Also
    --------
    save : Write the same things to a file.

    Examples
    --------
    >>> import clew
    >>> grid = clew.Grid.from_text("S.#\\n~.E")
    >>> clew.show(grid, "emoji")
    🟩⬜⬛
    🟫⬜🟥
    >>> clew.show(clew.solve(grid, algorithm="dijkstra", engine="python"), "plain")
    S*#
    ~*E
    3 steps, cost 3, 4 cells expanded (Dijkstra, python, least cost)
    """
    from clew.views.terminal.display import Display

    answer = as_presentable(thing)
    if answer is None:
        raise InputError(
            f"A {type(thing).__name__} cannot be shown: give a grid, a network, a result, a trace, "
            "a comparison, a crowd or distances."
        )
    if style is None and in_notebook():
        bundle = mime_bundle(answer) | {"text/plain": repr(thing)}
        sys.modules["IPython.display"].display(bundle, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"  # which may lack our arrows
        for line in answer.as_text(Display.of_terminal(style)):
            print(line.encode(encoding, "replace").decode(encoding))


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def mime_bundle(answer: Presentable) -> dict[str, str]:
    import base64
    import html

    from clew.views.image.fonts import MissingLetters
    from clew.views.image.pictures import write_png, write_svg
    from clew.views.player.page import page_of

    if Form.ANIMATION in answer.forms:
        page = page_of(cast(Animated, answer))
        return {"text/html": f'<iframe {FRAME} srcdoc="{html.escape(page)}"></iframe>'}
    picture = io.BytesIO()
    try:
        write_png(answer, picture)
    except MissingLetters:  # which the notebook's browser may well have
        drawing = io.StringIO()
        write_svg(answer, drawing)
        return {"image/svg+xml": drawing.getvalue()}
    return {"image/png": base64.b64encode(picture.getvalue()).decode()}
