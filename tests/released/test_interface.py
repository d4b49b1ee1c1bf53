"""A program written for an earlier release still finds everything it uses."""

import json

import pytest

import masyu_logic as ml

from . import RELEASES, interface

# Only the library makes these, so their constructors may change.
RESULTS = {"masyu_logic.Parts", "masyu_logic.Rating", "masyu_logic.Walkthrough"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request):
    return json.loads((request.param / "interface.json").read_text(encoding="utf-8"))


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


def test_every_name_is_there_and_takes_the_same_arguments(released):
    names = interface.names()
    assert [name for name in released["names"] if name not in names] == []
    changed = {
        name: (old, names[name])
        for name, old in released["names"].items()
        if old is not None and name not in RESULTS and not accepts_every_call(names[name] or "", old)
    }
    assert changed == {}


@pytest.mark.parametrize("part", ["commands", "keys", "routes"])
def test_every_flag_code_key_and_route_is_there(released, part):
    now, then = getattr(interface, part)(), released[part]
    assert [name for name in then if name not in now] == []
    assert [(name, item) for name in then for item in then[name] if item not in now[name]] == []


def test_every_message_key_is_there(released):
    assert [key for key in released["messages"] if key not in ml.wording()] == []


def test_every_message_keeps_its_fields(released):
    """An app's own table was written with these fields, and a step supplies only those of its template."""
    now = interface.messages()
    lost = {key: set(fields) - set(now.get(key, fields)) for key, fields in released["messages"].items()}
    assert {key: fields for key, fields in lost.items() if fields} == {}


@pytest.mark.parametrize("language", ml.LANGUAGES)
def test_a_message_with_only_its_released_fields_renders(released, language):
    """If this fails, a template has gained a field that has no ``unnamed`` words."""
    for key, fields in released["messages"].items():
        text = ml.Message.of(key, **dict.fromkeys(fields, 2)).render(language)
        assert "{" not in text or key.startswith("plural."), key


def test_a_field_that_a_stored_message_lacks_is_left_vague():
    stored = ml.Message.of("WB", cell=(0, 1), along="A", across="B")
    assert stored.render().endswith("at r1c2, because of an obstacle, so it runs B.")
    assert "障害物があって" in stored.render("ja")
    assert stored.render({"WB": "{cell}: {blocker}", "unnamed.blocker": "etwas"}) == "r1c2: etwas"
