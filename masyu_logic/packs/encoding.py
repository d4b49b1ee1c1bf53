"""Proofs as the JSON of a pack. Readers in the wild rely on every key: see docs/reference/packs.md."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..model.frames import Frame, Highlight
from ..model.grid import Grid
from ..model.message import Message, name_edges, technique_words, wording
from ..model.outcomes import Mistake, Solved
from ..model.places import Cell, Edge
from .proofs import Proof

FORMAT, VERSION = "masyu-pack", 1
_SAMPLE_EDGES = ((0, 0), (0, 1)), ((0, 1), (0, 2))


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def encode(
    grid: Grid, solution: Iterable[Edge], proofs: Iterable[Proof], languages: Sequence[str]
) -> tuple[dict[str, Any], list[Proof]]:
    """The pack, and the proofs in the order in which a reader meets them."""
    encoder = _Encoder(grid, languages)
    # Measured from their focus, most proofs are the same as some other. Like ones together compress better.
    alike: dict[str, dict[int, Proof]] = {}
    for proof in sorted(proofs, key=lambda proof: (proof.cost, proof.hint.technique, proof.weight)):
        alike.setdefault(as_json(encoder.proof(proof)), {})[encoder.cell(proof.focus)] = proof
    pack = {
        "format": FORMAT,
        "version": VERSION,
        "id": grid.id,
        "rows": [*grid.rows],
        "solution": encoder.edges(solution),
        "languages": [encoder.language(place) for place in range(len(languages))],
        "sentences": [json.loads(sentence) for sentence, _ in encoder.sentences],
        "proofs": [{"at": sorted(places), **json.loads(shape)} for shape, places in alike.items()],
    }
    return pack, [places[at] for places in alike.values() for at in sorted(places)]


class _Encoder:
    """Numbers places, and collects each wording once."""

    def __init__(self, grid: Grid, languages: Sequence[str]) -> None:
        self._grid, self._languages = grid, languages
        self._names: dict[str, str] = {}
        self._summaries: dict[tuple[str, ...], int] = {}
        self.sentences: dict[tuple[str, tuple[str, ...]], int] = {}

    def cell(self, cell: Cell) -> int:
        # The spare column lets corners be numbered in the same way.
        return cell[0] * (self._grid.width + 1) + cell[1]

    def edges(self, edges: Iterable[Edge], origin: int = 0) -> list[int]:
        return sorted(2 * (self.cell(a) - origin) + (a[0] != b[0]) for a, b in edges)

    def proof(self, proof: Proof) -> dict[str, Any]:
        hint, origin, named = proof.hint, self.cell(proof.focus), list[Cell]()
        self._names[hint.technique] = hint.name
        summaries = tuple(self._template(hint.summarise(tag), tag, named) for tag in self._languages)
        return {
            "technique": hint.technique,
            "cost": proof.cost,
            "level": proof.level,
            "weight": proof.weight,
            "summary": self._summaries.setdefault(summaries, len(self._summaries)),
            "names": [self.cell(cell) - origin for cell in named],
            "crosses": self.edges(proof.crosses, origin),
            "rules_out": self.edges(proof.rules_out, origin),
            "lines": self.edges(proof.lines, origin),
            "draws": self.edges(proof.draws, origin),
            "frames": [self._frame(frame, origin) for frame in hint.frames],
        }

    def language(self, place: int) -> dict[str, Any]:
        tag = self._languages[place]
        one, many = (Mistake(self._grid, _SAMPLE_EDGES[:count], ()).frames[0].message for count in (1, 2))
        reveal = Message.of("stuck.reveal", edge=name_edges(_SAMPLE_EDGES[:1]))
        return {
            "tag": tag,
            "cell": wording(tag)["cell"].format(row="{0}", column="{1}"),
            "look": self._template(Message.of("hint.look", cell=(0, 0)).render(tag), tag, []),
            "reveal": self._template(reveal.render(tag), tag, [*_SAMPLE_EDGES[0]]),
            "solved": Solved().message.render(tag),
            "mistake": one.render(tag),
            "mistakes": many.render(tag),
            "techniques": {
                code: technique_words("name", code, name, name, tag) for code, name in self._names.items()
            },
            "summaries": [texts[place] for texts in self._summaries],
            "sentences": [texts[place] for _, texts in self.sentences],
        }

    def _frame(self, frame: Frame, origin: int) -> dict[str, Any]:
        assert frame.technique
        assert frame.name
        self._names[frame.technique] = frame.name
        sentence = as_json({"technique": frame.technique, "message": frame.message.to_dict()})
        texts = tuple(map(frame.message.render, self._languages))
        return {
            "sentence": self.sentences.setdefault((sentence, texts), len(self.sentences)),
            "marks": [self._mark(mark, origin) for mark in frame.marks],
        }

    def _mark(self, mark: Highlight, origin: int) -> dict[str, Any]:
        places = {
            "cells": [self.cell(cell) - origin for cell in mark.cells],
            "lines": self.edges(mark.lines, origin),
            "crosses": self.edges(mark.crosses, origin),
            "corners": [self.cell(corner) - origin for corner in mark.corners],
        }
        return {"role": mark.role, **{kind: some for kind, some in places.items() if some}}

    def _template(self, text: str, tag: str, named: list[Cell]) -> str:
        """The text with each cell's name replaced by its place in `named`, which grows as needed."""

        def field(found: re.Match[str]) -> str:
            cell = int(found["row"]) - 1, int(found["column"]) - 1
            if cell[0] >= self._grid.height or cell[1] >= self._grid.width:
                return found[0]
            if cell not in named:
                named.append(cell)
            return f"{{{named.index(cell)}}}"

        name = re.sub(r"\\{(row|column)\\}", r"(?P<\1>[1-9][0-9]*)", re.escape(wording(tag)["cell"]))
        return re.sub(name, field, text.replace("{", "{{"))
