import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masyu_logic.game import Game, SaveError

from .puzzles import PUZZLE, RIGHT

# Frozen: it stands for the saves on players' disks. A new version gets a file of its own.
VERSION_1 = Path(__file__).with_name("version_1.json")
SAVE = json.loads(VERSION_1.read_text())
SAVE_2 = json.loads(VERSION_1.with_name("version_2.json").read_text())


def test_version_1_is_read_for_ever():
    game = Game.load(VERSION_1)
    assert game.grid == PUZZLE.with_marks([((0, 0), (0, 1)), ((0, 2), (0, 3)), RIGHT])
    assert (game.elapsed, game.hints_left, game.hint_depth, game.solution_shown) == (83.5, 4, 1, False)
    assert game.redo().grid == game.grid.with_unused((2, 2))
    assert game.undo().grid.crosses == (((0, 0), (0, 1)),)
    assert game.undo().undo().undo().grid == PUZZLE


def test_version_1_becomes_version_2_with_nothing_lost(tmp_path):
    old = Game.load(VERSION_1)
    old.save(tmp_path / "game.json")
    written = json.loads((tmp_path / "game.json").read_text())
    history = written.pop("history")
    assert written == {**SAVE, "version": 2}
    assert [(event["kind"], event["time"]) for event in history] == [("move", None)] * 4 + [("undo", None)]
    new = Game.load(tmp_path / "game.json")
    assert (new, new.history, new.start) == (old, old.history, PUZZLE)
    assert new.redo().history[-1].time == 83.5


def test_version_2_is_read_for_ever_and_is_what_is_written():
    game = Game.from_dict(SAVE_2)
    assert [event.kind for event in game.history] == [
        "move",
        "move",
        "undo",
        "redo",
        "repair",
        "hint",
        "hint",
    ]
    assert game.to_dict() == SAVE_2


def test_version_3_is_read_for_ever_and_is_written_only_where_it_is_needed():
    saved = json.loads(VERSION_1.with_name("version_3.json").read_text())
    game = Game.from_dict(saved)
    assert [(event.kind, event.extend, event.seconds) for event in game.history] == [
        ("move", False, None), ("move", True, None), ("check", False, None), ("pause", False, 4.5),
    ]  # fmt: skip
    assert (game.to_dict(), game.undo().grid) == (saved, PUZZLE)
    assert game.restart().to_dict()["version"] == 2


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_save_does_not_know_its_order_even_when_it_is_played_on(version):
    old = Game.load(VERSION_1.with_name(f"version_{version}.json"))
    new = Game.from_dict(old.toggle_cross((4, 3), (4, 4)).to_dict())
    assert [event.ordered for event in new.history] == [False] * len(old.history) + [True]


def test_a_game_pickled_by_release_1_0_opens():
    game = pickle.loads(VERSION_1.with_name("version_1.pickle").read_bytes())
    assert (game, game.history) == (Game.load(VERSION_1), Game.load(VERSION_1).history)
    assert pickle.loads(pickle.dumps(game.redo())).history == game.redo().history


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (7, "a move is an object"),
        ({"kind": "jump"}, '"kind" is one of'),
        ({"kind": "move", "time": 99}, "no marks"),
        ({"kind": "move", "time": 1, "added": {"lines": [RIGHT]}}, '"time" is null or'),
        ({"kind": "move", "time": float("nan"), "added": {"lines": [RIGHT]}}, '"time" is null or'),
        ({"kind": "move", "time": 99, "added": {"crosses": [RIGHT]}}, "does not fit"),
        ({"kind": "pause", "time": 99, "seconds": -1}, 'a pause has "seconds"'),
        ({"kind": "check", "time": 99, "added": {"lines": [RIGHT]}}, "changes no marks"),
        ({"kind": "hint", "time": 99, "press": {"depth": 1}}, 'needs a "press"'),
    ],
)
def test_a_damaged_event_is_named(event, cause):
    with pytest.raises(SaveError, match=f'event 8 in "history".*{cause}'):
        Game.from_dict({**SAVE_2, "history": [*SAVE_2["history"], event]})


def test_a_newer_save_is_told_from_a_damaged_one(tmp_path):
    (tmp_path / "new.json").write_text('{"format": "masyu-game", "version": 4}')
    with pytest.raises(SaveError, match=r"new\.json: .*version 4.*upgrade") as error:
        Game.load(tmp_path / "new.json")
    assert error.value.newer


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a saved game"),
        ({"version": "1"}, '"version" must be'),
        ({"id": "0" * 12}, "its pearls have the ID"),
        ({"grid": {"rows": ["..", "."]}}, 'in "grid", row 2 has 1 cells'),
        ({"grid": {"rows": list(PUZZLE.rows)}}, 'move 3 in "undo" does not fit'),
        ({"redo": [{"added": {"lines": [[[4, 4], [4, 5]]]}}]}, 'move 1 in "redo" does not fit'),
        ({"redo": [{}]}, "does not fit"),
        ({"undo": [7]}, "a move is an object"),
        ({"hints_used": -1}, "hints_used"),
        ({"hint_depth": 4}, "hint_depth"),
        ({"elapsed": 10**400}, "elapsed"),
        ({"solution_shown": "no"}, "solution_shown"),
    ],
)
def test_damage_is_named(change, cause):
    with pytest.raises(SaveError, match=cause) as error:
        Game.from_dict({**SAVE, **change})
    assert not error.value.newer


@pytest.mark.parametrize("key", SAVE_2)
def test_every_key_is_required(key):
    with pytest.raises(SaveError, match=key):
        Game.from_dict({name: value for name, value in SAVE_2.items() if name != key})


@pytest.mark.parametrize(
    "content", [b"", VERSION_1.read_bytes()[:90], b"\xff\xfe\x00", b"[" * 100_000], ids=len
)
def test_a_file_that_is_not_json_is_refused(tmp_path, content):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(SaveError, match="not valid JSON"):
        Game.load(tmp_path / "game.json")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 6) | st.floats() | st.text(max_size=2),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["added", "removed", "lines", "crosses", "rows"]), inner)
    ),
    max_leaves=8,
)


@given(st.sampled_from(list(SAVE_2)), JSON)
def test_any_change_gives_a_working_game_or_a_save_error(key, value):
    try:
        game = Game.from_dict({**SAVE_2, key: value})
    except SaveError:
        return
    assert game.redo().undo().grid.id == PUZZLE.id
