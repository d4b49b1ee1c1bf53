"""The page says only what is true, keeps what it is given, and works on small and old phones."""

import json
import re
from datetime import date

from playwright.sync_api import expect

import masyu_logic as ml
from masyu_logic import coach
from tests.game.puzzles import LOOP, PUZZLE, RIGHT, SOLVED, WRONG

from .conftest import PHONE
from .server import Server
from .test_page import edges

SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}


def restart(player):
    player.menu("Restart")
    player.has_no_dialog()


def deal(player):
    player.menu("New Game")
    player.push(player.page.locator("#presets button").first)
    player.has_no_dialog()


def play_number(player, number):
    player.menu("New Game")
    player.press("Browse")
    player.page.fill("#pick [name=number]", str(number))
    player.page.press("#pick [name=number]", "Enter")
    player.has_no_dialog()


def win(player, grid):
    for edge in ml.solutions(grid)[0].lines:
        player.click_edge(edge)
    player.sees("#win")


def test_games_with_no_move_are_kept_and_restarts_push_no_work_off_the_shelf(start):
    player = start()
    pasted = PUZZLE.rotated(2).with_marks(SOLVED.rotated(2).lines[:9])
    player.drag(LOOP[:6])
    player.paste(pasted)
    restart(player)
    for _ in range(12):
        player.click_edge(RIGHT)
        restart(player)
    deal(player)
    dealt = player.stored()["game"]["id"]
    deal(player)
    games = [record["game"] for record in player.stored("shelf")["games"]]
    assert games[0]["id"] == dealt
    assert {pasted.lines, edges(LOOP[:6])} <= {ml.Grid.from_dict(game["grid"]).lines for game in games}


def test_on_a_shelf_that_is_too_large_only_a_begun_game_pushes_out_work(start):
    player = start()
    player.drag(LOOP[:6])
    restart(player)
    player.drag(LOOP[:4])
    deal(player)
    player.page.evaluate("""() => {
        const shelf = JSON.parse(localStorage["masyu.shelf"]);
        shelf.games[0].padding = "x".repeat(1_500_000);
        localStorage["masyu.shelf"] = JSON.stringify(shelf);
    }""")

    def kept():
        return [(one["shelf"], len(one["game"]["grid"]["lines"])) for one in player.stored("shelf")["games"]]

    player.paste(PUZZLE)
    for _ in range(2):
        player.click_edge(RIGHT)
        restart(player)
    assert kept() == [("restarted", 1), ("begun", 3), ("restarted", 5)]
    player.click_edge(RIGHT)
    deal(player)
    assert kept() == [("begun", 1)]


def test_a_won_daily_keeps_its_review_and_a_second_win_is_shown_but_not_counted(start):
    player = start()
    page = player.page

    def open_daily():
        player.menu("New Game")
        player.push(page.locator("#dailies button").first)
        player.has_no_dialog()

    open_daily()
    restart(player)
    grid = coach.daily(date.fromisoformat(player.stored()["about"]["date"]), "easy").grid
    win(player, grid)
    player.press("Close")
    deal(player)
    open_daily()
    player.sees("#other-label", "Review")
    assert len(player.stored()["game"]["history"]) == len(player.lines())
    player.press("Undo")
    player.press("Redo")
    player.sees("#win")
    totals = player.stored("statistics")
    assert (totals["levels"]["easy"]["won"], totals["catalogue"]) == (1, [grid.id])


def test_a_game_restarted_before_its_first_move_is_counted_once(start):
    player = start()
    for _ in range(2):
        restart(player)
        player.click_edge(RIGHT)
        player.settle()
    assert player.stored("statistics")["levels"]["easy"]["played"] == 1


def test_a_pinch_that_slips_keeps_the_proof_and_redo_and_a_tap_follows_a_stroke(start):
    player = start(**PHONE)
    player.click_edge(WRONG)
    player.click_edge(RIGHT)
    player.press("Undo")
    player.press("Check")
    player.press("Why?")
    player.sees("#card-text", coach.why_wrong(PUZZLE.with_marks([WRONG]), longest=12).frames[0].text)
    proof, (first, slipped, second) = (
        player.page.inner_text("#card-text"),
        player.points([(4, 1), (4, 2), (0, 0)]),
    )
    player.touch([first], [slipped], [slipped, second])
    player.settle()
    assert player.page.inner_text("#card-text") == proof
    player.press("Redo")
    assert player.lines() == (RIGHT, WRONG)
    player.touch(*([point] for point in player.points([(2, 2), (3, 2), (4, 2)])))
    player.page.tap("#undo")
    assert player.lines() == (RIGHT, WRONG)


