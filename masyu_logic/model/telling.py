"""What an explanation says and shows, frame by frame. Everything that draws one draws these frames.

A step's sentence has the key of its message, after ``frame.``. A step with two inferences has an earlier
sentence too: with ``.first`` after its key, or with ``.if`` where it tries out the edge that it rules out.
Steps that make one inference in several places share a frame, if there is a sentence with ``.each``.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Any, NamedTuple

import attrs

from .deduction import Contradiction, Deduction, name_message
from .frames import Frame, Highlight, Role
from .marks import Marks, Premises
from .message import Argument, Message, fields_of, wording
from .places import DIRECTIONS, Cell, Edge, as_edge, pieces

LONGEST_FRAME = 140
_MOST_PLACES = 2
# Steps that share a frame are so near to the first of them that a phone shows them all.
_TOGETHER = 6
_PLACE = re.compile(r"r\d+c\d+(?:–r\d+c\d+)?")
_WAYS = {f"way.{way}": offset for offset, way in DIRECTIONS.items()}
_NOTHING = Marks()
# These sentences speak of both ends of the edge that they rule out.
_TWO_ENDS = ("CL.full", "EL", "PJ", "SN.white", "SN.end")
# These speak of a region, and of no cell in it.
_REGION_ONLY = ("BN", "CR", "CR.door", "PP.cross", "PP.line")


def hint_frames(steps: Sequence[Deduction], move: Marks) -> tuple[Frame, ...]:
    """The last step's marks are shown as this move."""
    *frames, last = _Scene().tell(steps)
    return *frames, _with(last, Highlight("move", (), move.lines, move.crosses), without="follows")


def mistake_frames(wrong: Marks, key: str) -> tuple[Frame, ...]:
    message = Message.of(f"frame.{key}", n=len(wrong.lines + wrong.crosses))
    return (Frame(message, (Highlight("wrong", (), wrong.lines, wrong.crosses),)),)


def refutation_frames(
    steps: Sequence[Deduction], wrong: Marks, full: Cell | None, move: Marks
) -> tuple[Frame, ...]:
    """A proof against the player's one wrong mark, which may end by making a cell `full`."""
    kind, mark = "line" if wrong.lines else "cross", Highlight("wrong", (), wrong.lines, wrong.crosses)
    frames, ending = [*_Scene().tell(steps)], [Highlight("move", (), move.lines, move.crosses)]
    if len(steps) == 1 and steps[0].assume == wrong:
        # The supposition is the player's own, and so is what its failure shows.
        frames = [Frame(Message(f"frame.wrong.follow.{kind}"), ()), *frames[1:-1]]
    else:
        frames.insert(0, Frame(Message(f"frame.wrong.aside.{kind}"), ()))
        ending.append(
            Highlight("fact", lines=[line for step in steps for line in step.lines if line not in move.lines])
        )
    if full:
        ending.append(Highlight("focus", [full]))
    frames.append(
        Frame(Message("frame.wrong.full" if full else f"frame.wrong.{kind}"), (*filter(None, ending),))
    )
    return tuple(_with(frame, mark) for frame in frames)


def clash_frames(
    pearls: Sequence[Cell], steps: Sequence[Deduction], clash: Contradiction | None
) -> tuple[Frame, ...]:
    """Pearls that no loop fits, and then any steps that lead from them to a contradiction."""
    opening = Frame(Message.of("frame.pearls", n=len(pearls)), (Highlight("clash", pearls),))
    if clash is None:
        return (opening,) if pearls else ()
    if not steps:
        marks = Highlight("fact", clash.because.pearls), Highlight("clash", [clash.focus])
        return opening, Frame(Message.of("diagnose.at_once", reason=clash.message), (*filter(None, marks),))
    ending = reduce(_Scene._after, steps, _Scene())._clash(steps[-1], clash)
    return opening, *_Scene().tell(steps), Frame(ending.message, ending.marks)


def _with(frame: Frame, *more: Highlight, without: Role | None = None) -> Frame:
    return attrs.evolve(frame, marks=(*(one for one in frame.marks if one.role != without), *more))


