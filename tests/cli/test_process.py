"""What only a real process shows: terminals, pipes, encodings and signals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import click
import pytest

import masyu_logic as ml
from masyu_logic.cli import terminal

from ..curation.puzzles import OTHER, UNIQUE
from .samples import LINK, collection

MASYU = [sys.executable, "-m", "masyu_logic"]
HOSTILE = "[red]x[/] \x1b]0;title\x07\x9b2J\u202e\nnext"

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def on_terminal(*arguments):
    screen, device = os.openpty()
    with subprocess.Popen([*MASYU, *arguments], stdout=device, stderr=device):
        os.close(device)
        shown = b""
        with suppress(OSError):
            while data := os.read(screen, 65536):
                shown += data
    os.close(screen)
    return shown.decode().replace("\r\n", "\n").replace("\r\x1b[2K", "")


@posix
def test_the_board_is_coloured_only_in_a_terminal(masyu, monkeypatch):
    plain, coloured = masyu("hint", LINK).stdout, on_terminal("hint", LINK)
    assert click.unstyle(coloured) == plain != coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert on_terminal("hint", LINK) == plain


@posix
@pytest.mark.parametrize("command", [["rank"], ["rank", "--csv"], ["verify"], ["dedupe"]], ids=" ".join)
def test_metadata_cannot_steer_a_terminal(command):
    shown = on_terminal(*command, collection(*[ml.Entry(UNIQUE, {"title": HOSTILE})] * 2))
    assert "[red]x[/] \\x1b]0;title" in shown
    assert not set(click.unstyle(shown)) & set("\x1b\x07\x9b\u202e")


@posix
@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_narrow_console_gets_what_it_can_show(encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    shown = on_terminal("hint", collection(ml.Entry(UNIQUE, {"title": "真珠"}), OTHER))
    assert shown.isascii()
    assert ml.hint(UNIQUE).tell(3).replace("–", "-") in shown


def test_redirected_text_and_data_are_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    book = collection(*[ml.Entry(UNIQUE, {"title": "真珠"})] * 2)
    told = subprocess.run([*MASYU, "hint", book, "--language", "ja", "-j1"], capture_output=True, check=True)
    assert ml.hint(UNIQUE).tell(3, "ja") in told.stdout.decode()
    run = subprocess.run([*MASYU, "dedupe", book, "--csv"], capture_output=True, check=True)
    assert "真珠" in run.stdout.decode()
    assert "真珠" in run.stderr.decode()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "arguments", [["--help"], ["hint", "--help"], ["convert", LINK]], ids=lambda words: words[0]
)
def test_a_full_disk_is_one_line(arguments):
    with open("/dev/full", "w") as full:
        run = subprocess.run([*MASYU, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "Error: standard output: no space left on device\n")


@posix
@pytest.mark.parametrize("program", ["masyu", "-m", "masyu.py"])
def test_ctrl_c_during_start_up_is_quiet_for_the_command_and_untouched_for_other_programs(tmp_path, program):
    # Standing in for a library that the package imports puts the signal in the middle of the imports.
    (tmp_path / "attrs.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    (tmp_path / program).write_text("from masyu_logic.cli import main; main()")
    run = subprocess.run(
        MASYU if program == "-m" else [sys.executable, program],
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    if program == "masyu.py":
        assert b"KeyboardInterrupt" in run.stderr
    else:
        assert (run.returncode, run.stderr) == (130, b"")


@posix
@pytest.mark.parametrize("command", ["convert", "solve"])
def test_a_closed_pipe_ends_quietly(command):
    arguments = [*MASYU, command, collection(*[UNIQUE] * 3000)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
@pytest.mark.parametrize(
    ("jobs", "sent"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)]
)
def test_an_interrupted_batch_leaves_the_old_file_and_no_workers(tmp_path, tmp_path_factory, jobs, sent):
    output, bad = tmp_path / "out.jsonl", tmp_path_factory.mktemp("input") / "bad.txt"
    output.write_text("old")
    bad.write_text("junk")
    arguments = [*MASYU, "solve", "1-100", bad, *["1-1000"] * 20, "-j", jobs, "-o", output]
    with subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run started in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # The bad entry is reported once the batch is well under way.
        assert b"junk" in process.stderr.readline()
        os.killpg(process.pid, sent)
        # Workers share the pipe, so it closes only when they have all gone.
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 128 + sent
    assert b"Traceback" not in errors
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.jsonl", "old")]


def test_workers_that_are_spawned_as_on_windows_give_the_same_output(masyu):
    script = (
        "import multiprocessing as m; from masyu_logic.cli import main; m.set_start_method('spawn'); main()"
    )
    run = subprocess.run([sys.executable, "-c", script, "rank", "1-4", "--csv", "-j2"], capture_output=True)
    assert run.stdout.decode() == masyu("rank", "1-4", "--csv", "-j1").stdout


def test_progress_goes_to_standard_error(masyu, monkeypatch):
    monkeypatch.setattr(terminal, "_SECONDS_BETWEEN_LINES", 0)
    result = masyu("rank", "1-3", "-j1")
    assert "Rated: 2 of 3" in result.stderr
    assert "Rated" not in result.stdout


def test_a_hint_loads_no_extra():
    script = "import sys; from masyu_logic.cli import main; main(standalone_mode=False); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script, "hint", LINK], capture_output=True, check=True)
    loaded = set(run.stdout.decode(errors="replace").splitlines()[-1].split())
    assert "pysat" in loaded
    assert not loaded & {"reportlab", "resvg_py", "matplotlib", "scipy", "starlette", "uvicorn"}
