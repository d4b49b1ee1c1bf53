"""Values whose pickles outlive the release that made them."""

from typing import Any

import attrs


class Stored:
    """The base of every public attrs class. A field that an older pickle lacks takes its default.

    Where the default would be untrue of an older value, override ``__setstate__`` to supply the right one.
    """

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # attrs replaces this method unless the class has one that is not the inherited function itself.
        if "__setstate__" not in vars(cls):
            inherited = cls.__setstate__
            cls.__setstate__ = lambda self, state: inherited(self, state)  # type: ignore[method-assign]

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in _fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        fields = _fields(self)
        if all(field.name in state for field in fields):
            for field in fields:
                object.__setattr__(self, field.name, state[field.name])
        else:
            # The constructor knows every kind of default, but is too slow for the results of a batch.
            known = {field.alias: state[field.name] for field in fields if field.init and field.name in state}
            type(self).__init__(self, **known)


def _fields(value: Any) -> Any:
    return attrs.fields(type(value))
