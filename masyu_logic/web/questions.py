"""The body of each request. The library checks what the values mean; these check their shape and size."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from masyu_logic import Level

from . import limits

Cell: TypeAlias = Annotated[tuple[StrictInt, StrictInt], Field(description="[row, column], from 0.")]
Edge: TypeAlias = Annotated[tuple[Cell, Cell], Field(description="Two neighbouring cells.")]
# Stopping at the first bad edge keeps a large body of nonsense cheap to refuse.
Edges: TypeAlias = Annotated[list[Edge], Field(fail_fast=True)]
Codes: TypeAlias = Annotated[list[str], Field(max_length=100, fail_fast=True)]

_EXAMPLE_ROWS = ["....B", "WW...", "...W.", "..W..", "B..W."]


class Grid(BaseModel):
    """Pearls and a player's marks. Other keys are ignored."""

    rows: list[str] = Field(
        description="One string a row: W a white pearl, B a black one, . an empty cell.",
        examples=[_EXAMPLE_ROWS],
        fail_fast=True,
    )
    lines: Edges = []
    crosses: Edges = []


class Question(BaseModel):
    # A misspelt option would otherwise be ignored in silence.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Worded(Question):
    language: Literal["en", "ja"] = Field("en", description="The language of every text.")


class _Bounded(Question):
    time_limit: float = Field(
        limits.DEFAULT_SECONDS,
        gt=0,
        le=limits.MOST_SECONDS,
        strict=True,
        description="The most seconds to search.",
    )
    budget: StrictInt | None = Field(
        None, ge=0, le=limits.LARGEST_BUDGET, description="The most work, spent alike on every machine."
    )


class _Reasoned(_Bounded):
    rules: Literal["standard", "classic"] | Codes = Field(
        "standard", description="A rule set, or a list of sets and codes."
    )
    without: Codes = Field([], description="The codes of techniques to leave out.")


class _Hinted(_Reasoned, _Worded):
    lines_only: StrictBool = Field(False, description="Always draw a line, for apps without crosses.")


class _AboutGrid(Question):
    grid: Grid


class CheckQuestion(_Worded, _AboutGrid):
    pass


class ExactQuestion(_Bounded, _Worded, _AboutGrid):
    pass


class SolveQuestion(_Reasoned, _Worded, _AboutGrid):
    pass


class HintQuestion(_Hinted, _AboutGrid):
    last_move: Edge | Cell | None = Field(None, description="Among equal moves, the nearest to it is chosen.")


class RateQuestion(_Reasoned, _AboutGrid):
    weights: dict[str, float] = Field({}, max_length=200, description="Weights that override the scale's.")


class ParseQuestion(Question):
    text: str = Field(description="One puzzle in any supported format.", examples=["\n".join(_EXAMPLE_ROWS)])
    format: str | None = Field(None, description="The format's name. By default it is recognised.")
    legend: str | None = Field(None, description="What a typed grid's symbols mean, such as 0=W,1=B,x=.")


class _Wishes(Question):
    width: StrictInt = Field(description="The number of columns.", examples=[8])
    height: StrictInt = Field(description="The number of rows.", examples=[8])
    level: Level = Field("medium", description="The reasoning needed.")
    seed: StrictInt = Field(0, ge=0, lt=2**64, description="The same seed gives the same puzzle.")
    needs: str | None = Field(None, description="The code of a technique that must be needed.")
    symmetric: StrictBool = Field(False, description="Place the pearls symmetrically.")
    full: StrictBool = Field(False, description="Make the loop visit every cell.")


class GenerateQuestion(_Reasoned, _Wishes):
    pass


class WordingQuestion(_Worded):
    pass


class CatalogueQuestion(Question):
    number: int | None = Field(None, description="Only the puzzle with this number, from 1.")
    id: str | None = Field(None, description="Only the puzzle with this ID.")
    level: Level | None = Field(None, description="Only puzzles of this level.")
    offset: int = Field(0, ge=0, description="How many matches to skip.")
    limit: int = Field(20, ge=0, le=1000, description="The most matches to return.")


class NewGameQuestion(_Worded, _AboutGrid):
    hint_allowance: StrictInt | None = Field(
        5, description="How many hints may be taken; null for any number."
    )


class GameQuestion(_Worded):
    game: dict[str, Any] = Field(description="The saved game from the previous answer.")
    seconds: float = Field(0, ge=0, strict=True, description="Time to add to the clock first.")


class PlayQuestion(GameQuestion):
    lines: Edges = Field([], description="The edges to draw.")
    crosses: Edges = Field([], description="The edges to cross out.")
    erase: Edges = Field([], description="The edges to leave undecided.")
    extend: StrictBool = Field(False, description="Make this part of the previous move, as in a drag.")


class GameHintQuestion(_Hinted, GameQuestion):
    pass


class GameSearchQuestion(_Bounded, GameQuestion):
    pass
