"""The board's card, given a frame of a later release's pack."""

import json
import shutil
from pathlib import Path

import masyu_logic as ml
from masyu_logic.page.words import page_words

from .reader import run

STATIC = Path(ml.__file__).parent / "web" / "static"
SHOW = """
import { readFileSync } from "node:fs";
import { Card } from "./card.js";
import { wordsIn } from "./words.js";
const node = () => ({
  dataset: {}, setAttribute() {},
  append(...children) { this.children = children; },
  replaceChildren(...children) { this.children = children; },
});
globalThis.document = { createElement: node, createElementNS: node };
const nodes = {};
const card = new Card({ $: (id) => (nodes[id] ??= node()), t: wordsIn("en"), translate() {} });
card.show({ title: "Title", text: "Text", marks: JSON.parse(readFileSync(0, "utf8")) });
console.log(JSON.stringify(nodes["card-key"].children.map(({ children }) => children.at(-1))));
"""
ROLES = "region walk fact focus clash inside outside a b supposed wrong follows move"


def test_the_key_has_every_known_role_and_skips_a_later_one(tmp_path):
    words = page_words()
    shutil.copytree(STATIC, tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "assets.js").write_text(f"export const WORDS = {json.dumps(words)};")
    marks = [{"role": role, "cells": [[0, 0]]} for role in ("later", *ROLES.split())]
    assert run(SHOW, marks, tmp_path) == [words["en"][f"key.{role}"] for role in ROLES.split()]
