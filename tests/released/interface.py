"""The public interface of whichever masyu_logic is imported, as JSON data."""

import importlib
import inspect
import json
from importlib.util import find_spec
from string import Formatter

import click

import masyu_logic as ml
from masyu_logic.cli import main

_PACKAGES = ("coach", "curation", "drawing", "game", "research", "testing", "web")


def public():
    """Each public name, with its value. An early release lacks some of the packages."""
    paths = ["masyu_logic", *(f"masyu_logic.{name}" for name in _PACKAGES)]
    modules = [importlib.import_module(path) for path in paths if find_spec(path)]
    return {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in modules
        for name in getattr(module, "__all__", ())
    }


def signature(function):
    """The parameters in order. ``?`` follows an optional one, and those after ``*`` are given by name."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    words = []
    for parameter in parameters:
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if parameter.kind is parameter.VAR_POSITIONAL:
            words.append("*args?")
        elif parameter.kind is parameter.VAR_KEYWORD:
            words += ["**kwargs?"] if "*" in words else ["*", "**kwargs?"]
        else:
            words.append(parameter.name + "?" * (parameter.default is not parameter.empty))
    return " ".join(words)


def _is_ours(value):
    return str(getattr(value, "__module__", "")).startswith("masyu_logic")


def names():
    """Each public name, with its signature if it is a function, a method or a class of ours."""
    found = {}
    for path, value in public().items():
        found[path] = signature(value) if inspect.isroutine(value) and _is_ours(value) else None
        if inspect.isclass(value) and _is_ours(value):
            found[path] = signature(value)
            # What comes from Python's own classes differs between its versions.
            members = {member for base in filter(_is_ours, value.__mro__) for member in vars(base)}
            for member in sorted(member for member in members if not member.startswith("_")):
                method = getattr(value, member)
                found[f"{path}.{member}"] = signature(method) if inspect.isroutine(method) else None
    return found


def commands():
    """Each command's flags, and the values of those that take one of a fixed list."""
    context, found = click.Context(main), {}
    for name in main.list_commands(context):
        options = [each for each in main.get_command(context, name).params if isinstance(each, click.Option)]
        found[name] = [
            flag + suffix
            for option in options
            for flag in option.opts + option.secondary_opts
            for suffix in ["", *(f"={choice}" for choice in getattr(option.type, "choices", ()))]
        ]
    return found


def messages():
    """Each message key, with the fields of its template."""
    return {
        key: sorted({field for _, field, _, _ in Formatter().parse(template) if field})
        for key, template in ml.wording().items()
    }


def keys():
    return {
        "standard": sorted(ml.STANDARD.codes),
        "classic": sorted(ml.CLASSIC.codes),
        "weights": sorted(ml.WEIGHTS),
        "levels": list(ml.LEVELS),
        "formats": sorted(ml.FORMATS),
    }


def routes():
    """Each route's fields. Release 1.0 had no table of them."""
    if not find_spec("masyu_logic.service"):
        return {}
    table = importlib.import_module("masyu_logic.service.routes").ROUTES
    return {path: sorted(route.takes) for path, route in table.items()}


def sample_grid():
    return ml.Grid(["B..W.", ".....", "..W.B"], [((0, 0), (0, 1)), ((1, 4), (2, 4))], [((1, 2), (2, 2))])


def as_json():
    """One line an entry, so that two releases can be compared."""
    sections = [
        f'"{part.__name__}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in part().items())
        + "\n}"
        for part in (names, commands, messages, keys, routes)
    ]
    return "{" + ",\n".join(sections) + "}\n"
