"""Rules in a Python file. Reading one runs it, so this is for the command line and never for the service."""

import copyreg
import hashlib
import inspect
import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType

import masyu_logic as ml


def rules_in(name: str) -> list[ml.Rule]:
    """The rule objects that a file makes, and one of each other rule class that it defines."""
    path = Path(name)
    source = path.read_bytes()
    try:
        return _loaded(str(path.resolve()), source)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path.resolve())]
        if isinstance(error, SyntaxError) and not lines:
            raise ml.ParseError(f"not valid Python: {error.msg}", name, error.lineno) from None
        if lines:
            raise ml.ParseError(f"{type(error).__name__}: {error}", name, lines[-1]) from None
        raise ml.ParseError(str(error), name) from None


@cache
def _loaded(path: str, source: bytes) -> list[ml.Rule]:
    # The file's own name might be that of another module.
    module = ModuleType(f"masyu_rules_{hashlib.sha256(source).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = path, module
    exec(compile(source, path, "exec"), vars(module))
    values = list(vars(module).values())
    rules = [value for value in values if isinstance(value, ml.Rule) and value not in ml.STANDARD]
    own = [value for value in values if inspect.isclass(value) and value.__module__ == module.__name__]
    for kind in own:
        if issubclass(kind, ml.Rule):
            if hasattr(kind, "code") and kind not in map(type, rules):
                rules.append(kind())
            # Another process cannot import the class, so it runs the same source.
            copyreg.pickle(kind, lambda rule: (_again, (path, source, rules.index(rule))))
    if not rules:
        raise ValueError("it defines no subclass of masyu_logic.Rule with a code, a name and a cost")
    ml.RuleSet(rules)  # refuses a bad code or cost
    return rules


def _again(path: str, source: bytes, place: int) -> ml.Rule:
    return _loaded(path, source)[place]
