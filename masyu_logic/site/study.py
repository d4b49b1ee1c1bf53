"""The example study that ``masyu pack --study`` writes round its packs."""

import io
import json
import re
import tarfile
from collections.abc import Callable, Sequence
from pathlib import Path

import masyu_logic as ml
from masyu_logic.drawing import svg

from ..files import write_file
from .folder import read_tree
from .runtime import Archive, fetch_runtime

JSPSYCH = Archive(
    "npm",
    "jspsych@8.3.0",
    "jspsych-8.3.0.tgz",
    "cf45b01d6e821e5ec12aac714dfda0f2db9d5a49517eb90bc556edf0ffab9cd5",
)
BUTTONS = Archive(
    "npm",
    "@jspsych/plugin-html-button-response@2.1.0",
    "jspsych-plugin-html-button-response-2.1.0.tgz",
    "66beeac80663ea3cefd2570a2d5774551752eaf6b58b37ec209087d5cd681c6f",
)
_UNPACKED = {
    "jspsych.js": (JSPSYCH, "dist/index.browser.js"),
    "jspsych.css": (JSPSYCH, "css/jspsych.css"),
    "plugin-html-button-response.js": (BUTTONS, "dist/index.browser.js"),
}
# They are most of the style sheet's size, and come without their licence.
_FONTS = re.compile(rb"/\* open-sans[^*]*\*/\s*@font-face \{[^}]*\}\s*")
_EXAMPLE = ("....B", "WW...", "...W.", "..W..", "B..W.")


def begin_study(folder: Path, tell: Callable[[str], object]) -> None:
    """Write jsPsych and the study's page. This comes before the packs, which then leave that page alone."""
    if (folder / "index.html").exists() and not (folder / "study.js").exists():
        raise ValueError(f"{folder} has an index.html that is not a study's: choose another folder")
    archives = fetch_runtime(tell, (JSPSYCH, BUTTONS))
    (folder / "jspsych").mkdir(parents=True, exist_ok=True)
    for name, (archive, member) in _UNPACKED.items():
        with tarfile.open(fileobj=io.BytesIO(archives[archive])) as tar:
            file = tar.extractfile(f"package/{member}")
            assert file
            write_file(folder / "jspsych" / name, _FONTS.sub(b"", file.read()))
    example = {"example.svg": svg(ml.solutions(ml.Grid(_EXAMPLE))[0], coordinates=False).encode()}
    files = read_tree(Path(__file__).with_name("study_files")) | example
    # The researcher may have edited these. The page follows its script, without which it would be refused.
    for name in sorted(files, reverse=True):
        if not (folder / name).exists():
            write_file(folder / name, files[name])


def list_puzzles(folder: Path, packed: Sequence[ml.Entry]) -> None:
    if len(packed) < 2:
        raise ValueError(
            f"a study needs a practice puzzle and at least one more, but has {len(packed)} in all"
        )
    practice, *others = (f"{entry.grid.id}.json" for entry in packed)
    script = (
        "// masyu pack --study writes this file anew each time.\n"
        f"export const PRACTICE = {json.dumps(practice)};\n"
        f"export const PUZZLES = {json.dumps(others, indent=2)};\n"
    )
    write_file(folder / "puzzles.js", script.encode())