class _Scene(NamedTuple):
    """What earlier frames have left standing: the marks proved, and those that are only supposed."""

    proved: Marks = _NOTHING
    supposed: Marks = _NOTHING
    # These supposed crosses are shown in every frame. The others would clutter one that does not cite them.
    assumed: tuple[Edge, ...] = ()

    def tell(self, steps: Sequence[Deduction]) -> Iterator[Frame]:
        scene, trying = self, [step for step in steps if _tries(step)]
        main = trying[-1] if trying and self.supposed == _NOTHING else None
        for step, *alike in _alike(steps):
            frames = [scene._each([step, *alike])] if alike else [*scene._step(step)]
            if step is not main and step in trying:
                for place, key in ((0, "frame.side"), (-1, "frame.side.end")):
                    frames[place] = attrs.evolve(
                        frames[place], message=Message.of(key, frame=frames[place].message)
                    )
            yield from frames
            scene = scene._after(step, *alike)

    def _after(self, *steps: Deduction) -> "_Scene":
        if self.supposed == _NOTHING:
            return self._replace(proved=_together(self.proved, *steps))
        return self._supposing(*steps)

    def _supposing(self, *made: Deduction | Marks) -> "_Scene":
        return self._replace(supposed=_together(self.supposed, *made))

    def _each(self, steps: Sequence[Deduction]) -> Frame:
        first, made, because = steps[0], _together(*steps), reduce(or_, (step.because for step in steps))
        return self._frame(
            attrs.evolve(first, because=because),
            Message(f"frame.{first.message.key}.each"),
            Highlight("focus", [step.focus for step in steps]),
            Highlight("follows", (), made.lines, made.crosses),
        )

    def _step(self, step: Deduction) -> Iterator[Frame]:
        key = step.message.key
        follows = Highlight("follows", (), step.lines, step.crosses)
        if step.assume and step.contradiction:
            inner = self._supposing(step.assume)._replace(assumed=self.assumed + step.assume.crosses)
            yield inner._opening(step, step.message)
            yield from inner.tell(step.chain)
            yield inner._supposing(*step.chain)._clash(step, step.contradiction)
            yield self._opening(step, step.message, "so", follows)
        elif key in ("EW.line", "EW.cross"):
            yield from self._cases(step, follows)
        elif step.supposed and (option := _inside(step.message, "suppose.")):
            yield from self._look_ahead(step, option[0], follows)
        elif key == "CL":
            yield from self._corner_loop(step, follows)
        elif step.route and f"frame.{key}" in wording():
            edge, swaps = Highlight("focus", lines=step.lines + step.crosses), _swaps(step)
            if swaps:
                yield self._frame(step, Message(f"frame.walk{'.whites' * bool(step.because.pearls)}"), edge)
            yield self._frame(step, Message.of(f"frame.{key}", n=swaps), edge, follows)
        else:
            cells = step.crosses[0] if key in _TWO_ENDS else () if key in _REGION_ONLY else [step.focus]
            focus = Highlight("focus", cells)
            if first := _sentence(f"{key}.first", step.message):
                yield self._frame(step, first)
            if tried := _sentence(f"{key}.if", step.message):
                yield self._supposing(Marks(step.crosses))._frame(
                    step, tried, focus, _named(step, "region", "corner")
                )
            named = _named(step, "region", "corner"), _named(step, "clash", "victim")
            yield self._frame(step, _own_sentence(step), focus, follows, *named)

    def _look_ahead(self, step: Deduction, option: Message, follows: Highlight) -> Iterator[Frame]:
        assert step.supposed
        tried = step.supposed if step.route else Marks(set(_option_lines(option)) & set(step.supposed.lines))
        inner, key = self._supposing(tried)._replace(assumed=self.assumed + tried.crosses), step.message.key
        yield inner._opening(step, option)
        if step.route:
            yield from inner._fence(step)
        elif step.forced:
            yield from inner.tell(step.forced)
            yield inner._supposing(*step.forced)._closed(step)
        else:
            forced = Highlight(
                "follows", (), set(step.supposed.lines) - set(tried.lines), step.supposed.crosses
            )
            # The opening showed the pearl that is tried, which must not be taken for one that is counted.
            shown = {step.focus} if option.key in ("suppose.white", "suppose.black") else set()
            rest = attrs.evolve(
                step, because=attrs.evolve(step.because, pearls={*step.because.pearls} - shown)
            )
            if first := _sentence(f"{key}.first", step.message):
                yield inner._frame(rest, first)
            yield inner._frame(rest, _own_sentence(step), forced)
        yield self._opening(step, _inside(step.message, "so.")[0], "so", follows)

    def _closed(self, step: Deduction) -> Frame:
        """The loop that a look-ahead closes. If it misses a pearl, those two are all that need be shown."""
        assert step.supposed
        missed = [cell for pearl in _inside(step.message, "the.pearl") for cell in _cells(pearl, "cell")]
        if not missed:
            return self._frame(step, Message("frame.clash.loop"))
        drawn = step.supposed.lines
        loop = next(piece for piece in pieces(drawn + step.because.lines) if drawn[0] in piece)
        return self._frame(
            attrs.evolve(step, because=Premises(missed, loop)), Message("frame.clash.loop.pearl")
        )

    def _corner_loop(self, step: Deduction, follows: Highlight) -> Iterator[Frame]:
        cells: dict[str, Any] = dict(step.message.args)
        beside, pearl = cells["other"], cells["pearl"]
        through = pairwise([beside, pearl, (2 * pearl[0] - beside[0], 2 * pearl[1] - beside[1])])
        inner, corner = self._supposing(Marks(step.crosses)), _named(step, "region", "corner")
        yield inner._frame(step, Message("frame.CL.if"), Highlight("focus", [step.focus]), corner)
        closing = Highlight("focus", [pearl]), corner, Highlight("follows", lines=[*through])
        yield inner._frame(step, Message("frame.CL"), *closing)
        yield self._opening(step, Message("so.line"), "so", follows)

    def _fence(self, step: Deduction) -> Iterator[Frame]:
        """First the colours, then the fence, each with only its own facts. The walk may cross itself."""
        first, last, bay = step.route[0], step.route[-1], set(step.bay)
        slants = any(
            a.corner[0] != b.corner[0] and a.corner[1] != b.corner[1] and a.colour != b.colour
            for a, b in pairwise(step.route)
        )
        cited, corners = step.because, {stop.corner for stop in step.route}
        fence = {line for line in cited.lines if len(bay & _corners_beside(line)) == 1}
        touching = [line for line in cited.lines if any(corners & _corners_of(cell) for cell in line)]
        colouring = attrs.evolve(
            step, because=attrs.evolve(cited, lines={*cited.lines} - fence | {*touching})
        )
        yield self._frame(colouring, Message(f"frame.fence.first{'.whites' * slants}"))
        shaded = Highlight("region", corners=step.bay)
        if bay:
            beside = {(row + down, column + right) for row, column in bay for down, right in DIRECTIONS} - bay
            posts = [stop for stop in step.route if stop.colour != first.colour and stop.corner in beside]
            step = attrs.evolve(step, because=Premises((), fence), route=(first, *posts, last))
            said = Message("frame.fence.bay" + ".inside" * (first.colour == "inside"))
            yield _with(self._frame(step, said, shaded), without="walk")
        ends = Highlight("clash", corners=(first.corner, last.corner))
        yield _with(self._frame(step, Message("frame.fence"), shaded, ends), without="walk")

    def _cases(self, step: Deduction, follows: Highlight) -> Iterator[Frame]:
        focus, key = Highlight("focus", [step.focus]), f"frame.EW.{'draws' if step.lines else 'shuts'}"
        forced = list(step.forced)
        for place, option in enumerate(_inside(step.message, "EW.if.")):
            tried = Marks(_option_lines(option))
            # Release 1.1 stored only the options.
            case = step.cases[place] if step.cases else tried
            if forced and _inside(option, "EW.through"):
                inner = self._supposing(Marks({*tried.lines} & {*case.lines}))
                yield inner._frame(step, Message("frame.EW.case" + ".else" * bool(place)), focus)
                yield from inner._step(link := forced.pop(0))
                if not {*link.lines, *link.crosses} >= {*step.lines, *step.crosses}:
                    yield self._supposing(case)._frame(step, Message("frame.EW.case.shuts"), focus, follows)
            else:
                yield self._supposing(case)._frame(step, Message(key + ".else" * bool(place)), focus, follows)
        yield self._frame(step, _own_sentence(step), focus, follows)

    def _opening(self, step: Deduction, option: Message, part: str = "suppose", *more: Highlight) -> Frame:
        """A supposition, or its opposite. It shows none of the facts, which belong to the frames between."""
        kind = option.key.rpartition(".")[2]
        said = _sentence(f"{part}.{kind}", option) or Message.of("frame.other", name=name_message(step))
        marks = (
            Highlight("focus", [step.focus]),
            Highlight(
                "fact", [step.focus] * (kind in ("white", "black")), self.proved.lines, self.proved.crosses
            ),
            Highlight("supposed", (), self.supposed.lines, self.assumed),
        )
        return Frame(said, (*filter(None, (*marks, *more)),), step.technique, step.name)

    def _clash(self, step: Deduction, clash: Contradiction) -> Frame:
        key, told = clash.message.key, clash.message
        cited = clash.because.pearls and _sentence(key + (".whites" if clash.route else ".pearl"), told)
        said = cited or _sentence(key, told) or Message.of("step.fails", reason=told)
        return self._frame(step, said, Highlight("clash", [clash.focus]), reason=clash)

    def _frame(
        self, step: Deduction, said: Message, *more: Highlight, reason: Contradiction | None = None
    ) -> Frame:
        grounds, supposed = reason or step, self.supposed
        lines, crosses = set(grounds.because.lines), set(grounds.because.crosses)
        marks = [
            Highlight("region", grounds.region),
            Highlight("walk", corners=tuple(stop.corner for stop in grounds.route)),
            *_sides(grounds),
            Highlight(
                "fact",
                grounds.because.pearls,
                lines - {*supposed.lines} | {*self.proved.lines},
                crosses - {*supposed.crosses} | {*self.proved.crosses},
            ),
            Highlight("supposed", (), supposed.lines, crosses & {*supposed.crosses} | {*self.assumed}),
        ]
        return Frame(said, (*filter(None, (*marks, *more)),), step.technique, step.name)


