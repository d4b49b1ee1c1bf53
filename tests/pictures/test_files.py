"""Pictures as files: in load, in the commands and in the service."""

import base64
import io
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps
from pypdf import PdfWriter

import masyu_logic as ml
from masyu_logic import drawing
from masyu_logic.cli import main
from masyu_logic.pictures import reading
from masyu_logic.service.answering import Service
from tests.test_schema import checked

from .painter import painted, saved
from .samples import DOUBTFUL, LOOSE, PART, PNG, PUZZLE, readings

PICTURE = painted(PART)


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PICTURE.rotate(90, expand=True), "JPEG", exif=exif, quality=90)


def transparent():
    ink = Image.new("RGBA", PICTURE.size, "black")
    ink.putalpha(ImageOps.invert(PICTURE.convert("L")))
    return saved(ink)


def pdf_of(writer):
    writer.write(file := io.BytesIO())
    return file.getvalue()


FILES = {
    "JPEG": lambda: saved(PICTURE, "JPEG", quality=90),
    "CMYK": lambda: saved(PICTURE.convert("CMYK"), "JPEG", quality=90),
    "WebP": lambda: saved(PICTURE, "WEBP", quality=90),
    "scanned PDF": lambda: saved(PICTURE, "PDF", quality=90),
    "palette": lambda: saved(PICTURE.quantize(32)),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(PICTURE.convert("L"), np.uint16) * 257)),
    "held sideways": sideways,
    "transparent": transparent,
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_board(kind):
    assert ml.parse(FILES[kind]()) == PART


def test_a_stream_that_cannot_seek_or_peek():
    class Pipe:
        read = io.BytesIO(PNG).read

    assert [entry.grid for entry in ml.load(Pipe())] == [PART]


def test_a_pdf_is_a_collection():
    grids = [entry.grid for entry in ml.catalogue()[:5]]
    entries = list(ml.load(io.BytesIO(drawing.pdf(grids, per_page=4))))
    assert [entry.grid for entry in entries] == grids
    assert [entry.metadata for entry in entries[3:]] == [{"page": 1, "board": 4}, {"page": 2}]


def test_pages_without_a_board_are_named_once_unless_blank():
    title, blank = Image.new("RGB", (400, 400), "white"), Image.new("RGB", (400, 400), "white")
    title.paste("black", (50, 50, 350, 70))
    book = saved(title, "PDF", save_all=True, append_images=[title, PICTURE, blank, title])
    result = run("convert", "-", input=book)
    assert result.stderr == "Warning: standard input: no board was found on pages 1-2, 5\n"
    assert (json.loads(result.stdout)["page"], result.exit_code) == (3, 0)


def test_a_doubt_is_a_warning_and_stays_with_the_entry(tmp_path):
    (tmp_path / "a.png").write_bytes(DOUBTFUL)
    with pytest.warns(ml.PictureWarning, match=r"a\.png: As read it has several solutions.* r\dc\d"):
        [entry] = ml.load(tmp_path)
    assert entry.grid == LOOSE
    assert "several solutions" in entry.metadata["warning"]


def header_only(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


def many_pages():
    writer = PdfWriter()
    for _ in range(1001):
        writer.add_blank_page(100, 100)
    return pdf_of(writer)


def locked():
    writer = PdfWriter(io.BytesIO(drawing.pdf([PUZZLE])))
    writer.encrypt("secret")
    return pdf_of(writer)


def huge_scan():
    data = saved(Image.new("RGB", (1000, 1000)), "PDF")
    return data.replace(b"/Width 1000", b"/Width 9000").replace(b"/Height 1000", b"/Height 9000")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: PNG[: len(PNG) // 2], "damaged"),
        (lambda: b"%PDF-1.7 and nothing", "damaged"),
        (lambda: saved(PICTURE, "GIF"), "not a PNG, a JPEG or a WebP"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "not a PNG, a JPEG or a WebP"),
        (lambda: saved(Image.new("L", (200, 200))), "no Masyu board"),
        (lambda: saved(Image.new("L", (1, 200))), "too small"),
        (lambda: header_only(9000, 9000), "limit of 64,000,000 pixels"),
        (lambda: header_only(90000, 90000), "limit of 64,000,000 pixels"),
        (huge_scan, "page 1: .*limit of 64,000,000 pixels"),
        (many_pages, "1,001 pages is over the limit"),
        (locked, "password"),
    ],
)
def test_a_bad_file_names_its_fault(make, cause):
    with pytest.raises(ml.ParseError, match=cause):
        ml.parse(make())


