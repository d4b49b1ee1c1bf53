"""pack.js, run in Node."""

import json
import shutil
import subprocess
from pathlib import Path

import masyu_logic.packs

SOURCE = Path(masyu_logic.packs.__file__).with_name("files") / "pack.js"
ASK = """
import { readFileSync } from "node:fs";
const { packs, questions } = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(questions.map(([place, ...rest]) => {
  try {
    return hint(packs[place], ...rest);
  } catch ({ name, code, message }) {
    return { error: name, code, message };
  }
})));
"""


def ask(packs, questions):
    """Each question is a pack's place in the list, a position, and any options. An error is an answer too."""
    return run(SOURCE.read_text(encoding="utf-8") + ASK, {"packs": packs, "questions": questions})


def run(program, data=None, folder=None):
    """The JSON that a module prints, given `data` as its standard input."""
    if not shutil.which("node"):
        from tests.web.conftest import unavailable

        unavailable("the reader's tests need Node.js")
    command = ["node", "--input-type=module", "--eval", program]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(data).encode(), cwd=folder, timeout=60)
    )
