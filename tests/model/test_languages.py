import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import masyu_logic as ml
from masyu_logic.cli import main

RUSSIAN = {
    "plural.one": "(.*[^1])?1",
    "plural.few": "(.*[^1])?[2-4]",
    "count.cells.2": "{n} клеток",
    "count.cells.2#one": "{n} клетка",
    "count.cells.2#few": "{n} клетки",
}


@pytest.mark.parametrize(
    ("tag", "language"),
    [
        ("ja-JP", "ja"),
        ("EN-us", "en"),
        ("ja_JP.UTF-8", "ja"),
        ("ja-Jpan-JP-u-ca-japanese", "ja"),
        ("fr-CA, ja, en", "ja"),
        ("en;q=0.5,ja-JP;q=0.9", "ja"),
        ("ja;q=0,*;q=0.1", "en"),
    ],
)
def test_tags_are_matched(tag, language):
    assert ml.match_language(tag) == language
    assert ml.Solved().to_dict(tag) == ml.Solved().to_dict(language)


@pytest.mark.parametrize("tag", ["fr", "jam", "", "-", "../en", 'ja-"><b>', None, "ja-" * 1000], ids=range(8))
def test_other_tags_are_refused_unless_there_is_a_default(tag):
    with pytest.raises(ValueError, match="no wording for"):
        ml.wording(tag)
    assert ml.match_language(tag, default="en") == "en"


def test_a_table_brings_its_own_plural_forms():
    said = [ml.Message.of("count.cells.2", n=n).render(RUSSIAN) for n in (2, 5, 11, 12, 21, 104)]
    assert said == ["2 клетки", "5 клеток", "11 клеток", "12 клеток", "21 клетка", "104 клетки"]


def test_a_bad_plural_pattern_is_named():
    with pytest.raises(ValueError, match=r"plural\.one"):
        ml.Message.of("count.cells.2", n=2).render({**RUSSIAN, "plural.one": "("})


def test_a_plug_in_with_a_built_in_code_keeps_its_own_words():
    class Mine(ml.Rule):
        """My idea."""

        code, name, cost = "WC", "Mine", 1

        def deductions(self, grid):
            return ()

    assert Mine().to_dict("ja") == Mine().to_dict() | {"name": "Mine", "idea": "My idea."}
    assert Mine().to_dict({"idea.WC": "Mon idée."})["idea"] == "Mon idée."


def test_the_techniques_command_follows_the_language():
    def run(*flags):
        return CliRunner().invoke(main, ["techniques", "BW", "--language", "ja-JP", *flags]).stdout

    words = ml.STANDARD["BW"].to_dict("ja")
    assert json.loads(run("--json")) == words
    assert all(words[part] in "".join(run().split()) for part in ("name", "idea", "proof"))


def test_one_more_file_is_one_more_language(tmp_path):
    copy = shutil.copytree(
        Path(ml.__file__).parent, tmp_path / "masyu_logic", ignore=shutil.ignore_patterns("fonts", "static")
    )
    (copy / "model" / "locales" / "pt-BR.json").write_text('{"name.WC": "Branca em frente"}')
    command = [sys.executable, "-m", "masyu_logic", "techniques", "WC", "--json", "--language", "pt_br"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert json.loads(printed)["name"] == "Branca em frente"


def test_an_own_table_is_checked_only_when_it_is_given_to_wording():
    table = {"hint.look": "Regarde {cell}.", "name.ZZ": "Zigzag"}
    assert ml.wording(table, codes=["ZZ"]) == {**ml.wording(), **table}
    with pytest.raises(ValueError, match=r"'name\.ZZ': no such key"):
        ml.wording(table)
    with pytest.raises(ValueError, match="has no field 'case'"):
        ml.wording({"hint.look": "Regarde {case}."})
    with pytest.raises(TypeError, match="strings"):
        ml.wording({"hint.look": None})
    assert ml.Message.of("hint.look", cell=(0, 0)).render(table) == "Regarde r1c1."
