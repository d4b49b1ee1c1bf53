"""The few words that pictures, pages and sheets add to the library's own."""

import re

from ..model.message import Language, wording

# Key: (English, Japanese). A caller's table overrides one as "drawing.<key>".
_WORDS = {
    "masyu": ("Masyu", "ましゅ"),
    "board": ("Masyu, {width} by {height}", "ましゅ {width}×{height}"),
    "key.focus": ("look here", "注目するマス"),
    "key.premise": ("the reason", "根拠"),
    "key.move": ("the move", "次の一手"),
    "key.chain": ("working", "途中の推論"),
    "key.contradiction": ("contradiction", "矛盾"),
    "key.region": ("region", "領域"),
    "key.sides": ("the loop's two sides", "輪の内側と外側"),
    "key.mistake": ("take back", "取り消す印"),
    "page.title": ("Masyu {width}×{height}, step by step", "ましゅ {width}×{height} の解き方"),
    "page.start": ("The starting position.", "最初の盤面です。"),
    "page.stuck": (
        "No further move was found with these techniques, within the budget.",
        "これらの手筋と計算量の範囲では、これ以上進めません。",
    ),
    "page.first": ("Start", "最初"),
    "page.back": ("Back", "戻る"),
    "page.next": ("Next", "次へ"),
    "page.last": ("End", "最後"),
    "page.hard": ("Next hard step", "次の難所"),
    "page.step": ("Step", "手順"),
    "rules.loop": (
        "Draw one loop through the centres of cells, across and down. It visits every pearl and never "
        "branches or crosses itself.",
        "マスの中央を通る縦横の線で、すべての丸を通る一つの輪を作ります。線は枝分かれも交差もしません。",
    ),
    "rules.white": (
        "Go straight through, and turn in at least one cell next to it.",
        "直進し、両隣の少なくとも一方で曲がります。",
    ),
    "rules.black": (
        "Turn, and go straight through the next cell on both sides.",
        "曲がり、両隣のマスでは直進します。",
    ),
    "solutions": ("Solutions", "解答"),
    "level.easy": ("Easy", "初級"),
    "level.medium": ("Medium", "中級"),
    "level.hard": ("Hard", "上級"),
    "level.expert": ("Expert", "最上級"),
}

# Control characters, lone surrogates and non-characters, which XML forbids and no font draws.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def say(key: str, language: Language, **fields: int) -> str:
    english, japanese = _WORDS[key]
    if not isinstance(language, str):
        return language.get(f"drawing.{key}", english).format(**fields)
    wording(language)  # Refuses an unknown language.
    return (japanese if language == "ja" else english).format(**fields)


def level_name(level: str, language: Language) -> str:
    return say(f"level.{level}", language) if f"level.{level}" in _WORDS else level


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