def test_a_stroke_from_a_loose_end_is_kept_from_becoming_a_fling(start):
    player = start(**PHONE)
    player.click_edge(RIGHT)
    player.click_edge(WRONG)
    player.press("Check")
    expect(player.page.locator("#board .loose-end")).to_have_count(4)
    player.page.evaluate("moves = []; addEventListener('touchmove', (e) => moves.push(e.defaultPrevented))")
    player.touch(*([point] for point in player.points([(2, 2), (3, 2), (4, 2)])))
    assert len(player.lines()) == 4
    assert set(player.page.evaluate("moves")) == {True}


def test_the_notice_of_a_lost_server_leaves_the_board_where_it_is(start):
    with Server() as server:
        player = start(url=server.url, **SMALLEST)
        before = player.points([(0, 0), (4, 4)])
    player.sees("#offline")
    assert player.points([(0, 0), (4, 4)]) == before


def test_undo_and_redo_take_shading_and_lines_in_turn(start):
    player = start()
    player.choose(shading=True)

    def shown():
        return len(player.lines()), player.page.get_attribute("#board .shaded-inside", "d").count("M")

    player.press("Shade")
    player.drag([(0.5, 0.5), (0.5, 1.5)])
    player.press("Shade")
    player.drag(LOOP[:4])
    player.press("Shade")
    player.click((2.5, 2.5))
    player.settle()
    player.reload()
    states = [shown()]
    for button in ["Undo"] * 3 + ["Redo"] * 3:
        player.press(button)
        states.append(shown())
    assert states == [(3, 3), (3, 2), (0, 2), (0, 0), (0, 2), (3, 2), (3, 3)]


def test_after_one_wrong_mark_is_proved_and_removed_the_others_are_shown(start):
    wrong = [WRONG, ((3, 2), (4, 2)), ((3, 3), (3, 4))]
    player = start(PUZZLE.with_marks(wrong))
    for button in ("Check", "Why?", "Remove it"):
        player.press(button)
    player.sees("#card-title", "2")
    player.press("Remove")
    assert player.lines() == ()


def test_the_review_proves_the_edge_that_it_names(start):
    player = start()
    player.drag(LOOP[10:13])
    player.drag([(2, 1), (2, 2), (3, 2), (4, 2)])
    player.press("Undo")
    player.drag(LOOP[12:] + LOOP[1:11])
    player.sees("#win")
    with player.page.expect_response("**/review") as reviewed:
        player.press("Review")
    with player.page.expect_response("**/why_wrong") as proved:
        player.press("Why move 2 was wrong")
    review = reviewed.value.json()
    assert proved.value.json()["wrong"]["lines"] == [
        review["moves"][review["first_mistake"]["move"] - 1]["edge"]
    ]


def test_next_keeps_to_the_level_being_browsed(start):
    player = start()
    medium = [entry for entry in ml.catalogue() if entry.rating.level == "medium"]
    assert medium[1].number > medium[0].number + 1
    player.menu("New Game")
    player.press("Browse")
    player.page.select_option("#filters [name=level]", "medium")
    player.push(player.page.locator("#tiles [data-level=medium]").first)
    player.has_no_dialog()
    player.push("#solution")
    player.push("#reveal")
    player.press("Next")
    expect(player.page.locator("#title")).to_have_text(f"Puzzle {medium[1].number}")


