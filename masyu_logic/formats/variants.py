"""Words that say a puzzle is a variant of Masyu, or another genre drawn with the same circles."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..model.errors import PlacedError
from .json_values import strings_in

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
    |collections?|books?|booklet|volume|chapter|section|series|number|problems?|challenges?|contest|archive
    |solved|unsolved|solution|answer|handmade|generated|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[xv]""",
    re.VERBOSE,
)
OTHER_GENRE = re.compile(_GENRES)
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
# Variants are too many to list, and by custom their names follow the genre's, in brackets or not.
_UNLISTED = re.compile(rf"{_MASYU} ?[(\[]([a-z-]+)[)\]]|(?:^|[^a-z ] ?){_MASYU} ([a-z]{{6,}}){_WHOLE}")
_FIELD = re.compile(r"(?:puzzle[ _])?(type|genre|pid|variant|variation)s?[\"'*]* ?[:=](.*)")
_VARIANT_KEYS = ("variant", "variation")
_GENRE_KEYS = ("type", "genre", "pid", "puzzle_type", "puzzle type")
_RULE_KEYS = frozenset((*_VARIANT_KEYS, *_GENRE_KEYS))
# A person may share a name with a genre, as Akari does.
_PERSON_KEY = re.compile("author|setter|作者", re.IGNORECASE)
_LONGEST = 300

RULES_LABEL = re.compile(r"\W*(?:\w+ )?(?:rules?|\w{0,4}ルール)\W*?(?:[:：]|$)", re.IGNORECASE)
# A line that starts with a small letter goes on from the one above.
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=。)|\n(?![a-z])|<br ?/?>")
_OTHER_RULES = re.compile(
    r"""\b(?:variant|(?:additional|added|extra|special|modified|custom)[ ](?:rule|constraint|condition)s?)\b
    |(?:追加|特殊|特別|独自|オリジナル|拡張|変形)の?(?:ルール|条件|制約)|ルール[をがの]?(?:追加|変更)
    |ルールに(?:加え|くわえ)|変則|変種|亜種|バリアント|ヴァリアント|(?:全て?|すべて|全部)の?(?:白|空き?)?マス""",
    re.VERBOSE,
)
# These words count only in a sentence about the board or the rules.
_BOARD = re.compile("loop|circle|pearl|cell|square|line|rule")
_CHANGED_RULE = re.compile(
    rf"""\b(?:variation|addition(?:al(?:ly)?)?|except|instead|twist|gr[ae]y|liars?|lying
    |no[ ]two|swapped|reversed|alternat\w+|wraps?|(?:two|2|three|several|multiple)[ ](?:\w+[ ])?loops
    |(?:may|can)[ ](?:cross|intersect|branch)|{_GENRES}
    |(?:every|all|each)(?:[ ]of)?(?:[ ]the)?(?:[ ](?:empty|white|unshaded|grid|single|other))?
     [ ](?:cell|square)s?(?![ ](?:with|containing|that|which|it|marked)))\b""",
    re.VERBOSE,
)
_DENIED_BEFORE = re.compile(r"(?:\b(?:no|not|without)|n['’]t) (?:(?!and |but )\w+ ){0,5}$")
_DENIED_AFTER = re.compile(
    r"\W*none|.{0,20}\b(?:at most|more than once|twice|need not|not (?:need|have|necess|requ))"
    r"|[^、]{0,8}?(?:なし|無し|ありません|(?:は|も)ない|なくて)"
)
# Nothing here can match ASCII metadata whose repr has none of these, and most has none.
_CUE = re.compile(rf"\(|\[|\\|mas[hy]u|type|genre|pid|varia|con[sd]|{_BOARD.pattern}|'(?:{_GENRES}|puzzle)")
_COMMAND = re.compile(r"\b(?:must|may|cannot|never|exactly|can only|allowed|ha(?:s|ve) to)\b")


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


def is_neutral(text: str) -> bool:
    """Whether the words, in small letters, only grade or describe a puzzle."""
    return all(_NEUTRAL.fullmatch(word) for word in re.findall(r"[^\W\d_]+", text))


