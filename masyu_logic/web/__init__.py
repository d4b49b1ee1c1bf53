"""The service as an ASGI application, to run or to mount inside another. It needs the ``web`` extra."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING

import masyu_logic as ml

from .limits import Limits

if TYPE_CHECKING:
    from starlette.applications import Starlette

__all__ = ["Limits", "create_app"]


def create_app(
    *,
    origins: Iterable[str] = (),
    hosts: Iterable[str] = (),
    plugins: Iterable[str] = (),
    limits: Limits | None = None,
    game: bool = True,
) -> "Starlette":
    """The JSON routes, ``/health``, ``/openapi.json``, ``/docs`` and the game, under any path.

    Args:
        origins: The web sites whose pages may call it, such as ``"https://app.example.org"``, or ``"*"``.
        hosts: The names that it answers to besides loopback, such as ``"api.example.org"``,
            ``"*.example.org"`` or ``"*"``.
        plugins: The installed plug-in rules that requests may name. A request can never load another.
        limits: What a request may cost, and how many may run or wait.
        game: Whether to serve the game's page at ``/``.

    Raises:
        ValueError: An origin or a host is malformed, or a plug-in cannot be loaded.
    """
    if not (find_spec("starlette") and find_spec("anyio")):
        raise ml.MissingExtra.of("web", "The service")
    # Imported late, so that worker processes start without the web framework.
    from .app import build_app

    return build_app(_listed(origins), _listed(hosts), _listed(plugins), limits or Limits(), game)


def _listed(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