def test_the_smallest_phone_shows_help_counts_and_definitions_whole(start):
    player = start(**SMALLEST)
    page = player.page
    for name in ("how", "lessons"):
        expect(page.locator(f"#learn [data-open={name}]")).to_be_in_viewport(ratio=1)
    player.menu("Settings")
    button, footer = (page.locator(part).bounding_box() for part in ("#import", "#settings footer"))
    assert button["y"] + button["height"] <= footer["y"]
    player.push("#settings [data-close]")
    player.press("Resume")
    player.hint()
    player.sees("#other", "4 left")
    player.push("#card-name")
    player.sees("#definition .card")
    for part in ("#definition-idea", "#definition #board", "#definition #card-text", "#definition-practise"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_back_closes_one_dialog_at_a_time(start):
    player = start()
    player.menu("Settings")
    for count in (1, 0):
        player.page.evaluate("history.back()")
        expect(player.page.locator("dialog[open]")).to_have_count(count)
    player.click_edge(RIGHT)
    assert player.lines() == (RIGHT,)


def test_a_bad_paste_is_explained_in_the_language_of_the_page(start):
    player = start()
    player.choose(language="ja")
    player.push("#new")
    for text, cause in (
        ("W..\n....\n...", "2行目： 行の長さ"),
        ("https://puzz.link/p?masyu/9/9/0j", "途中で切れて"),
        ("https://puzz.link/p?masyu/900/900/0", "大きさが"),
        ("https://puzz.link/p?masyu/3/3/zzz", "壊れて"),
    ):
        player.page.fill("#paste textarea", text)
        player.push("#paste button")
        player.sees("#new-game .failed", cause)
        assert not re.search("[a-z]{3}", player.page.inner_text("#new-game .failed"))


def test_a_wrong_answer_opens_on_its_reason_and_a_finished_lesson_leads_on(start):
    player, (lesson, following, *_) = start(), coach.lessons()
    player.page.evaluate(
        "done => localStorage['masyu.learning'] = JSON.stringify({ version: 1, done, reviews: [] })",
        {lesson.technique: [1, 2, 3, 4]},
    )
    player.reload()
    player.press("Lessons")
    player.push(player.page.locator("#course button").first)
    player.sees("#lesson .card", "Press")
    player.push("#lesson-next")
    player.sees("#lesson .card", "Find where")
    grid = lesson.exercises[0]
    edge = ml.hint(grid).lines[0]
    [middle] = player.points([[(a + b) / 2 for a, b in zip(*edge, strict=True)]], "#lesson #board")
    player.page.mouse.click(*middle, button="right")
    player.sees("#lesson #card-text", lesson.judge(grid, crosses=[edge]).proof.frames[1].text)
    player.drag(edge, board="#lesson #board")
    player.press("Next lesson")
    player.sees("#lesson-title", following.technique)


def test_in_a_lesson_a_tap_on_a_cell_is_no_answer_and_a_bent_drag_is_judged_as_drawn(start):
    player, asked = start(), []
    player.page.on("request", lambda sent: sent.url.endswith("judge") and asked.append(sent.post_data_json))
    player.press("Lessons")
    player.push(player.page.locator("#course button").first)
    player.sees("#lesson .card", "Press")
    player.push("#lesson-next")
    player.sees("#lesson .card", "Find where")
    grid = coach.lessons()[0].exercises[0]
    used = {cell for line in grid.lines for cell in line}
    bends = (
        [(r, c), (r, c + 1), (r + 1, c + 1)] for r in range(grid.height - 1) for c in range(grid.width - 1)
    )
    bend = next(cells for cells in bends if used.isdisjoint(cells))
    player.page.mouse.click(*player.points(bend[:1], "#lesson #board")[0])
    player.drag(bend, board="#lesson #board")
    player.settle()
    assert [grid.without_marks().with_marks(move["lines"]).lines for move in asked] == [edges(bend)]


def test_the_first_move_asks_the_browser_to_keep_its_storage(start):
    player = start()
    player.page.evaluate(
        "() => { window.asked = 0; navigator.storage.persist = async () => ++window.asked; }"
    )
    player.drag(LOOP[:3])
    player.settle()
    assert player.page.evaluate("asked") == 1


def exported(player, path):
    player.settle()
    player.menu("Settings")
    with player.page.expect_download() as download:
        player.push("#export")
    download.value.save_as(path)
    return json.loads(path.read_text())


def import_all(player, path):
    player.page.set_input_files("#import-file", path)
    with player.page.expect_event("load"):
        player.push("#replace-all")
    player.settle()


def test_everything_can_be_exported_and_imported_elsewhere(start, tmp_path):
    player, other = start(), start(PUZZLE.rotated(1))
    player.choose(theme="dark")
    player.drag(LOOP[:6])
    player.hint()
    exported(player, backup := tmp_path / "backup.json")
    # Its clock has time to save as the page goes, when it must not write its old statistics back.
    other.page.bring_to_front()
    expect(other.page.locator("#clock")).not_to_have_text("0:00")
    other.menu("Settings")
    import_all(other, backup)
    assert other.lines() == edges(LOOP[:6])
    assert other.stored("settings")["theme"] == "dark"
    assert other.stored("statistics") == player.stored("statistics")


def test_an_import_keeps_the_games_that_were_here_once_each_and_shows_text_as_text(start, tmp_path):
    player, backup = start(), tmp_path / "backup.json"
    data = exported(start(PUZZLE.rotated(1)), backup)
    data["values"]["masyu.game"] = data["values"]["masyu.game"].replace("Stored", "<i>Theirs</i>")
    backup.write_text(json.dumps(data))
    player.drag(LOOP[:6])
    player.settle()
    restart(player)
    player.drag(LOOP[:3])
    for _ in range(2):
        player.settle()
        player.menu("Settings")
        import_all(player, backup)
        player.sees("#title", "<i>Theirs</i>")
        assert [len(record["game"]["grid"]["lines"]) for record in player.stored("shelf")["games"]] == [2, 5]
    player.menu("Return to the last game")
    player.has_no_dialog()
    assert player.lines() == edges(LOOP[:3])


def test_an_import_neither_brings_nor_overwrites_what_cannot_be_read(start, tmp_path):
    player, path = start(), tmp_path / "backup.json"
    player.page.evaluate("localStorage['masyu.learning'] = 'damaged'")
    player.reload()
    good = exported(player, path)
    for data, said in (
        (PUZZLE.to_dict(), "not a file that this game exported"),
        (good | {"values": {"masyu.game": "{"}}, "damaged"),
        (good | {"values": {"masyu.shelf": '{"version": 2}'}}, "newer release"),
        (good | {"values": {"masyu.shelf": '{"version": 1, "games": [1]}'}}, "damaged"),
        (good, "First download and discard"),
    ):
        path.write_text(json.dumps(data))
        player.page.set_input_files("#import-file", path)
        player.sees("#settings .failed", said)


def test_without_light_dark_the_page_and_the_board_have_the_light_colours(profile, server):
    def unknown_to_the_browser(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("light-dark", "dark-light"))

    context = profile(lambda url: server.url in url, color_scheme="dark")
    context.route(re.compile(r"\.(css|js)$"), unknown_to_the_browser)
    page = context.new_page()
    page.goto(server.url)
    expect(page.locator("body")).to_have_css("background-color", "rgb(242, 237, 226)")
    for board in ("#board", "#white-rule"):
        expect(page.locator(f"{board} .paper")).to_have_css("fill", "rgb(255, 253, 247)")
        expect(page.locator(f"{board} .lines")).to_have_css("stroke", "rgb(15, 127, 139)")


def test_a_pinch_that_slips_keeps_the_shading_that_can_be_redone(start):
    player = start(**PHONE)
    player.choose(shading=True)
    player.press("Shade")
    player.click((2.5, 2.5))
    player.press("Undo")
    first, slipped, second = player.points([(4, 1), (4, 2), (0, 0)])
    # With the brush, and then with the pen.
    for _ in range(2):
        player.touch([first], [slipped], [slipped, second])
        player.settle()
        assert player.page.is_enabled("#redo")
        player.press("Shade")
    player.press("Redo")
    assert player.stored()["shading"] == {"3,3": "inside"}


def test_a_daily_that_was_finished_as_a_numbered_puzzle_is_still_to_be_played(start):
    player = start()
    today = player.page.evaluate("new Date().toLocaleDateString('sv')")
    grid = coach.daily(today, "easy").grid
    play_number(player, next(entry.number for entry in ml.catalogue() if entry.grid == grid))
    player.push("#solution")
    player.push("#reveal")
    assert player.lines()
    player.menu("New Game")
    player.push(player.page.locator("#dailies button").first)
    player.has_no_dialog()
    assert (player.lines(), player.stored()["about"]["date"]) == ((), today)


def test_the_smallest_phone_shows_a_three_digit_score_whole(start):
    player = start(**SMALLEST)
    entry = next(entry for entry in ml.catalogue() if entry.rating.score > 600)
    play_number(player, entry.number)
    player.sees("#score", f"score {entry.rating.score}")
    expect(player.page.locator("#score")).to_be_in_viewport(ratio=0.99)