def in_title(title: str) -> Mention | None:
    """What a title, a heading or a line such as ``type: masyu+full`` says."""
    text = _folded(title)
    if field := _FIELD.match(text):
        value = field[2].partition(" #")[0]
        # Whatever follows the genre's own name is judged as a title: "Genre: Masyu by Ann" is plain.
        if field[1] in _VARIANT_KEYS or not re.search(_MASYU, value):
            return None if is_neutral(value) else Mention(title)
        text = _folded(value)
    if _IN_TITLE.search(text):
        return Mention(title)
    unlisted = _UNLISTED.search(text)
    is_name = unlisted and not is_neutral(unlisted[1] or unlisted[2])
    return Mention(title, sure=bool(field and unlisted and unlisted[1])) if is_name else None


def is_field(text: str) -> bool:
    """Whether the line states a genre or a variant, as ``type: masyu`` does."""
    return bool(_FIELD.match(_folded(text)))


def strongest(mentions: Iterable[Mention | None]) -> Mention | None:
    return max(filter(None, mentions), key=lambda mention: mention.sure, default=None)


def in_keys(metadata: Mapping[str, Any]) -> Mention | None:
    """What the keys or columns that are meant for the genre or the variant say."""
    if _RULE_KEYS.isdisjoint(map(str.lower, metadata)):
        return None
    named = ((key.lower(), str(value)) for key, value in metadata.items() if value)
    return strongest(_in_key(key, value) for key, value in named if key in _RULE_KEYS)


def _in_key(key: str, value: str) -> Mention | None:
    mention = in_title(value)
    # A curator's own "type" may be anything, such as "warm-up", so only a known name counts.
    if (mention and mention.sure) or _NAME.fullmatch(_folded(value)):
        return Mention(f"{key}: {value}")
    is_unknown = key in _VARIANT_KEYS and (value == "1" or not is_neutral(_folded(value)))
    return Mention(f"{key}: {value}", sure=False) if is_unknown else None


def in_metadata(metadata: Mapping[str, Any]) -> Mention | None:
    """The first sign of other rules in any of an entry's words. Every format's prose comes through here."""
    if (words := str(metadata).lower()).isascii() and not _CUE.search(words):
        return None
    for key, value in metadata.items():
        for text in () if _PERSON_KEY.search(key) or value == metadata.get("author") else strings_in(value):
            if mention := in_prose(text[: 20 * _LONGEST], bool(RULES_LABEL.match(key))):
                return mention
    mention = in_keys(metadata)
    return mention and mention._replace(sure=False)


def in_tags(tags: Iterable[str]) -> Mention | None:
    """What a puzzle's tags say. An unknown one is the genre, unless another tag says Masyu."""
    folded = [_folded(tag) for tag in tags]
    is_masyu = any(re.fullmatch(f"{_MASYU}|pearl", tag) for tag in folded)
    return strongest(
        Mention(tag, sure=not is_masyu or bool(_NAME.fullmatch(tag) or _IN_TITLE.search(tag)))
        for tag in folded
        if not is_neutral(tag)
    )


@lru_cache(maxsize=256)
def in_prose(prose: str, are_rules: bool = False) -> Mention | None:
    """The first sentence that plain Masyu's notes would not have. Prose is never sure."""
    for sentence in _SENTENCE_END.split(prose):
        text = _folded(sentence)
        label = RULES_LABEL.match(text)
        are_rules = are_rules or bool(label)
        is_name = are_rules and _NAME.fullmatch(text[label.end() if label else 0 :].strip(" ."))
        if is_name or in_title(sentence) or _changes_rules(text, are_rules):
            return Mention(sentence.strip(), sure=False)
    return None


def _changes_rules(text: str, are_rules: bool) -> bool:
    on_board = _BOARD.search(text)
    for phrases in (_OTHER_RULES, _CHANGED_RULE) if are_rules or on_board else (_OTHER_RULES,):
        for found in phrases.finditer(text):
            if not (_DENIED_BEFORE.search(text[: found.start()]) or _DENIED_AFTER.match(text, found.end())):
                return True
    # Any other rule shows itself by words that the usual ones have no need for.
    is_command = _COMMAND.search(text) or (are_rules and "only" in text)
    words = re.findall("[a-z]+", text) if on_board and is_command else ()
    return len({word for word in words if word.rstrip("s") not in _RULE_WORDS}) >= 2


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