def _together(*made: Deduction | Marks) -> Marks:
    return Marks([edge for one in made for edge in one.lines], [edge for one in made for edge in one.crosses])


def _tries(step: Deduction) -> bool:
    return bool(step.assume or step.supposed) or f"frame.{step.message.key}.if" in wording()


def _alike(steps: Sequence[Deduction]) -> list[list[Deduction]]:
    """The steps in order, in the groups that share a frame. None rests on another of its group."""
    groups: list[list[Deduction]] = []
    for step in steps:
        group, key = groups[-1] if groups else [], step.message.key
        if (
            group
            and group[0].message.key == key
            and f"frame.{key}.each" in wording()
            and max(abs(a - b) for a, b in zip(group[0].focus, step.focus, strict=True)) <= _TOGETHER
            and not {*_together(*group).crosses} & {*step.because.crosses}
        ):
            group.append(step)
        else:
            groups.append([step])
    return groups


def _corners_of(cell: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down in (0, 1) for right in (0, 1)}


def _corners_beside(edge: Edge) -> set[Cell]:
    return _corners_of(edge[0]) & _corners_of(edge[1])


def _sides(reason: Deduction | Contradiction) -> Iterator[Highlight]:
    for colour in dict.fromkeys(stop.colour for stop in reason.route):
        yield Highlight(colour, corners=tuple(sorted({s.corner for s in reason.route if s.colour == colour})))


