"""Words that say a puzzle is a variant of Masyu, or another genre drawn with the same circles."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..model.errors import PlacedError

_MASYU = r"(?:mas[hy]u|masyuu|ましゅ|マシュ)"
_GENRES = (
    r"yin.?yang|slither(?:.?link)?|wblink|shirokuro(?:.?link)?|bwloop|binairo|takuzu|shingoki|balance.?loop"
    r"|mid.?loop|moon.?(?:or.?)?sun|yaji[lr]in|castle.?wall|country.?road|simple.?loop|tapa(?:.like.loop)?"
    r"|nurikabe|kropki|sudoku|masyudoku|numberlink|dotchi(?:.?loop)?|milk.?tea|myopia|geradeweg|ovotovata"
    r"|kuromasu|kurodoko|heyawake|akari|hashi|fillomino|battleships?|star.?battle|galaxies|tentaisho"
    r"|しろまるくろまる|スリザーリンク|ヤジリン"
)
# Each counts only beside the word Masyu or alone in brackets, so "Full moon" names nothing.
_CHANGES = (
    r"full(?:.?(?:loop|grid|lane))?|total|all.?cells|deformable|deformed|ura|alternat(?:ive|ing|e)|liars?"
    r"|toroidal|torus|cylindrical|hex|hexa|hexagonal|triangular|irregular|diagonal|double(?:.?loop)?"
    r"|(?:two|2|multi).?loops?|gr[ae]y|semi|invers(?:e|ed)|inverted|reversed?|swapped|optimi[sz]er|frameless"
    r"|no.?touch(?:ing)?|non.?touching|knapp.?daneben|crossings?|colou?r.?blind|colou?rless|cipher|path"
    r"|variants?|variations?|hybrid|裏|うら|全マス|変種"
)
# Words that go with a genre's name without changing its rules.
_NEUTRAL = re.compile(
    rf"""{_MASYU}|pearls?|puzzles?|standard|classic|normal|regular|plain|vanilla|original|basic|default|rules?
    |none|null|no|n|a|false|loops?|lines?|logic|nikoli|square|grid|noconflict|test|example|sample|practice
    |very|easy|easier|medium|hard|harder|tricky|tough|difficult|expert|beginner|intermediate|advanced|extreme
    |small|big|large|giant|mini|daily|weekly|monthly|special|bonus|draft|final|new|old|revised|fixed|copy
    |solved|unsolved|solution|answer|handmade|generated|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[xv]""",
    re.VERBOSE,
)
_GENRE = re.compile(_GENRES)
_NAME = re.compile(f"{_CHANGES}|{_GENRES}")
_START, _END = r"(?<![a-z])", r"(?![a-z])"
# A name is whole where no other word goes on from it: "Masyu: Full", but not "Masyu: Full moon".
_WHOLE = rf"(?=[ ]?(?:$|[^a-z' -]|-[ ]|(?:by|no|puzzle|rules){_END}))"
_IN_TITLE = re.compile(
    rf"""{_START}(?:{_NAME.pattern})[ _/+×&-]{{0,3}}{_MASYU}{_END}
    |{_MASYU}[ _/+×&:,–—-]{{1,3}}(?:{_NAME.pattern}){_WHOLE}
    |[(\[](?:{_NAME.pattern})(?:[ ](?:variant|variation|rules))?[)\],]
    |^(?:puzzle[ ])?(?:{_GENRES})(?=[ ]?(?:$|[(\[\#0-9]|(?:by|no|puzzle){_END}))
    |^{_MASYU}\+[a-z]+""",
    re.VERBOSE,
)
_BRACKETED = re.compile(rf"{_MASYU} ?[(\[]([a-z-]+)[)\]]")
_FIELD = re.compile(r"(?:puzzle[ _])?(type|genre|pid|variant|variation)s?[\"'*]* ?[:=](.*)")
_VARIANT_KEYS = ("variant", "variation")
_GENRE_KEYS = ("type", "genre", "pid", "puzzle_type", "puzzle type")
_TITLE_KEYS = ("title", "name")
_KEYS = frozenset((*_VARIANT_KEYS, *_GENRE_KEYS, *_TITLE_KEYS))
_LONGEST = 300

_CHANGED_RULE = re.compile(
    rf"""\b(?:variant|variation|addition(?:al(?:ly)?)?|extra[ ]rule|except|instead|twist|gr[ae]y|liars?|lying
    |swapped|reversed|alternat\w+|wraps?|(?:two|2|three|several|multiple)[ ](?:\w+[ ])?loops
    |(?:may|can)[ ](?:cross|intersect|branch)|{_GENRES})\b|全ての?マス|すべてのマス|全マス""",
    re.VERBOSE,
)
_EVERY_CELL = re.compile(
    r"\b(?:every|all|each)(?: of)?(?: the)?(?: (?:empty|white|unshaded|grid|single|other))? (?:cell|square)s?"
    r"\b(?! (?:with|containing|that|which|it|marked|at most))"
)
_NOT_REQUIRED = re.compile(r"\b(?:not|need|needn't|doesn't|don't|necessarily|at most|more than once|twice)\b")


class VariantWarning(PlacedError, UserWarning):
    """A puzzle was read as plain Masyu, but the words that came with it suggest other rules.

    It has a `reason`, a `source` and a `line`, as :class:`ParseError` has.
    """


class Mention(NamedTuple):
    """Words that point to other rules."""

    words: str
    sure: bool = True


class Policy:
    """What becomes of a mention: a refusal, a warning, or nothing if the caller wants plain Masyu."""

    def __init__(self, as_masyu: bool) -> None:
        self._as_masyu = as_masyu
        self.doubts: list[str] = []
        """The warnings for the entry being read."""

    def refuse(self, reason: str) -> None:
        if not self._as_masyu:
            raise ValueError(f"{reason}; to read it as plain Masyu, use --as-masyu (as_masyu=True)")

    def doubt(self, reason: str) -> None:
        if not self._as_masyu:
            self.doubts.append(f"{reason}; it is read as plain Masyu")

    def judge(self, mention: Mention | None, holder: str) -> None:
        if mention is None:
            return
        words = repr(mention.words if len(mention.words) <= 80 else mention.words[:80] + "...")
        if mention.sure:
            self.refuse(f"not Masyu, or a variant: {holder} says {words}")
        else:
            self.doubt(f"this may be a variant: {holder} says {words}")


def _folded(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).lower()
    return " ".join(re.sub(r"https?://\S*", " ", text).split()).strip("#/*_\"'>=-,;| ")


def _is_neutral(text: str) -> bool:
    return all(_NEUTRAL.fullmatch(word) for word in re.findall(r"[^\W\d_]+", text))


def is_genre(name: str) -> bool:
    """Whether the name is that of another genre."""
    return bool(_GENRE.fullmatch(name.lower()))


def in_title(title: str) -> Mention | None:
    """What a title, a heading or a line such as ``type: masyu+full`` says."""
    text = _folded(title)
    if field := _FIELD.match(text):
        value = field[2].partition(" #")[0]
        # Whatever follows the genre's own name is judged as a title: "Genre: Masyu by Ann" is plain.
        if field[1] in _VARIANT_KEYS or not re.search(_MASYU, value):
            return None if _is_neutral(value) else Mention(title)
        text = _folded(value)
    if _IN_TITLE.search(text):
        return Mention(title)
    # Variants are too many to list, and by custom their names follow the genre's in brackets.
    bracketed = _BRACKETED.search(text)
    return Mention(title, sure=bool(field)) if bracketed and not _is_neutral(bracketed[1]) else None


def is_field(text: str) -> bool:
    """Whether the line states a genre or a variant, as ``type: masyu`` does."""
    return bool(_FIELD.match(_folded(text)))


def strongest(mentions: Iterable[Mention | None]) -> Mention | None:
    return max(filter(None, mentions), key=lambda mention: mention.sure, default=None)


def in_metadata(metadata: Mapping[str, Any]) -> Mention | None:
    """What a record's keys or a row's columns say. Only a key that is meant for the rules is sure."""
    named = ((key.lower(), value) for key, value in metadata.items() if key.lower() in _KEYS)
    return strongest(_in_member(key, value) for key, value in named if isinstance(value, str))


def _in_member(key: str, value: str) -> Mention | None:
    mention = in_title(value)
    if key in _TITLE_KEYS:
        return mention and Mention(value, sure=False)
    # A curator's own "type" may be anything, such as "warm-up", so only a known name counts.
    if (mention and mention.sure) or _NAME.fullmatch(_folded(value)):
        return Mention(f"{key}: {value}")
    is_unknown = key in _VARIANT_KEYS and not _is_neutral(_folded(value))
    return Mention(f"{key}: {value}", sure=False) if is_unknown else None


def in_tags(tags: Iterable[str]) -> Mention | None:
    """What a puzzle's tags say. An unknown one is the genre, unless another tag says Masyu."""
    folded = [_folded(tag) for tag in tags]
    is_masyu = any(re.fullmatch(f"{_MASYU}|pearl", tag) for tag in folded)
    return strongest(
        Mention(tag, sure=not is_masyu or bool(_NAME.fullmatch(tag) or _IN_TITLE.search(tag)))
        for tag in folded
        if not _is_neutral(tag)
    )


def in_rules(rules: str) -> Mention | None:
    """The first sentence of a puzzle's rules that plain Masyu's would not have. Prose is never sure."""
    for sentence in re.split(r"(?<=[.!?;。])\s+|\n|<br ?/?>", rules[: 20 * _LONGEST]):
        text = _folded(sentence)
        every_cell = _EVERY_CELL.search(text) and not _NOT_REQUIRED.search(text)
        if every_cell or _CHANGED_RULE.search(text) or _IN_TITLE.search(text) or _adds_a_rule(text):
            return Mention(sentence.strip(), sure=False)
    return None


def _adds_a_rule(text: str) -> bool:
    """Whether a sentence lays down a rule in words that the usual rules have no need for."""
    words = re.findall("[a-z]+", text)
    is_rule = {"must", "may", "cannot", "exactly", "only"} & set(words) and re.search(
        "loop|circle|pearl|cell|line", text
    )
    return bool(is_rule) and len({word for word in words if word.rstrip("s") not in _RULE_WORDS}) >= 2


_RULE_WORDS = frozenset(
    word.rstrip("s")
    for word in """
    a above across adjacent after again all allowed also an and angle any apply are around as at be been
    before bend between black both branch branches but by can cannot cell center centre circle circled
    classic closed connect connected connecting consecutive contain containing continue continuous corner
    cross crosses crossing degree diagonally direction directly do does down draw drawn each edge either
    empty end enter entering even every exactly exit extend filled first follow following for form from go
    goes going grid has have hollow horizontal horizontally however if immediately in intersect intersecting
    into is it its itself join just least leave leaving left length line loop make making marked masyu may
    more move moving must necessarily need neighbor neighboring neighbour neighbouring never next no non
    normal not of off on once one only or orthogonal orthogonally other out over overlap own pass passed
    passes passing path pearl preceding previous prior right rule run same segment self side single so solid
    some square standard straight such t than that the their them then there these they this those through
    to touch travel traveled travelled turn turning twice two unit up upon use used vertical vertically visit
    visited way when where which while white with within without you your
    """.split()  # noqa: SIM905
)
