"""The example study and its plugin, played in Chromium with the real jsPsych."""

import json
import re
import subprocess
from collections import Counter
from itertools import pairwise, permutations
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import masyu_logic as ml
from masyu_logic.cli import main
from masyu_logic.game import Game
from tests.web.conftest import PATIENCE_MS, PHONE, SCREEN
from tests.web.test_element import Visitor

from .hosting import Host

pytestmark = pytest.mark.slow

PUZZLES = [ml.catalogue()[number - 1].grid for number in (1, 2, 4, 5)]
PRACTICE, A, B, C = (grid.id for grid in PUZZLES)
REFERENCE = Path(__file__).parents[2] / "docs/reference/jspsych.md"
OWN_TIMELINE, SEND = re.findall(r"```js\n(.*?)```", REFERENCE.read_text(encoding="utf-8"), re.DOTALL)


def masyu(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def pack(folder, puzzles="1 2 4 5"):
    return masyu("pack", *puzzles.split(), "--study", "--jobs", 1, "-o", folder)


class Participant(Visitor):
    def settle(self):
        self.page.wait_for_selector(".page, #board .lines", state="attached")

    def go(self, *buttons):
        for name in buttons:
            self.press(name)
        self.sees("#buttons")

    def loop(self):
        """The cells of the solution in turn, back to the first."""
        solved = ml.solutions(self.game().grid.without_marks())[0]
        cells = list(solved.lines[0])
        while cells[-1] != cells[0]:
            cells += {cell for edge in solved.lines_at(cells[-1]) for cell in edge} - {*cells[-2:]}
        return cells

    def wait(self, seconds):
        self.page.clock.fast_forward(round(1000 * seconds))

    def solve(self, start=0):
        self.drag(self.loop()[start:])
        self.sees(".page")

    def press_twice(self, name, gap_ms):
        """The page keeps the time, so that a busy machine cannot change the gap much."""
        script = """async (button, gap) => {
          button.click();
          if (gap) await new Promise((resolve) => setTimeout(resolve, gap));
          button.click();
        }"""
        self.page.get_by_role("button", name=name).evaluate(script, gap_ms)

    def give_up(self):
        self.press_twice("Give up", 500)
        self.sees(".page")

    def download(self, kind, folder):
        with self.page.expect_download() as coming:
            self.press(f"Download {kind}")
        coming.value.save_as(path := folder / coming.value.suggested_filename)
        return path


@pytest.fixture(scope="module")
def host(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    assert pack(folder).exit_code == 0
    with Host(folder) as running:
        yield running


@pytest.fixture(scope="module")
def computer(browser, host):
    """Makes a profile whose clock can be put forward, and returns the function that opens a link in it."""
    faults = []

    def new(script="", **options):
        context = browser.new_context(**{**SCREEN, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script)
        context.clock.install()
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda asked: host.url in asked.url or faults.append(asked.url))
        return lambda link="": Participant(context.new_page(), host.url + link)

    yield new
    assert not faults


@pytest.fixture(scope="module")
def saved(computer, tmp_path_factory):
    """The files of two participants, who take turns at one phone."""
    folder, visit = tmp_path_factory.mktemp("saved"), computer(**PHONE)
    one = visit("?participant=p1&condition=hints&sequence=2")
    one.go("Next", "Practise")
    one.solve()
    one.go("Start")
    cells = one.loop()
    one.touch(*([point] for point in one.points(cells[:4])))
    one.press("Check")
    one.sees("#card-title", "No mistakes")
    one.wait(100)
    before = one.game()
    one.page.close(run_before_unload=True)

    two = visit("?participant=p2&condition=plain&sequence=1")
    two.go("Next", "Practise")
    assert two.game().history == ()
    two.page.keyboard.type("hc")
    for control in ("#hint", "#check", "#stop-clock"):
        expect(two.page.locator(control)).to_be_hidden()
    two.give_up()
    for _ in range(3):
        two.go("Start")
        two.solve()

    # The link no longer decides anything.
    one = visit("?participant=p1&condition=plain&sequence=3")
    one.sees("#hint")
    assert one.game().history[:4] == before.history
    assert one.game().elapsed >= before.elapsed >= 100
    assert one.page.evaluate("document.body.scrollWidth") == PHONE["viewport"]["width"]
    one.solve(3)
    one.reload()
    one.go("Start")
    while not one.game().grid.lines:
        one.page.evaluate("document.querySelector('masyu-board').hint()")
    one.wait(200)
    one.reload()
    one.sees("#hints-left", "2 left")
    one.wait(100)
    one.sees(".page", "ran out")
    one.go("Start")
    one.give_up()
    one.reload()
    for participant in (one, two):
        for kind in ("JSON", "CSV"):
            participant.download(kind, folder)
    return folder


def test_reloads_lose_nothing_and_participants_keep_apart(saved):
    one, two = (json.loads((saved / f"{name}.json").read_text()) for name in ("p1", "p2"))
    for rows, who in ((one, ("p1", "hints", 2)), (two, ("p2", "plain", 1))):
        assert [row["trial_index"] for row in rows] == list(range(9))
        assert {(row["participant"], row["condition"], row["sequence"]) for row in rows} == {who}
        assert [row["trial_index"] for row in rows if row.get("practice")] == [2]
        assert all(a["time_elapsed"] <= b["time_elapsed"] for a, b in pairwise(rows))
    one, two = ([row for row in rows if row["trial_type"] == "masyu"] for rows in (one, two))
    assert [(row["game"]["id"], row["outcome"], row["reloads"]) for row in one] == [
        (PRACTICE, "solved", 0), (B, "solved", 1), (C, "timed_out", 1), (A, "gave_up", 0),
    ]  # fmt: skip
    assert [(row["game"]["id"], row["outcome"]) for row in two] == [
        (PRACTICE, "gave_up"), (A, "solved"), (B, "solved"), (C, "solved"),
    ]  # fmt: skip
    assert (one[1]["rt"] >= 100_000, one[1]["time_away"] > 500, one[2]["rt"] >= 300_000) == (True,) * 3
    assert all(Game.from_dict(row["game"]).won == (row["outcome"] == "solved") for row in one + two)
    assert {event["kind"] for row in two for event in row["game"]["history"]} == {"move"}


def table(command, files, *options):
    result = masyu(command, *files, *options, "--json", "--jobs", 1)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_what_was_saved_is_analysed_alike_as_json_and_as_csv(saved):
    tables = {}
    for command in ("replay", "choices", "skills"):
        both = [table(command, sorted(saved.glob(pattern))) for pattern in ("*.json", "*.csv")]
        tables[command], from_csv = ([{**row, "file": None, "choice": None} for row in rows] for rows in both)
        assert tables[command] == from_csv

    trials = {
        (name, row["trial_index"]): row
        for name in ("p1", "p2")
        for row in json.loads((saved / f"{name}.json").read_text())
    }
    drawn = Counter((row["participant"], row["trial"]) for row in tables["replay"])
    assert drawn == +Counter(
        {key: len(row["game"]["grid"]["lines"]) for key, row in trials.items() if "game" in row}
    )
    for row in tables["replay"]:
        assert row["aided"] == ((row["participant"], row["trial"]) == ("p1", 6))
        assert row["aided"] or row["ordered"]
    # The long think came between the third edge and the fourth, with a closed tab after it.
    resumed = [row for row in tables["replay"] if (row["participant"], row["trial"]) == ("p1", 4)]
    assert [row["move"] for row in resumed[1:] if row["seconds"] >= 100] == [4]
    assert ("p1", 6) not in {(row["participant"], row["trial"]) for row in tables["choices"]}
    for command, who in (("replay", "participant"), ("choices", "participant"), ("skills", "solver")):
        assert {(row[who], row["condition"]) for row in tables[command]} == {("p1", "hints"), ("p2", "plain")}
    fitted = table("fit-choices", sorted(saved.glob("*.csv")), "--folds", 2, "--table", "accuracy")
    assert fitted[0]["puzzles"] == 3


def test_a_plain_link_gives_each_visitor_an_id_and_a_second_tab_takes_over(computer):
    visit = computer()
    first = visit()
    first.go("Next", "Practise")
    first.drag(first.loop()[:3])
    first.press_twice("Give up", 0)
    stranger = visit()
    stranger.sees(".page", "Draw one loop")
    assert stranger.page.url != first.page.url
    second = visit(first.page.url.rpartition("/")[2])
    first.sees(".page", "another tab")
    second.drag(second.loop()[2:5])
    first.wait(3)
    first.page.close(run_before_unload=True)
    second.reload()
    assert len(second.lines()) == 4


def test_faults_are_named_and_the_study_can_go_on(computer, host):
    visit = computer()
    visit("?condition=other").sees(".page", "condition must be one of plain, hints")
    visit("?sequence=7").sees(".page", "sequence must be one of 1, 2, 3, 4, 5, 6.")
    visit("?participant=<b>").sees(".page", "participant must be an ID")
    host.broken = {f"{PRACTICE}.json"}
    player = visit()
    player.press("Next")
    player.press("Practise")
    player.sees(".page", "gave the status 404")
    host.broken = set()
    player.reload()
    player.sees("#buttons")

    player = computer("Storage.prototype.setItem = () => { throw new Error('full'); };")()
    player.go("Next", "Practise")
    player.sees("#notice", "do not reload")
    player.give_up()


@pytest.mark.parametrize("count", range(2, 8))
def test_the_orders_are_balanced(host, count):
    source = re.search(r"function sequencesOf.*?\n}", (host.folder / "study.js").read_text(), re.DOTALL)[0]
    script = f"{source} console.log(JSON.stringify(sequencesOf({list(range(count))})))"
    rows = json.loads(subprocess.run(["node", "-e", script], capture_output=True, check=True).stdout)
    times = 1 + count % 2
    assert Counter(pair for row in rows for pair in pairwise(row)) == dict.fromkeys(
        permutations(range(count), 2), times
    )
    assert all(Counter(place) == dict.fromkeys(range(count), times) for place in zip(*rows, strict=True))


def test_the_references_way_of_saving_works_and_survives_packing_again(computer, host):
    folder, posts = host.folder / "sent", []
    pack(folder, "4 5")
    script = folder / "study.js"
    script.write_text(
        script.read_text(encoding="utf-8").replace("const send = null;", SEND), encoding="utf-8"
    )
    assert pack(folder, "1 2").exit_code == 0

    def receive(route):
        posts.append(route.request.post_data_json)
        route.fulfill(status=200 if len(posts) > 1 else 500)

    player = computer()("sent/")
    player.page.route("**/results", receive)
    for buttons in (["Next", "Practise"], ["Start"]):
        player.go(*buttons)
        player.give_up()
    player.press("Try again")
    player.sees(".page", "are saved")
    player.reload()
    player.sees(".page", "are saved")
    assert posts == [posts[0]] * 2
    assert [row["game"]["id"] for row in posts[0] if "game" in row] == [PRACTICE, A]


def test_the_plugin_works_in_the_references_own_timeline(computer, host):
    script = OWN_TIMELINE.replace("ID.json", f"{A}.json") + "window.rows = jsPsych.data.get().values();"
    page = f'<!doctype html><script src="jspsych/jspsych.js"></script><script type="module">{script}</script>'
    (host.folder / "own.html").write_text(page)
    player = computer()("own.html")
    player.sees("#hints-left", "2 left")
    player.wait(120)
    [row] = player.page.wait_for_function("window.rows").json_value()
    assert (row["outcome"], row["game"]["id"], player.page.evaluate("localStorage.length")) == (
        "timed_out",
        A,
        0,
    )


def test_jspsych_comes_with_its_licence_and_no_fonts(host):
    assert "Permission is hereby granted" in (host.folder / "jspsych/LICENSE.txt").read_text()
    styles = (host.folder / "jspsych/jspsych.css").read_text(encoding="utf-8")
    assert (".jspsych-btn" in styles, "@font-face" in styles) == (True, False)


def test_a_study_that_cannot_be_made_is_explained(npm, tmp_path, monkeypatch):
    assert "a practice puzzle and at least one more" in pack(tmp_path / "short", "1").stderr
    (tmp_path / "index.html").write_text("mine")
    assert "not a study's" in pack(tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    refusal = pack(tmp_path / "new")
    assert (refusal.exit_code, "--runtime" in refusal.stderr) == (2, False)
    assert "npm is needed to fetch jspsych" in refusal.stderr
    assert not (tmp_path / "new").exists()
