"""masyu.js in Chromium, held to CPython."""

import json
import random

import pytest

import masyu_logic as ml
from masyu_logic.game import Game
from masyu_logic.service.answering import Service
from masyu_logic.service.routes import ROUTES
from tests.game.puzzles import PUZZLE, WRONG
from tests.service.samples import sample_request

from .hosting import Host

pytestmark = pytest.mark.slow

GRID = PUZZLE.to_dict()
# No machine finishes this search within the seconds that the tests allow it.
HARD = {"width": 30, "height": 30, "level": "expert", "needs": "NW", "budget": 10**8, "time_limit": 30}
WHAT_IFS = ml.STANDARD.only("WC", "OW", "BE", "WI")


@pytest.fixture(scope="module")
def page(browser, site):
    """A page that has `masyu` and the module `library`, with its host gone."""
    context = browser.new_context()
    page = context.new_page()
    with Host(site) as host:
        page.goto(host.url + "licences/")
        page.evaluate("navigator.serviceWorker.register('../offline.js').then(() => true)")
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto(host.url + "manifest.json")
    page.evaluate("""async () => {
        window.shares = [];
        window.library = await import("./masyu.js");
        window.masyu = await library.load({ onProgress: (share) => shares.push(share) });
    }""")
    yield page
    context.close()


def ask(page, route, request):
    script = """([route, request]) => route.split("/").reduce((owner, name) => owner[name], masyu)(request)
        .then((answer) => [200, answer], (error) => [error.status, error.problem])"""
    return page.evaluate(script, [route, request])


def in_cpython(route, request):
    status, body, _ = Service().answer(route, json.dumps(request))
    return [status, json.loads(body)]


def test_the_download_is_reported(page):
    shares = page.evaluate("shares")
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_is_a_method_with_the_same_answer(page, route):
    request = sample_request(ROUTES[route])
    answer = ask(page, route, request)
    if route == "picture":
        assert answer[0] == 422
        assert "cannot be read in a browser" in answer[1]["text"]
    else:
        assert answer == in_cpython(route, request)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_seeded_puzzles_are_cpythons(page, level):
    wish = {"width": 7, "height": 7, "level": level, "seed": 1, "time_limit": 30}
    assert ask(page, "generate", wish) == [200, ml.generate(7, 7, level, 1).to_dict()]


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_ratings_and_hints_are_cpythons(page, level):
    grids = (entry.grid for entry in ml.catalogue() if entry.rating.level == level)
    grid = min(grids, key=lambda grid: grid.width * grid.height)
    assert ask(page, "rate", {"grid": grid.to_dict(), "time_limit": 30}) == [200, ml.rate(grid).to_dict()]
    while isinstance(hint := ml.hint(grid, lines_only=True), ml.Hint):
        request = {"grid": grid.to_dict(), "lines_only": True, "language": "ja", "time_limit": 30}
        assert ask(page, "hint", request) == [200, hint.to_dict("ja")]
        grid = hint.apply(grid)


@pytest.mark.parametrize("format", [name for name, info in ml.FORMATS.items() if info.writable])
def test_formats_are_read_with_the_trimmed_standard_library(page, format):
    assert ask(page, "parse", {"text": ml.dumps(PUZZLE, format)}) == [200, GRID]


def test_errors_are_the_services(page):
    spent = {"game": Game(PUZZLE, 0).to_dict()}
    for route, request in [("hint", {"grid": GRID, "line_only": 1}), ("game/hint", spent), ("hint", {})]:
        assert ask(page, route, request) == in_cpython(route, request)
    assert (
        page.evaluate("masyu.call('hnt').catch((e) => e instanceof library.MasyuError && e.code)")
        == "not_found"
    )