def _swaps(step: Deduction) -> int:
    return sum(one.colour != other.colour for one, other in pairwise(step.route))


def _cells(message: Message, field: str) -> list[Cell]:
    return [cell for name, cell in message.args if name == field and isinstance(cell, tuple)]


def _named(step: Deduction, role: Role, field: str) -> Highlight:
    return Highlight(role, _cells(step.message, field))


def _sentence(key: str, message: Message) -> Message | None:
    """The frame's sentence with this key, if there is one and the message has the fields for it."""
    args = dict(message.args)
    if (key := f"frame.{key}") not in wording() or not all(name in args for name in fields_of(key)):
        return None
    return Message(key, tuple((name, args[name]) for name in fields_of(key)))


def _own_sentence(step: Deduction) -> Message:
    """A plug-in's words serve if they fit a frame."""
    # A pearl's step may be wanted only for its cross, and a pocket may have lines to count.
    is_empty = _inside(step.message, "count.lines.0")
    for ending in [".cross"] * (not step.lines) + [".count"] * (not is_empty) + [""]:
        if said := _sentence(step.message.key + ending, step.message):
            return said
    if len(step.text) <= LONGEST_FRAME and len(_PLACE.findall(step.text)) <= _MOST_PLACES:
        return step.message
    return Message.of("frame.other", name=name_message(step))


def _inside(message: Argument, prefix: str) -> list[Message]:
    """The messages within this one whose keys begin so, in order."""
    if not isinstance(message, Message):
        return []
    own = [message] if message.key.startswith(prefix) else []
    return own + [found for _, value in message.args for found in _inside(value, prefix)]


def _option_lines(option: Message) -> Iterable[Edge]:
    """The lines of the way, the axis or the arm that a message names."""
    args: dict[str, Any] = dict(option.args)
    if "edge" in args:
        return [as_edge([cell for _, cell in args["edge"].args])]
    if "way" in args:
        (down, right), steps = _WAYS[args["way"].key], (0, 1, 2)
    else:
        (down, right), steps = (0, 1) if args["along"].key == "axis.horizontal" else (1, 0), (-1, 0, 1)
    row, column = args["cell"]
    return map(as_edge, pairwise((row + down * step, column + right * step) for step in steps))
