"""Atomic writing: read-only files, full disks, and runs that were killed."""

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
    file.flush()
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


def test_a_killed_run_leaves_the_old_file_and_nothing_else(tmp_path):
    write(tmp_path / "out", b"old")
    with writer(tmp_path / "out") as process:
        process.kill()
    assert [(found.name, found.read_bytes()) for found in tmp_path.iterdir()] == [("out", b"old")]


def test_a_failure_at_the_last_moment_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write(tmp_path / "out", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*out'"):
        write(tmp_path / "out", b"new")
    assert [(found.name, found.read_bytes()) for found in tmp_path.iterdir()] == [("out", b"old")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_file_keeps_its_mode_and_a_new_one_gets_the_usual(tmp_path):
    (tmp_path / "usual").touch()
    (tmp_path / "own").touch(0o600)
    for name in ("own", "new"):
        write(tmp_path / name, b"new")
    assert (tmp_path / "own").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_writers_of_one_file_do_not_disturb_each_other(tmp_path):
    path = tmp_path / "out"
    with writer(path) as process:
        with atomic_write(path) as file:
            write(path, b"inner")
            file.write(b"outer")
        assert path.read_bytes() == b"outer"
        process.communicate(b"\n")
    assert (process.returncode, path.read_bytes()) == (0, b"theirs")


def test_a_name_may_be_as_long_as_the_system_allows(tmp_path):
    write(tmp_path / ("珠" * 84), b"new")
    assert (tmp_path / ("珠" * 84)).read_bytes() == b"new"
