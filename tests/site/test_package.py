"""The folder as an npm package, and TypeScript against its types and the OpenAPI description."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic.service.answering import Service
from masyu_logic.service.openapi import describe
from tests.game.puzzles import PUZZLE
from tests.web.conftest import unavailable

from .hosting import Host

pytestmark = pytest.mark.slow

TOOLS = ["typescript@5.9.3", "openapi-typescript@7.13.0", "openapi-fetch@0.17.0", "vite@7.3.8"]
PROGRAM = f"""
import {{ load }} from "masyu-logic";

const masyu = await load();
const {{ text }} = await masyu.hint({{ grid: {json.dumps(PUZZLE.to_dict())} }});
const {{ rows }} = await masyu.generate({{ width: 6, height: 5, level: "easy", seed: 2 }});
const said = JSON.stringify([text, rows]);
"""
SAID = [ml.hint(PUZZLE).to_dict()["text"], list(ml.generate(6, 5, "easy", 2).rows)]


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def app(site, tmp_path_factory):
    """Somebody's project, with the packed site and the usual tools installed."""
    folder = tmp_path_factory.mktemp("an app")
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    [packed] = json.loads(run(site, "npm", "pack", "--json", "--pack-destination", folder))
    assert "index.html" not in {file["path"] for file in packed["files"]}
    flags = ["--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline", "--no-package-lock"]
    try:
        run(folder, "npm", "install", *flags, f"./{packed['filename']}", *TOOLS)
    except AssertionError as error:
        unavailable(f"npm could not install {TOOLS}: {error}")
    return folder


def test_it_works_in_node_and_lets_the_program_end(app):
    said = run(app, "node", "--input-type=module", "--eval", PROGRAM + "console.log(said);")
    assert json.loads(said) == SAID


def test_it_works_from_a_bundler(app, context):
    (app / "index.html").write_text(
        '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>'
    )
    (app / "main.js").write_text(PROGRAM + "document.title = said;")
    run(app, "node_modules/.bin/vite", "build", "--base", "./")
    with Host(app / "dist") as host:
        page = context.new_page()
        page.goto(host.url)
        page.wait_for_function("document.title")
        assert json.loads(page.title()) == SAID


def test_programs_pass_strict_typescript_and_wrong_ones_fail(app):
    (app / "openapi.json").write_text(json.dumps(describe(Service())))
    run(app, "node_modules/.bin/openapi-typescript", "openapi.json", "-o", "openapi.d.ts")
    programs = [shutil.copy(path, app) for path in Path(__file__).parent.glob("*.ts")]
    assert len(programs) == 2
    flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    run(app, "node_modules/.bin/tsc", *flags, *programs)


def test_work_is_shared_among_workers(site, monkeypatch):
    monkeypatch.setenv("POOL", (site / "lib/pool.js").as_uri())
    assert "# fail 0" in run(site, "node", "--test-reporter=tap", Path(__file__).with_name("pool.test.mjs"))