def test_long_work_delays_no_hint_and_can_be_cancelled(page):
    script = """async ([hard, grid]) => {
        const stop = new AbortController(), order = [];
        const called = (name, isWanted) => new Promise((resolve) => {
            const real = Worker.prototype[name];
            Worker.prototype[name] = function (message) {
                if (isWanted(message)) resolve();
                real.call(this, message);
            };
        });
        const dealing = called("postMessage", ({ route }) => route === "generate");
        const deal = masyu.generate(hard, stop).catch((error) => order.push(error.name));
        await dealing;
        for (let round = 0; round < 3; round++) order.push((await masyu.hint({ grid })).kind);
        const ended = called("terminate", () => true);
        stop.abort();
        await Promise.all([deal, ended]);
        await masyu.hint({ grid }, stop).catch((error) => order.push(error.name));
        return order;
    }"""
    assert page.evaluate(script, [HARD, GRID]) == ["hint"] * 3 + ["AbortError"] * 2


def messages_in(data):
    if isinstance(data, dict) and "message" in data:
        yield data["message"], data["text"]
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from messages_in(part)


@pytest.mark.parametrize(
    "language", [*ml.LANGUAGES, {"cell": "{{{column}, {row}}}", "edge": "{a} to {b}"}], ids=str
)
def test_messages_are_rendered_as_python_renders_them(page, language):
    grids = [PUZZLE, *(entry.grid for entry in ml.catalogue()[::250])]
    wrong = PUZZLE.with_line(*WRONG)
    results = [*map(ml.solve, grids), ml.solve(PUZZLE, WHAT_IFS), ml.hint(wrong), *ml.check(wrong)]
    messages, texts = zip(*messages_in([result.to_dict(language) for result in results]), strict=True)
    table = dict(ml.wording(language)) if isinstance(language, str) else language
    script = """(text) => {
        const [all, ...tables] = JSON.parse(text);
        return all.map((message) => library.renderMessage(message, ...tables));
    }"""
    rendered = page.evaluate(script, json.dumps([messages, table, dict(ml.wording())]))
    assert len(texts) > 50
    assert rendered == list(texts)


def test_a_message_stored_before_its_template_gained_a_field_is_rendered(page):
    stored = ml.Message.of("WB", cell=(0, 1), along="A", across="B")
    script = "([message, table]) => library.renderMessage(message, table)"
    assert page.evaluate(script, [stored.to_dict(), dict(ml.wording("ja"))]) == stored.render("ja")


def test_plural_forms_are_chosen_as_python_chooses_them(page):
    table = {"k": "{n} marks", "k#one": "a mark", "k#few": "{n} (few)", "plural.few": "[0-9]*[2-4]"}
    messages = [ml.Message.of("k", n=n) for n in (0, 1, 3, 11, 22)]
    script = "([all, table]) => all.map((message) => library.renderMessage(message, table))"
    rendered = page.evaluate(script, [[message.to_dict() for message in messages], table])
    assert rendered == [message.render(table) for message in messages]


def test_a_hint_is_drawn_where_it_belongs_in_svg_and_on_a_canvas(page):
    hint = ml.hint(PUZZLE, lines_only=True)
    what_if = next(step for step in ml.solve(PUZZLE, WHAT_IFS).steps if step.assume)
    (row, column), (other_row, other_column) = hint.lines[0]
    middle = [7 + 15 * (column + other_column + 1), 11 + 15 * (row + other_row + 1)]
    script = """([hint, whatIf, mistake, [x, y]]) => {
        const options = { cellSize: 30, left: 7, top: 11, colours: { move: "#ff0000" } };
        const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
        const roles = (outcome, depth) => {
            library.drawHint(svg, outcome, { ...options, depth });
            const names = [...svg.querySelectorAll("path")].map((path) => path.classList[0].slice(6));
            return [...new Set(names)].filter((name) => name !== "paper").sort();
        };
        const context = new OffscreenCanvas(200, 200).getContext("2d");
        library.drawHint(context, hint, options);
        return [roles(hint, 1), roles(hint, 2), roles(hint, 3), roles(whatIf, 3), roles(mistake), roles(null),
            [...context.getImageData(x, y, 1, 1).data]];
    }"""
    mistake = ml.hint(PUZZLE.with_line(*WRONG))
    drawn = page.evaluate(script, [hint.to_dict(), what_if.to_dict(), mistake.to_dict(), middle])
    look, reason, move, supposing, wrong, nothing, pixel = drawn
    assert (look, wrong, nothing, pixel) == (["focus"], ["wrong"], [], [255, 0, 0, 255])
    assert "reason" in reason
    assert set(move) - set(reason) == {"move"}
    assert {"supposed", "wrong", "move"} <= set(supposing)


