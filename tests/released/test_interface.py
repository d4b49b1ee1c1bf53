"""A program written for release 1.0 still finds everything it uses. That release wrote the files in 1.0/."""

import json
import pickle
from pathlib import Path

import pytest

import masyu_logic as ml

from . import interface

FOLDER = Path(__file__).with_name("1.0")
RELEASED = json.loads((FOLDER / "interface.json").read_text(encoding="utf-8"))
# Only the library makes these, so their constructors may change.
RESULTS = {"masyu_logic.Parts", "masyu_logic.Rating", "masyu_logic.Walkthrough"}


def accepts_every_call(new, old):
    """Whether each call that fitted the old signature fits the new one, with the same meaning."""
    old_words, new_words = old.split(), new.split()
    was, now = ([word.rstrip("?") for word in words] for words in (old_words, new_words))
    positional = was[: was.index("*")] if "*" in was else was
    return (
        now[: len(positional)] == positional
        and set(was) - {"*"} <= set(now)
        # Whatever is required now was required then.
        and all(word in old_words for word in new_words if word != "*" and not word.endswith("?"))
    )


@pytest.mark.parametrize(
    ("new", "verdict"),
    [
        ("a b? * c?", True),
        ("a? b? d? * e? c?", True),
        ("a b? c?", True),
        ("a d? b? * c?", False),
        ("a * b? c?", False),
        ("a b * c?", False),
        ("a b? * c? d", False),
        ("a b?", False),
    ],
)
def test_the_comparison_allows_additions_and_nothing_else(new, verdict):
    assert accepts_every_call(new, "a b? * c?") == verdict


def test_every_name_is_there_and_takes_the_same_arguments():
    names, released = interface.names(), RELEASED["names"]
    assert [name for name in released if name not in names] == []
    changed = {
        name: (old, names[name])
        for name, old in released.items()
        if old is not None and name not in RESULTS and not accepts_every_call(names[name] or "", old)
    }
    assert changed == {}


@pytest.mark.parametrize("part", [interface.commands, interface.keys], ids=lambda part: part.__name__)
def test_every_flag_code_and_key_is_there(part):
    now, released = part(), RELEASED[part.__name__]
    assert [name for name in released if name not in now] == []
    assert [(name, item) for name in released for item in released[name] if item not in now[name]] == []


def test_every_message_key_is_there():
    assert [key for key in RELEASED["messages"] if key not in ml.wording()] == []


def test_every_message_keeps_its_fields():
    """An app's own table was written with these fields, and a step supplies only those of its template."""
    now = interface.messages()
    lost = {key: set(fields) - set(now.get(key, fields)) for key, fields in RELEASED["messages"].items()}
    assert {key: fields for key, fields in lost.items() if fields} == {}


def test_a_pickled_grid_opens():
    assert pickle.loads((FOLDER / "grid.pickle").read_bytes()) == interface.sample_grid()
