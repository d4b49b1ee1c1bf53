"""The jobs that an editor needs: a checked request in, JSON data out."""

import warnings

import masyu_logic as ml

from .request import Request


def inspect_draft(request: Request) -> object:
    # Imported here, because multiprocessing would slow the start of every other request.
    from masyu_logic import curation

    wishes = request.pick("what_ifs", "options", "symmetry")
    found = curation.inspect_draft(request.grid, request.rules, **wishes, **request.bounds)
    return found.to_dict(request.language)


def convert(request: Request) -> object:
    if request["to"] == "svg":
        from masyu_logic import drawing

        return {"text": drawing.svg(request.grid, coordinates=False, language=request.language)}
    with warnings.catch_warnings(action="ignore", category=ml.MarksLostWarning):
        return {"text": ml.dumps(request.grid, request["to"])}
