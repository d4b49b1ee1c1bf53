import os
import shutil
import subprocess
import sys

import pytest

from masyu_logic.site.runtime import fetch_runtime
from tests.web.conftest import browser, profile, unavailable  # noqa: F401

from .hosting import Host


@pytest.fixture(scope="session")
def npm():
    if not (shutil.which("npm") and shutil.which("node")):
        unavailable("npm and node are not both on PATH")


@pytest.fixture(scope="session")
def runtime(npm):
    try:
        return fetch_runtime(print)
    except OSError as error:
        unavailable(str(error))


@pytest.fixture(scope="session")
def site(runtime, tmp_path_factory):
    """One real build. Parallel runs share it, if one has finished when the next needs it."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    if not shared.exists():
        own = tmp_path_factory.mktemp("build") / "site"
        subprocess.run([sys.executable, "-m", "masyu_logic", "site", own], check=True, timeout=600)
        try:
            own.rename(shared)
        except OSError:
            return own
    return shared


@pytest.fixture
def host(site):
    with Host(site) as running:
        yield running


@pytest.fixture
def context(profile):  # noqa: F811
    """A fresh profile, which may ask for nothing outside the site's folder."""
    return profile(lambda url: "/masyu/" in url or url.startswith(("blob:", "data:")))
