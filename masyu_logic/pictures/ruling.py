"""How far a board goes: as far as its ruling does."""

from typing import Literal, NamedTuple, TypeAlias

import cv2
import numpy as np

from .arrays import Array, Pyramid, projected, quantile
from .lattice import straightened

# Lines between cells, lines through their centres, dots at their corners, or dots at their centres.
Kind: TypeAlias = Literal["borders", "through", "corners", "dots"]
# Left, top, right and bottom, in cells. The last two are past the end.
Box: TypeAlias = tuple[int, int, int, int]

_CELL = 24


class Ruling(NamedTuple):
    """Its usual strength, and the least at which it counts, in grey levels."""

    kind: Kind
    strength: float
    least: float


class Survey:
    """How strongly each cell of a stretch of lattice shows each kind of ruling."""

    def __init__(self, grey: Pyramid, matrix: Array, width: int, height: int, pearls: Array) -> None:
        self._view = straightened(grey, matrix, width, height, _CELL).astype(np.float32)
        self._pearls, among = np.zeros((2, height, width), bool)
        self._pearls[pearls[:, 1], pearls[:, 0]] = True
        (left, top), (right, bottom) = pearls.min(axis=0), pearls.max(axis=0)
        among[top : bottom + 1, left : right + 1] = True
        if (among & ~self._pearls).sum() < 4 and min(right - left, bottom - top) < 2:
            among = cv2.dilate(among.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
        centres = projected(matrix, np.stack(np.meshgrid(range(width), range(height)), axis=2))
        self._seen = np.asarray(((centres > 0) & (centres < [grey.width - 1, grey.height - 1])).all(axis=2))
        self._centres, self._size = centres, np.array([grey.width, grey.height])
        self._among = among & self._seen
        # Rows are columns of the transposed view, so one piece of code serves both.
        self._axes = _Columns(self._view, self._pearls), _Columns(self._view.T, self._pearls.T)

    def ruling(self) -> Ruling | None:
        """The ruling among the pearls, if there is any."""
        across, down = self._axes
        empty = self._among & ~self._pearls
        noise = float(quantile(np.maximum(across.noise, down.noise.T)[empty], 0.3)) if empty.any() else 0
        for kind in ("borders", "through", "corners", "dots"):
            cells = empty if kind in ("through", "dots") else self._among
            if cells.any():
                one, other = map(np.array, self._signs(kind))
                sides = one[:, cells], other[:, cells.T]
                strength = min(float(quantile(both, 0.3)) for both in sides)
                if strength > (1.7 if kind == "borders" else 2.5) * noise + 2:
                    return Ruling(kind, strength, noise + 0.3 * (strength - noise))
        return None

    def grown(self, box: Box, ruling: Ruling) -> Box:
        """The box with every row and column that carries the ruling on."""
        sides, signs = list(box), self._signs(ruling.kind)
        marked = self._dotted() | self._pearls if ruling.kind == "dots" else None

        def belongs(side: int, index: int) -> bool:
            axis, seen = side % 2, self._seen.T if side % 2 else self._seen
            cells = slice(sides[1 - axis], sides[3 - axis]), index
            if not 0 <= index < seen.shape[1] or seen[cells].mean() < 0.7:
                return False
            sign, columns = signs[axis][side < 2][cells], self._axes[axis]
            if marked is not None:
                # Rim numbers are not dots, and the lines of a frame do not lead inwards.
                joined = [end[cells] > ruling.least for end in columns.signs("through")]
                dots, along = (marked.T if axis else marked)[cells], self._axes[1 - axis].signs("through")
                if not (dots | joined[side < 2]).any():
                    return False
                sign = sign * (dots | joined[0] | joined[1] | (np.maximum(*along).T[cells] > ruling.least))
            elif ruling.kind == "through":
                # The ticks of an axis have no line across them.
                sign = np.minimum(sign, np.maximum(*signs[1 - axis]).T[cells])
            elif ruling.kind == "borders":
                if self._past_frame(side, *cells, ruling):
                    return False
                usual = quantile(sign, 0.4)
                least = (0.4 if usual > 1.8 * ruling.strength else 0.15) * usual
                if (
                    not (self._pearls.T if axis else self._pearls)[cells].any()
                    and columns.shared_contrast(*cells) < least
                ):
                    return False
            return bool(quantile(sign, 0.45) > ruling.least)

        before = None
        while before != sides:
            before = sides.copy()
            for side in range(4):
                if belongs(side, sides[side] - (side < 2)):
                    sides[side] += -1 if side < 2 else 1
        # The first steps were taken on the word of a cell or two.
        for side in range(4):
            while sides[side % 2 + 2] - sides[side % 2] > 1 and not belongs(side, sides[side] - (side > 1)):
                sides[side] += 1 if side < 2 else -1
        return sides[0], sides[1], sides[2], sides[3]

    def runs_off(self, box: Box, ruling: Ruling) -> bool:
        """Whether the ruling goes on past the box, into a row or column that the picture's edge cuts."""
        for side in range(4) if ruling.kind == "borders" else ():
            axis, index = side % 2, box[side] - (side < 2)
            centres = self._centres.swapaxes(0, 1) if axis else self._centres
            if not 0 <= index < centres.shape[1]:
                continue
            span = slice(box[1 - axis], box[3 - axis])
            outer, inner = centres[span, index], centres[span, index + (1 if side < 2 else -1)]
            # Past the edge the last pixels are repeated, so the ruling seems whole.
            near = 0.7 * outer + 0.3 * inner
            is_cut = ((near > 0) & (near < self._size)).all() and not (self._seen.T if axis else self._seen)[
                span, index
            ].all()
            if is_cut and quantile(self._signs("borders")[axis][0][span, index], 0.3) > ruling.least:
                return True
        return False

    def _past_frame(self, side: int, span: slice, index: int, ruling: Ruling) -> bool:
        """Whether a row or column lies just outside a heavy frame, as on squared paper."""
        borders = self._axes[1 - side % 2].borders[:, span].min(axis=1)
        pearls = (self._pearls if side % 2 else self._pearls.T)[:, span]
        if side < 2:
            frame, beyond, pearls = borders[index + 1 : index + 2], borders[: index + 1], pearls[: index + 1]
        else:
            frame, beyond, pearls = borders[index : index + 1], borders[index + 1 :], pearls[index:]
        return bool(frame.sum() > 2 * beyond.max(initial=ruling.strength) and not pearls.any())

    def drift(self, box: Box) -> Array:
        """How far the ruling is from where the pearls put it, in cells. Shadows cause that."""
        inner = self._view[box[1] * _CELL : box[3] * _CELL, box[0] * _CELL : box[2] * _CELL]
        drifts = []
        for view in (inner, inner.T):
            sections = view[:, _CELL // 2 : -_CELL // 2].reshape(-1, _CELL)[:, 6:18]
            edges = quantile(np.abs(np.diff(sections)), 0.6, 0)
            edges = np.maximum(edges - 0.3 * edges.max(), 0) + 1e-3
            drifts.append(edges @ np.arange(-5, 6) / edges.sum() / _CELL)
        return np.where(np.abs(drifts) > 0.04, drifts, 0)

    def _signs(self, kind: Kind) -> list[tuple[Array, Array]]:
        return [axis.signs(kind) for axis in self._axes]

    def _dotted(self) -> Array:
        """The cells that hold a dot like those among the pearls, and nothing else."""
        height, width = self._pearls.shape
        soft = cv2.GaussianBlur(self._view, (0, 0), 1).reshape(height, _CELL, width, _CELL)
        patches = soft[:, 4:20, :, 4:20].transpose(0, 2, 1, 3).reshape(height, width, -1)
        ink = np.abs(patches - quantile(patches, 0.5, 2)[..., None])
        weights = np.maximum(ink - 0.35 * ink.max(axis=2, keepdims=True), 0) + 1e-6
        weights /= weights.sum(axis=2, keepdims=True)
        points = np.indices((16, 16)).reshape(2, -1).T
        spread = weights @ (points**2).sum(axis=1) - ((weights @ points) ** 2).sum(axis=2)
        empty = self._among & ~self._pearls
        usual = float(quantile(spread[empty], 0.15)) if empty.any() else 0
        return np.asarray(spread < 1.5 * min(usual, 8))


class _Columns:
    """The signs that a column carries on the ruling of the one beside it."""

    def __init__(self, view: Array, pearls: Array) -> None:
        self._pearls = pearls
        self._strips = np.ascontiguousarray(view).reshape(len(view), -1, _CELL)
        self._level = np.minimum(self._contrast(3, 11), self._contrast(13, 21))
        self.borders = self._level[:, 0]
        self.noise = np.where(pearls, 0, self._level[:, [6, 12, 18]].min(axis=1))
        ends = self._contrast(1, 6)[:, 12], self._contrast(18, 23)[:, 12]
        self._through = np.where(pearls, np.inf, ends[0]), np.where(pearls, np.inf, ends[1])

    def shared_contrast(self, rows: slice, column: int) -> float:
        """The contrast of what a column's borders have in common. A caption's strokes have nothing."""
        borders = np.arange(rows.start + 1, rows.stop)[:, None] * _CELL + np.arange(-4, 4)
        if len(borders) < 2:
            return np.inf
        sections = np.stack([self._strips[borders, column, x : x + 7].mean(axis=2) for x in (2, 15)])
        sections -= sections.mean(axis=2, keepdims=True)
        # On a chequered board, every other border is the reverse of the last.
        chequered = sections * (-1) ** np.arange(len(borders))[:, None]
        return float(np.ptp(quantile(np.stack([sections, chequered]), 0.5, 2), axis=2).min(axis=1).max())

    def _contrast(self, start: int, end: int, reach: int = 3) -> Array:
        """By row, height in the cell and column: the contrast of what runs level along part of a cell."""
        profile = self._strips[:, :, start:end] @ np.full(end - start, 1 / (end - start), np.float32)
        contrast = cv2.morphologyEx(profile, cv2.MORPH_GRADIENT, np.ones((2 * reach + 1, 1), np.uint8))
        return contrast.reshape(len(self._pearls), _CELL, -1)

    def signs(self, kind: Kind) -> tuple[Array, Array]:
        """For each cell, the strength of the ruling that joins it to the left, and to the right."""
        cells = self._strips.reshape(len(self._pearls), _CELL, -1, _CELL)
        if kind == "through":
            return self._through
        if kind == "corners":
            # On the far side, a frame may stand in for the dots.
            left, right = (self._contrast(x, x + 2, 4)[:, [0, -1]].min(axis=1) for x in (0, 22))
            far_left, far_right = (np.ptp(cells[:, :5, :, x : x + 5], axis=(1, 3)) for x in (0, 19))
            return np.minimum(left, far_right), np.minimum(right, far_left)
        if kind == "dots":
            around = quantile(cells[:, 4::15, :, 4::15].transpose(0, 2, 1, 3).reshape(-1, 4), 0.5, 1)
            middle = np.abs(cells[:, 10:14, :, 10:14] - around.reshape(len(cells), 1, -1, 1)).max(axis=(1, 3))
            both = np.where(self._pearls, np.float32(255), middle)
        else:
            both = self._level[:, [0, -1]].min(axis=1)
        return both, both
