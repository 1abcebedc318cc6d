"""`show`: displays a thing where the user is."""

import io
import sys
from typing import Any

from clew.views.save import ANYTHING, REPLAYS, unwrapped


def show(thing: Any, style: str | None = None) -> None:
    """Display a space, result, trace, comparison, crowd or distances.

    A notebook gets the player or a picture. A terminal gets text, and so does any call that
    names a `style`: "colour", "plain" or "emoji".

    >>> import clew
    >>> show(clew.Grid.from_text("S.#\\n~.E"), "emoji")
    🟩⬜⬛
    🟫⬜🟥
    """
    from clew.views.terminal.report import Look, describe

    ipython, text, thing = sys.modules.get("IPython"), repr(thing), unwrapped(thing)
    in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
    if in_notebook and style is None and isinstance(thing, ANYTHING):
        sys.modules["IPython.display"].display(bundle_of(thing) | {"text/plain": text}, raw=True)
    else:
        for line in describe(thing, Look.of_terminal(style)):
            print(line)


def bundle_of(thing: Any) -> dict[str, str]:
    import base64
    import html

    from clew.views.image.pictures import write_png
    from clew.views.player.page import page_of

    if isinstance(thing, REPLAYS):
        # A frame keeps each player's styles and keys to itself.
        frame = 'title="clew" sandbox="allow-scripts" style="width:100%;height:720px;border:0"'
        return {"text/html": f'<iframe {frame} srcdoc="{html.escape(page_of(thing))}"></iframe>'}
    write_png(thing, picture := io.BytesIO())
    return {"image/png": base64.b64encode(picture.getvalue()).decode()}
