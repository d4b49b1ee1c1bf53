"""The jobs about puzzles: a checked request in, JSON data out."""

import masyu_logic as ml

from .request import NotFound, Request


def hint(request: Request) -> object:
    outcome = ml.hint(request.grid, request.rules, last_move=request["last_move"], **request.hinting)
    return outcome.to_dict(request.language)


def check(request: Request) -> object:
    found = ml.check(request.grid)
    return {"solved": not found, "violations": [violation.to_dict(request.language) for violation in found]}


def mistakes(request: Request) -> object:
    fault = ml.mistakes(request.grid, **request.bounds)
    return fault and fault.to_dict(request.language)


def verify(request: Request) -> object:
    return ml.verify(request.grid, **request.bounds).to_dict(request.language)


def diagnose(request: Request) -> object:
    # Imported here, because multiprocessing would slow the start of every other request.
    from masyu_logic import curation

    wishes = request.pick("mends", "symmetry")
    found = curation.diagnose(request.grid, request.rules, **wishes, **request.bounds)
    return found.to_dict(request.language)


def solve(request: Request) -> object:
    return ml.solve(request.grid, request.rules, **request.bounds).to_dict(request.language)


def rate(request: Request) -> object:
    return ml.rate(request.grid, request.rules, request["weights"], **request.bounds).to_dict()


def parse(request: Request) -> object:
    return ml.parse(request["text"], **request.pick("format", "legend", "as_masyu")).to_dict()


def generate(request: Request) -> object:
    wishes = request.pick("width", "height", "level", "seed", "needs", "symmetric", "full", "style")
    keep = None if request["keep"] is None else request.grid_in("keep")
    return ml.generate(**wishes, keep=keep, rules=request.rules, **request.bounds).to_dict()


def catalogue(request: Request) -> object:
    entries = ml.catalogue(request["edition"])
    total = len(entries)
    if request["id"] is not None:
        found = ml.catalogue_entry(request["id"], request["edition"])
        entries = (found,) if found else ()
    matches = [
        entry
        for entry in entries
        if request["number"] in (None, entry.number) and request["level"] in (None, entry.rating.level)
    ]
    if not matches and (request["number"] is not None or request["id"] is not None):
        raise NotFound(f"no such puzzle is in the catalogue, whose numbers run from 1 to {total}")
    page = matches[request["offset"] :][: request["limit"]]
    listed = [entry.to_dict() | {"edition": entry.edition} for entry in page]
    return {"total": total, "matches": len(matches), "entries": listed}


def techniques(request: Request) -> object:
    return [rule.to_dict(request.language) for rule in request.all_rules]


def wording(request: Request) -> object:
    return dict(ml.wording(request.language, codes=request.all_rules.codes))
