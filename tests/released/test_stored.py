"""What earlier releases stored opens whole, and works. `record.py` wrote it."""

import copy
import gzip
import hashlib
import inspect
import json
import pickle
from functools import cache

import attrs
import pytest
from click.testing import CliRunner

import masyu_logic as ml
from masyu_logic import curation, drawing, research
from masyu_logic.cli import main
from masyu_logic.model.stored import Stored

from . import RELEASES, interface

# A later release may word things better.
WORDS = {"text", "summary", "idea", "proof", "svg", "picture"}
# They search, or need an extra, and read nothing that the other methods do not.
COSTLY = {"fresh", "figure"}
NOT_RESULTS = {"masyu_logic.RuleSet", "masyu_logic.web.Limits"}

each_release = pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
since_1_1 = pytest.mark.parametrize("folder", RELEASES[1:], ids=lambda folder: folder.name)


@cache
def recorded(folder):
    return pickle.loads(gzip.decompress((folder / "results.pickle.gz").read_bytes()))


def opened(folder, name):
    return pickle.loads(recorded(folder)[name][0])


def values_in(value):
    """Every attrs value in this one, itself included."""
    if attrs.has(type(value)):
        yield value
        yield from values_in(attrs.astuple(value, recurse=False) if isinstance(value, Stored) else ())
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from values_in(part)


def result_classes():
    found = interface.public().items()
    return {
        name: kind
        for name, kind in found
        if isinstance(kind, type) and attrs.has(kind) and name not in NOT_RESULTS
    }


def assert_holds(now, then):
    """Keys may have been added since, and nothing else changed."""
    if isinstance(then, dict):
        assert set(then) <= set(now)
        for key in then:
            reworded = key == "depths" or (key in WORDS and isinstance(then[key], str))
            # A game is written in the latest version, whichever it was made in.
            if not reworded and key != "version":
                assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for new, old in zip(now, then, strict=True):
            assert_holds(new, old)
    else:
        assert now == then


def use(value):
    """Read each property, and call each method that needs no argument, in every language."""
    for name in dir(value):
        if name in COSTLY or (name.startswith("_") and not name.startswith("_repr_")):
            continue
        if inspect.ismethod(member := getattr(value, name)):
            parameters = inspect.signature(member).parameters
            if all(one.default is not one.empty for one in parameters.values()):
                for options in (
                    [{"language": tag} for tag in ml.LANGUAGES] if "language" in parameters else [{}]
                ):
                    member(**options)


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        pytest.param(folder, name, id=f"{folder.name} {name}")
        for folder in RELEASES
        for name in recorded(folder)
    ],
)
def test_a_pickled_result_says_what_it_said_and_works(folder, name):
    values = opened(folder, name)
    said = json.dumps([getattr(value, "to_dict", dict)() for value in values])
    assert_holds(json.loads(said), json.loads(recorded(folder)[name][1]))
    assert values == opened(folder, name) == pickle.loads(pickle.dumps(values)) == copy.deepcopy(values)
    for value in values_in(values):
        assert repr(value)
        assert hash(value) == hash(copy.copy(value))
        use(value)


@each_release
def test_every_class_of_result_was_recorded(folder):
    names = json.loads((folder / "interface.json").read_text(encoding="utf-8"))["names"]
    kinds = {type(value) for name in recorded(folder) for value in values_in(opened(folder, name))}
    assert [name for name, kind in result_classes().items() if name in names and kind not in kinds] == []


def test_every_class_of_result_fills_in_what_an_older_pickle_lacks():
    assert [name for name, kind in result_classes().items() if not issubclass(kind, Stored)] == [
        "masyu_logic.Grid"
    ]


def test_a_new_field_takes_any_kind_of_default_and_a_dropped_one_is_ignored():
    @attrs.frozen
    class Grown(ml.Stuck):
        plain: int = 3
        _converted: tuple = attrs.field(default="ab", converter=tuple, kw_only=True)
        made: list = attrs.Factory(list)
        derived: bool = attrs.field(init=False, default=attrs.Factory(lambda self: self.out_of_budget, True))

    value = object.__new__(Grown)
    value.__setstate__({**ml.Stuck(out_of_budget=True).__getstate__(), "dropped": 1})
    assert value == Grown(out_of_budget=True)
    assert (value.plain, value._converted, value.made, value.derived) == (3, ("a", "b"), [], True)


@each_release
def test_a_pickled_grid_opens(folder):
    assert pickle.loads((folder / "grid.pickle").read_bytes()) == interface.sample_grid()


@each_release
def test_pickled_results_can_be_passed_to_the_library(folder, tmp_path):
    assert "<svg" in drawing.html(opened(folder, "walkthrough")[0], language="ja")
    ranking = opened(folder, "ranking")
    curation.write_ranking(ranking, tmp_path / "ranking.csv")
    assert [entry.grid for entry in ml.load(tmp_path / "ranking.csv")] == [one.entry.grid for one in ranking]
    assert opened(folder, "game")[0].redo().won
    rating = opened(folder, "ratings")[0]
    assert f"Score {rating.score} on scale {rating.scale}" in rating.explain()


@each_release
def test_the_edition_keeps_its_order_and_its_ratings(folder):
    released = json.loads((folder / "catalogue.json").read_text(encoding="utf-8"))
    entries = ml.catalogue(edition=released["edition"])
    lines = "\n".join(json.dumps(entry.to_dict(), sort_keys=True) for entry in entries)
    assert hashlib.sha256(lines.encode()).hexdigest() == released["sha256"]
    for old in opened(folder, "catalogue"):
        assert (old, old.edition) == (entries[old.number - 1], released["edition"])


@each_release
def test_a_ranking_is_ranked_again_by_a_fitted_file_of_weights(folder):
    weights = json.loads((folder / "weights.json").read_text(encoding="utf-8"))
    arguments = ["rank", folder / "ranking.csv", "--weights", folder / "weights.json", "--json", "-j1"]
    rows = map(json.loads, CliRunner().invoke(main, list(map(str, arguments))).stdout.splitlines())
    entries = [one.entry for one in opened(folder, "ranking")]
    assert sorted(row["rating"]["score"] for row in rows) == sorted(
        ml.rate(one.grid, weights=weights).score for one in entries
    )


@since_1_1
def test_files_of_patterns_give_the_same_rules(folder):
    assert ml.load_patterns(folder / "patterns.txt") == [
        ml.Pattern(
            ".+.+B!. W W", "G1", "Gap", 6, "An arm through the gap would leave the first white pearl no turn."
        )
    ]
    [discovery] = opened(folder, "discovery")
    assert ml.load_patterns(folder / "discovered.txt") == [found.rule for found in discovery] != []


@since_1_1
def test_a_choice_model_is_still_a_policy(folder):
    model = research.ChoiceModel.load(folder / "choices.json")
    assert model == opened(folder, "choice fit")[0].policy
    assert research.trace(ml.catalogue()[0].grid, policy=model)[-1]["status"] == "solved"


@each_release
def test_stored_hints_are_drawn_in_frames(folder):
    values = [value for name in recorded(folder) for value in values_in(opened(folder, name))]
    hints = [value for value in values if isinstance(value, ml.Hint | ml.Mistake)]
    assert hints
    for hint in hints:
        assert all(frame.marks and drawing.svg(hint.grid, frame=frame) for frame in hint.frames)
    for walk in (value for value in values if isinstance(value, ml.Walkthrough)):
        assert drawing.html(walk).count("class=full") == len(walk.steps)
