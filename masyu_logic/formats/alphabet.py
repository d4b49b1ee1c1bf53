"""What the symbols of a typed grid mean, unless they could mean two things."""

import re
import unicodedata
from collections.abc import Mapping

from .reader import shown

EMPTY = frozenset("._+-·・∙⋅–—−")
# One grid uses one way of writing each colour. A second one stands for something else.
_WHITES = ("Ww", "Oo", "○◯⚪〇", "1")
_BLACKS = ("Bb", "●⚫⬤", "@", "*", "2")
KNOWN = EMPTY | frozenset("".join(_WHITES + _BLACKS) + "0")

_MEANINGS = {"w": "W", "white": "W", "b": "B", "black": "B", ".": ".", "empty": "."}
_ASK = "give a legend, such as"


def normalised(text: str) -> str:
    """Full-width letters as plain ones, an autocorrected ellipsis as its dots, and no emoji selectors."""
    if text.isascii():
        return text
    return re.sub("[\ufe0e\ufe0f\u200b\ufeff]", "", unicodedata.normalize("NFKC", text))


def read_legend(legend: str | None) -> dict[str, str]:
    """The letter of ``.WB`` for each symbol in a legend such as ``0=W,1=B``."""
    meanings: dict[str, str] = {}
    for item in re.findall(r"[^,\s]+", re.sub(r"\s*=\s*", "=", normalised(legend or ""))):
        meaning = _MEANINGS.get(item[2:].lower()) if item[1:2] == "=" else None
        if meaning is None:
            raise ValueError(f"a legend is like 0=W,1=B,x=. (white, black, empty), not {shown(item)}")
        if meanings.setdefault(item[0], meaning) != meaning:
            raise ValueError(f"the legend gives {item[0]!r} two meanings")
    return meanings


def letters_for(symbols: set[str], legend: Mapping[str, str], one_is_white: bool) -> dict[str, str]:
    """The letter of ``.WB`` for each symbol of a grid that has one. The empty string is a blank cell."""
    if not legend and symbols <= {".", "W", "B"}:
        return {symbol: symbol for symbol in symbols}
    unread = symbols - legend.keys()
    letters = {symbol: legend[symbol] for symbol in symbols - unread}
    letters |= dict.fromkeys(unread & (EMPTY | {""}), ".")
    has_empty = "." in letters.values()
    if unread & {"0", "1"} and not unread & {"2"} and not (one_is_white and "0" not in unread):
        zero_is_empty = "1" not in unread and not has_empty and (symbols & set("Ww○") or letters)
        if not zero_is_empty:
            raise ValueError(
                "the digits 0 and 1 are ambiguous (some write 0 for white and 1 for black, "
                f"others 1 for white); {_ASK} 0=W,1=B or 0=.,1=W"
            )
    if "0" in unread:
        if has_empty:
            raise ValueError(
                f"'0' is ambiguous: it could be a white pearl or an empty cell; {_ASK} 0=W or 0=."
            )
        letters["0"], has_empty = ".", True
    if "-" in unread and len(unread & EMPTY) > 1:
        raise ValueError(f"'-' is ambiguous beside another mark for an empty cell; if it is one, {_ASK} -=.")
    if not has_empty and (doubtful := sorted(unread & set("*oO"))):
        raise ValueError(f"{doubtful[0]!r} is ambiguous: a pearl or an empty cell; {_ASK} {doubtful[0]}=.")
    for letter, colour, families in (("W", "white", _WHITES), ("B", "black", _BLACKS)):
        used = [found for family in families if (found := sorted(unread & set(family)))]
        if len(used) > 1:
            first, second = used[0][0], used[1][0]
            raise ValueError(
                f"{second!r} is ambiguous beside {first!r}, as both can mean a {colour} pearl; "
                f"{_ASK} {second}={letter} or {second}=."
            )
        letters |= dict.fromkeys(used[0] if used else (), letter)
    if {"o", "O"} <= unread and "B" not in letters.values():
        raise ValueError(f"'o' and 'O' are ambiguous: they could be one colour or two; {_ASK} o=W,O=B")
    return letters
