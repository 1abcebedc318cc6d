"""Makes a Click command of a function whose parameters are annotated with their options.

A parameter whose type is a dataclass stands for all its fields, so commands can share groups.
"""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin

import click

from clew.errors import InputError

MAP_HELP = "MAP is a file, - for standard input, example:NAME, or board:8x8 for an open board."


class Declared(NamedTuple):
    names: tuple[str, ...]
    value: str | None
    help: str


def option(*names: str, value: str | None = None, help: str = "") -> Declared:
    """With no names, it is an argument."""
    return Declared(names, value, help)


def only_one(default: Any, _: click.Context, flag: click.Parameter, values: tuple[Any, ...]) -> Any:
    if len(set(values)) > 1:
        raise InputError(f"{flag.opts[0]} takes one value, and was given {len(values)}.")
    return values[0] if values else default


def click_parameter(parameter: inspect.Parameter) -> click.Parameter:
    kind, (names, value, help) = get_args(parameter.annotation)
    settings: dict[str, Any] = {"default": parameter.default}
    if parameter.default is parameter.empty:
        settings = {"required": True}
    if not names:
        return click.Argument([parameter.name], metavar=value, **settings)
    kind = (get_args(kind) or [kind])[0]  # without the None
    if kind is bool:
        settings["is_flag"] = True
    else:
        # Click would keep only the last of a repeated flag.
        settings |= {"multiple": True}
        settings.pop("default", None)
        if get_origin(kind) is list:
            [kind] = get_args(kind)
        else:
            settings["callback"] = partial(only_one, parameter.default)
        settings["type"] = click.Path(path_type=Path, readable=False) if kind is Path else kind
    return click.Option([*names, parameter.name], metavar=value, help=help, **settings)


def as_command(name: str, function: Callable[..., None]) -> click.Command:
    own = inspect.signature(function).parameters
    groups = {
        key: inspect.signature(each.annotation).parameters
        for key, each in own.items()
        if not get_args(each.annotation)
    }

    def run(**given: Any) -> None:
        given = {key: None if value == () else value for key, value in given.items()}
        for key, fields in groups.items():
            given[key] = own[key].annotation(**{field: given.pop(field) for field in fields})
        function(**given)

    # A command's own options come first in its help, and the many that read a map come last.
    parameters = [each for key, each in own.items() if key not in groups]
    parameters += [each for fields in reversed(groups.values()) for each in fields.values()]
    parameters.sort(key=lambda each: each.name != "path")
    params = list(map(click_parameter, parameters))
    epilog = MAP_HELP if "map" in groups else None
    return click.Command(name, callback=run, params=params, help=function.__doc__, epilog=epilog)
