"""Atomic writing: read-only files, full disks, and the drafts of runs that were killed."""

import errno
import os
import subprocess
import sys

import pytest

from masyu_logic.files import atomic_write

WRITER = """
import sys
from masyu_logic.files import atomic_write
with atomic_write(sys.argv[1]) as file:
    file.write(b"theirs")
    print(flush=True)
    input()
"""


def write(path, data):
    with atomic_write(path) as file:
        file.write(data)


def writer(path):
    """Another process, stopped in the middle of writing."""
    process = subprocess.Popen(
        [sys.executable, "-c", WRITER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    process.stdout.readline()
    return process


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "book.csv"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*book\.csv"):
        write(path, b"new")
    assert [(found.name, found.read_bytes()) for found in tmp_path.iterdir()] == [("book.csv", b"old")]


@pytest.mark.parametrize("size", [100, 100_000])
def test_a_write_that_fails_names_the_file_and_leaves_the_old_one(tmp_path, size):
    pytest.importorskip("resource")
    path = tmp_path / "book.csv"
    path.write_bytes(b"old")
    script = (
        "import resource, sys; from masyu_logic.files import atomic_write\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))\n"
        f"with atomic_write(sys.argv[1]) as file: file.write(bytes({size}))"
    )
    said = subprocess.run([sys.executable, "-B", "-c", script, path], capture_output=True, text=True).stderr
    assert said.endswith(f"{os.strerror(errno.EFBIG)}: '{path}'\n")
    assert [(found.name, found.read_bytes()) for found in tmp_path.iterdir()] == [("book.csv", b"old")]


def test_an_error_from_elsewhere_keeps_its_own_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"), atomic_write(tmp_path / "out"):
        (tmp_path / "absent").read_bytes()


def test_the_draft_of_a_killed_run_is_cleared_by_the_next(tmp_path):
    others = [tmp_path / name for name in (".out.notes.tmp", ".other.0123abcd.tmp")]
    for other in others:
        other.touch()
    with writer(tmp_path / "out") as process:
        process.kill()
    assert len(list(tmp_path.iterdir())) == 3
    write(tmp_path / "out", b"new")
    assert set(tmp_path.iterdir()) == {tmp_path / "out", *others}


def test_the_draft_of_a_run_that_is_still_going_is_left_alone(tmp_path):
    path = tmp_path / "out"
    with writer(path) as process:
        with atomic_write(path) as file:
            write(path, b"inner")
            file.write(b"outer")
        assert path.read_bytes() == b"outer"
        process.communicate(b"\n")
    assert (process.returncode, path.read_bytes()) == (0, b"theirs")


def test_a_long_name_leaves_room_for_its_draft(tmp_path):
    write(tmp_path / ("珠" * 84), b"new")
    assert (tmp_path / ("珠" * 84)).read_bytes() == b"new"
