"""A fitted model of choices, which is a policy and can be kept in a file."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

import attrs

from ..engine import TERMS, Offer, appeal, shipped_coefficients
from ..files import Target, text_target
from ..model.errors import ParseError
from ..model.stored import Stored

_FORMAT, _VERSION = "masyu-logic choice model", 1
_LARGEST_FILE = 1 << 20
_LARGEST_COEFFICIENT = 1e6


def _checked(coefficients: Mapping[str, float]) -> Mapping[str, float]:
    if not isinstance(coefficients, Mapping):
        raise ValueError('the coefficients are a table such as {"sqrt(distance)": -1.5}')
    for term, value in coefficients.items():
        if term not in TERMS and not re.fullmatch("technique_[A-Z0-9]{2}", str(term)):
            raise ValueError(f"unknown term {term!r:.40}: the terms are {', '.join(TERMS)} and technique_XX")
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not abs(value) <= _LARGEST_COEFFICIENT
        ):
            raise ValueError(
                f"the coefficient of {term} must be a number within a million, not {value!r:.40}"
            )
    return dict(coefficients)


@attrs.frozen
class ChoiceModel(Stored):
    """A conditional logit of which offer a solver takes. As a policy, it takes the likeliest.

    Attributes:
        coefficients: A number for each term. A term that is left out counts as 0.
    """

    coefficients: Mapping[str, float] = attrs.field(converter=_checked, hash=False, repr=False)

    @classmethod
    def shipped(cls) -> "ChoiceModel":
        """The model behind ``hint(..., prefer="likely")``."""
        return cls(shipped_coefficients())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "ChoiceModel":
        """Read a file that :meth:`save` wrote.

        Raises:
            ParseError: It is not such a file.
        """
        with open(path, "rb") as file:
            text = file.read(_LARGEST_FILE + 1)
        try:
            if len(text) > _LARGEST_FILE:
                raise ValueError("a model's file is limited to 1 MB")
            data = json.loads(text)
            if not isinstance(data, dict) or data.get("format") != _FORMAT:
                raise ValueError("it is not a model that fit-choices saved")
            if data.get("version") != _VERSION:
                raise ValueError(
                    f"its version is {data.get('version')!r:.20}, and this release reads {_VERSION}"
                )
            return cls(data.get("coefficients", ()))
        except json.JSONDecodeError as error:
            raise ParseError(f"not valid JSON: {error.msg}", os.fspath(path), error.lineno) from None
        except (ValueError, RecursionError) as error:
            raise ParseError(str(error), os.fspath(path)) from None

    def save(self, file: Target) -> None:
        """Write the model as JSON, for :meth:`load` and ``--policy``, to a path or an open text file."""
        with text_target(file) as out:
            out.write(json.dumps(self.to_dict(), indent=2) + "\n")

    def to_dict(self) -> dict[str, Any]:
        """The model as JSON data."""
        return {"format": _FORMAT, "version": _VERSION, "coefficients": dict(self.coefficients)}

    def __call__(self, offer: Offer) -> float:
        return -appeal(self.coefficients, offer.technique, offer.features)