def test_each_frame_is_drawn_and_so_is_a_hint_that_has_none(page):
    walk = ml.solve(PUZZLE, WHAT_IFS)
    step = next(step for step in walk.steps if step.assume)
    hint = ml.Hint(PUZZLE, (step,), step.lines, step.crosses).to_dict()
    script = """(hint) => {
        const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
        const roles = (outcome, options) => {
            library.drawHint(svg, outcome, options);
            return [...new Set([...svg.querySelectorAll("path")].map((path) => path.dataset.role))].sort();
        };
        let refusal;
        try { roles(hint, { frame: hint.frames.length }); } catch (error) { refusal = error.name; }
        return [hint.frames.map((_, frame) => roles(hint, { frame })), hint.frames.map((one) => roles(one)),
            roles({ ...hint, frames: undefined }), refusal];
    }"""
    by_number, alone, stored, refusal = page.evaluate(script, hint)
    assert by_number == alone == [sorted({mark["role"] for mark in one["marks"]}) for one in hint["frames"]]
    assert {"focus", "supposed", "clash", "move"} <= set(stored)
    assert refusal == "RangeError"


def test_an_apps_own_table_is_used_and_checked(page):
    script = """async (grid) => [
        (await masyu.hint({ grid, language: { "hint.look": "Schau: {cell}" } })).depths[0],
        await masyu.wording({ language: { "hint.lok": "" } }).catch((error) => error.message),
    ]"""
    said, refusal = page.evaluate(script, GRID)
    assert said.startswith("Schau: r")
    assert "did you mean 'hint.look'" in refusal


def test_the_example_app_is_short_and_plays_to_the_end(context, host, site):
    assert len((site / "example.html").read_text().splitlines()) <= 55
    page = context.new_page()
    page.goto(host.url + "example.html")
    page.wait_for_selector("#board circle")
    page.click("#board", position={"x": 52, "y": 26})
    page.wait_for_selector("#board path[d='M20,20L60,20']", state="attached")
    page.click("#undo")
    page.wait_for_selector("#board path[d='']", state="attached")
    page.click("#hint")
    page.wait_for_selector(".masyu-hint")
    page.evaluate("""async () => {
        for (let press = 0; press < 200 && text.textContent !== "Solved!"; press++) await hint.onclick();
    }""")
    assert page.inner_text("#text") == "Solved!"


def test_a_search_stops_at_its_budget_as_in_cpython(page):
    # Three lines cross the middle of the board, which only parity rules out.
    middle = [((row, 6), (row, 7)) for row in range(14)]
    grid = ml.Grid(["." * 14] * 14, middle[1::5], set(middle) - set(middle[1::5])).to_dict()
    for budget, status in ((100, 422), (10**6, 200)):
        request = {"grid": grid, "budget": budget}
        answer = ask(page, "mistakes", request)
        assert (answer[0], answer) == (status, in_cpython("mistakes", request))


@pytest.mark.parametrize("seed", range(3))
def test_puzzles_without_one_solution_get_the_answers_of_cpython(page, seed):
    rng = random.Random(seed)

    def spoiled(side, others):
        grid = rng.choice([entry.grid for entry in ml.catalogue() if entry.grid.width == side])
        for cell in rng.sample(sorted(grid.whites + grid.blacks), side // 2):
            grid = grid.with_pearl(cell, rng.choice(others))
        return grid

    loose = spoiled(10, [None])
    scribbled = loose.with_marks([((r, c), (r, c + 1)) for r in range(10) for c in range(r % 2, 9, 3)])
    for route, grid in (
        *(("verify", spoiled(20, [None])) for _ in range(3)),
        ("diagnose", loose),
        ("diagnose", spoiled(10, "WB")),
        ("mistakes", scribbled),
        ("hint", ml.solve(loose).final),
    ):
        request = {"grid": grid.to_dict(), "budget": 30_000, "time_limit": 30}
        assert ask(page, route, request) == in_cpython(route, request)
