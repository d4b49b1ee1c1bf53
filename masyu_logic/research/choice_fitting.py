"""Fitting a model of which move a solver makes next."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from math import log
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from .. import DEFAULT_BUDGET, STANDARD, RuleSet
from ..curation import OnError, batch
from ..engine import TERMS, Budget, Policy, technique_term
from ..files import Target
from ..game import Game
from ..model.entry import Entry
from ..model.errors import MissingExtra
from ..model.stored import Stored
from .choosing import choices_in
from .intervals import WIDTH
from .logs import as_log, for_models, unplaced
from .models import ChoiceModel
from .policies import POLICIES
from .spool import Spool
from .tables import Row, Table, share, tabulate

if TYPE_CHECKING:
    from .logit import Block

_FITTED = "fitted"
_COEFFICIENT_COLUMNS = ("term", "estimate", "low", "high", "std_error", "clustered_error", "offers")
_ACCURACY_COLUMNS = (
    "policy", "top_one", "top_three", "log_likelihood", "choices", "modelled", "solves", "puzzles", "folds",
    "seed",
)  # fmt: skip


@attrs.frozen
class ChoiceFit(Stored):
    """A model of choices, and how well such models predict solves that they were not fitted to.

    Attributes:
        policy: The model fitted to all the data, for :func:`trace` and :func:`replay`.
        log_likelihood: That model's, on those data.
        coefficients: One row a term, with its interval.
        accuracy: One row a policy. The first is the fitted model's, cross-validated by puzzle.
    """

    policy: ChoiceModel
    log_likelihood: float
    coefficients: Table = attrs.field(repr=False)
    accuracy: Table = attrs.field(repr=False)

    def save(self, file: Target) -> None:
        """Write the policy, as :meth:`ChoiceModel.save` does."""
        self.policy.save(file)

    def to_dict(self) -> dict[str, Any]:
        """The fit as JSON data."""
        return {
            "policy": self.policy.to_dict(),
            "log_likelihood": self.log_likelihood,
            "coefficients": list(self.coefficients),
            "accuracy": list(self.accuracy),
        }


class _Solve(NamedTuple):
    """`counts` has the number of choices, each fixed policy's hits, and each technique's offers."""

    block: "Block | None"
    counts: Counter[Any]


def fit_choices(
    logs: Iterable[Entry | Game],
    rules: RuleSet = STANDARD,
    *,
    policies: Mapping[str, Policy] = POLICIES,
    folds: int = 5,
    seed: int = 0,
    aided: bool = False,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> ChoiceFit:
    """Fit a conditional logit to the :func:`choices` of recorded solves. Needs the ``fit`` extra.

    `aided`, `budget` and `time_limit` apply to each log, as in :func:`choices`. `jobs`, `executor` and
    `on_error` are as in :func:`~masyu_logic.curation.batch`.

    Args:
        logs: Entries with ``moves``, or games. They are read once. A study's practice trials are left out.
        rules: The techniques whose moves are on offer.
        policies: Other orders of solving, by name, to score on the same choices.
        folds: How many parts the puzzles are dealt into for cross-validation.
        seed: For that deal, and for policies that use chance.
    """
    try:
        from .logit import Logit
    except ModuleNotFoundError:
        raise MissingExtra.of("fit", "Fitting a model of choices") from None
    logs = for_models(logs)
    if type(folds) is not int or folds < 2:
        raise ValueError(f"cross-validation needs 2 folds or more, not {folds!r:.40}")
    if _FITTED in policies:
        raise ValueError(f"the name {_FITTED!r} is kept for the new model; give that policy another")
    work = partial(
        _read, rules=rules, policies=dict(policies), seed=seed, limits=(budget, time_limit), aided=aided
    )
    logit, counts, puzzles = Logit(len(TERMS), len(rules)), Counter[Any](), set()
    with Spool["Block"]() as spool:
        for _, solve in batch(work, logs, jobs=jobs, executor=executor, on_error=on_error):
            counts.update(solve.counts)
            if solve.block:
                spool.append(solve.block)
                puzzles.add(solve.block.puzzle)
        if len(puzzles) < folds:
            raise ValueError(f"{folds} folds need choices from {folds} different puzzles, not {len(puzzles)}")
        dealt = Random(seed).sample(sorted(puzzles), len(puzzles))
        fold_of = {puzzle: place % folds for place, puzzle in enumerate(dealt)}

        def without(fold: int | None) -> Iterator["Block"]:
            return (block for block in spool if fold_of[block.puzzle] != fold)

        estimates = logit.fitted(partial(without, None))
        errors = logit.errors(partial(without, None), estimates)
        models = [logit.fitted(partial(without, fold), estimates) for fold in range(folds)]
        likelihood, held_out = 0.0, 0.0
        for block in spool:
            more, first, three = block.tested(models[fold_of[block.puzzle]])
            counts.update({(_FITTED, 1): first, (_FITTED, 3): three})
            likelihood, held_out = likelihood + block.tested(estimates)[0], held_out + more
    names = [*TERMS, *map(technique_term, rules.codes)]
    terms = list(_terms(names, counts, estimates.tolist(), *(error.tolist() for error in errors)))
    overall = {name: counts[name] for name in ("choices", "modelled", "solves")}
    overall |= {"puzzles": len(puzzles), "folds": folds, "seed": seed}
    scores: dict[str, float] = {
        name: counts["chance"] for name in policies if policies[name] is POLICIES["random"]
    }
    scores |= {_FITTED: held_out}
    accuracy = [
        {"policy": name, "log_likelihood": round(scores[name], 2) if name in scores else None, **overall}
        | {
            "top_one": share(counts[name, 1], counts["choices"]),
            "top_three": share(counts[name, 3], counts["choices"]),
        }
        for name in (_FITTED, *policies)
    ]
    return ChoiceFit(
        ChoiceModel({row["term"]: row["estimate"] for row in terms}),
        round(likelihood, 2),
        tabulate(_COEFFICIENT_COLUMNS, terms, rules),
        tabulate(_ACCURACY_COLUMNS, accuracy, rules),
    )


def _terms(names: list[str], counts: Counter[Any], *columns: Sequence[float]) -> Iterator[Row]:
    for name, estimate, plain, clustered in zip(names, *columns, strict=True):
        # Clustering understates the error of a term that few puzzles bear on.
        reach = WIDTH * max(plain, clustered)
        figures = (estimate, estimate - reach, estimate + reach, plain, clustered)
        if offers := counts["offers" if name in TERMS else name]:
            rounded = (round(figure, 4) + 0.0 for figure in figures)
            yield dict(zip(_COEFFICIENT_COLUMNS, (name, *rounded, offers), strict=True))


def _read(
    solve: Entry | Game,
    rules: RuleSet,
    policies: Mapping[str, Policy],
    seed: int,
    limits: tuple[int, float | None],
    aided: bool,
) -> _Solve:
    from .logit import Block

    places = {code: place for place, code in enumerate(rules.codes)}
    counts: Counter[Any] = Counter(solves=1)
    rows: list[tuple[list[float], int, bool]] = []
    starts, taken = [], []
    with unplaced():
        entry = as_log(solve, rules, *limits)
        for _, _, choice in choices_in(entry, rules, seed, Budget(*limits), aided):
            offers = choice.offers
            counts["choices"] += 1
            if choice.taken is None:
                continue
            for name, policy in policies.items():
                order = sorted(range(len(offers)), key=list(map(policy, offers)).__getitem__)
                counts.update((name, top) for top in (1, 3) if any(choice.made[n] for n in order[:top]))
            counts.update({"modelled": 1, "offers": len(offers), "chance": -log(len(offers))})
            counts.update(technique_term(offer.technique) for offer in offers)
            starts.append(len(rows))
            taken.append(len(rows) + choice.taken)
            rows += [
                (offer.features.terms(), places[offer.technique], made)
                for offer, made in zip(offers, choice.made, strict=True)
            ]
    return _Solve(Block.of(entry.grid.id, rows, starts, taken) if rows else None, counts)