def test_the_limit_on_bytes(monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1 << 20)
    with pytest.raises(ml.ParseError, match="over the limit of 1 MB"):
        ml.parse(PNG + bytes(1 << 20))


@pytest.mark.parametrize("kind", ["JPEG", "scanned PDF"])
def test_a_caller_can_lower_the_limit_on_pixels(kind):
    with pytest.raises(ml.ParseError, match="limit of 10,000 pixels"):
        list(ml.load(io.BytesIO(FILES[kind]()), max_pixels=10_000))


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(["JPEG", "WebP", "palette", "scanned PDF"]), st.floats(0, 1), st.binary(max_size=8))
def test_damage_gives_a_reading_or_an_error(kind, where, junk):
    data, found = FILES[kind](), []
    at = 12 + int(where**3 * (len(data) - 12))
    list(
        ml.load(io.BytesIO(data[:at] + junk + data[at + 4 :]), on_picture=found.append, on_error=found.append)
    )
    assert found


def test_a_hint_from_a_file_or_a_pipe(tmp_path):
    (tmp_path / "shot").write_bytes(PNG)
    for result in (run("hint", tmp_path / "shot", "--json"), run("hint", "-", "--json", input=PNG)):
        assert (json.loads(result.stdout), result.stderr) == (ml.hint(PART).to_dict(), "")


def test_a_damaged_picture_costs_only_itself(tmp_path):
    for name, data in (("1.png", PNG), ("2.png", PNG[:300]), ("3.png", DOUBTFUL)):
        (tmp_path / name).write_bytes(data)
    result = run("convert", tmp_path)
    assert [json.loads(line)["file"] for line in result.stdout.splitlines()] == ["1.png", "3.png"]
    assert "2.png: the picture is damaged" in result.stderr
    assert "3.png: As read it has several solutions" in result.stderr
    assert result.exit_code == 1


def test_a_warning_is_in_the_commands_language():
    assert "standard input: 読み取った" in run("hint", "-", "--language", "ja", input=DOUBTFUL).stderr


def test_overlays_are_numbered_and_box_the_doubts(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    (tmp_path / "b.png").write_bytes(DOUBTFUL)
    run("convert", tmp_path / "a.png", tmp_path / "b.png", "--overlay", tmp_path / "read.png")
    colours = [Image.open(tmp_path / name).getcolors(1 << 20) for name in ("read.png", "read-2.png")]
    assert [(224, 138, 0) in [colour for _, colour in each] for each in colours] == [False, True]


def test_an_overlay_never_replaces_its_picture(tmp_path):
    (shot := tmp_path / "a.png").write_bytes(PNG)
    assert run("hint", shot, "--overlay", shot).exit_code == 2
    assert shot.read_bytes() == PNG
    assert "was not written" in run("hint", "1", "--overlay", tmp_path / "b.png").stderr


@pytest.mark.slow
def test_without_the_extra_the_error_says_what_to_install():
    code = "import sys; sys.modules['cv2'] = None; from masyu_logic.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", code, "hint", "-"], input=PNG, capture_output=True)
    assert b"install masyu-logic[pictures]" in result.stderr
    assert result.returncode == 2


def test_the_service_gives_the_same_reading():
    def ask(text):
        status, body, _ = Service().answer("picture", json.dumps({"data": text}))
        return status, json.loads(body)

    [found] = readings(few := saved(painted(ml.Grid(["B..", "...", "..B"]))))
    assert found.warning
    assert ask(base64.b64encode(few).decode()) == (200, [checked("picture_reading", found.to_dict())])
    for data in (drawing.pdf([PUZZLE]), b"B..\n...\n..B", PNG[:300]):
        assert ask(base64.b64encode(data).decode())[0] == 422
    assert "limit of 13,000,000" in ask(base64.b64encode(header_only(4000, 4000)).decode())[1]["text"]
    assert "Base64" in ask("é")[1]["text"]
