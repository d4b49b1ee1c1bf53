"""What importing the package costs and offers. `.ci/check_installs.py` tries real installs."""

import ast
import inspect
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import masyu_logic as ml

pytestmark = pytest.mark.slow

PACKAGE = Path(ml.__file__).parent
PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NAMESPACES = [
    "masyu_logic",
    *(
        f"masyu_logic.{name}"
        for name in (
            "coach",
            "curation",
            "drawing",
            "game",
            "packs",
            "pictures",
            "research",
            "testing",
            "web",
        )
    ),
]


def libraries_loaded_by(code):
    script = f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return {name.partition(".")[0] for name in modules} - sys.stdlib_module_names - {"masyu_logic"}


def test_importing_loads_only_attrs():
    assert libraries_loaded_by("import masyu_logic") == {"attr", "attrs"}


def test_the_namespaces_import_without_their_extras():
    loaded = libraries_loaded_by(f"import {', '.join(NAMESPACES)}, masyu_logic.cli")
    assert not loaded & {"reportlab", "resvg_py", "matplotlib", "scipy", "starlette", "uvicorn", "cv2", "PIL"}


def test_the_version_is_the_distributions():
    assert ml.__version__ == PROJECT["version"]


def test_all_holds_every_extra_that_users_need():
    extras = PROJECT["optional-dependencies"]
    [requirement] = extras["all"]
    assert set(requirement.removeprefix("masyu-logic[").rstrip("]").split(",")) == set(extras) - {
        "all",
        "bench",
        "dev",
    }


@pytest.mark.parametrize("namespace", NAMESPACES)
def test_public_functions_and_classes_are_documented(namespace):
    module = import_module(namespace)
    values = [getattr(module, name) for name in module.__all__]
    defined = [value for value in values if inspect.isfunction(value) or inspect.isclass(value)]
    assert defined
    assert [value for value in defined if not value.__doc__] == []


def test_the_command_line_and_the_service_use_only_public_names():
    """import-linter sees which modules they import; this sees which names."""
    used = set()
    for path in [
        path for name in ("cli", "web", "site", "service") for path in PACKAGE.glob(f"{name}/**/*.py")
    ]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module in NAMESPACES:
                used |= {(node.module, alias.name) for alias in node.names}
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "ml":
                used.add(("masyu_logic", node.attr))
    assert ("masyu_logic", "hint") in used
    private = {f"{module}.{name}" for module, name in used if name not in import_module(module).__all__}
    assert private <= {*NAMESPACES, "masyu_logic.__version__"}
