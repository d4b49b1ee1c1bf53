"""Collections written by release 1.0 open whole. `expected.json` holds what that release read from each."""

import json
from pathlib import Path

import pytest

import masyu_logic as ml

FOLDER = Path(__file__).parent / "released"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


# One entry is titled as a variant, which may give a warning but must not cost the entry.
@pytest.mark.filterwarnings("ignore::masyu_logic.VariantWarning")
@pytest.mark.parametrize("name", EXPECTED)
def test_a_stored_collection_opens_with_its_marks_and_metadata(name):
    assert len(EXPECTED[name]) == 4
    assert [entry.to_dict() for entry in ml.load(FOLDER / name)] == EXPECTED[name]
