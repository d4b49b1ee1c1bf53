import json
import subprocess
import sys

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from masyu_logic.service.answering import Service, Unfinished
from masyu_logic.service.checking import Misfit, checked
from masyu_logic.service.openapi import describe
from masyu_logic.service.routes import ROUTES

from .samples import sample_request

DESCRIPTION = describe(Service())
SMALL = st.integers(-1, 4)
CELLS = st.lists(SMALL, min_size=1, max_size=3)
VALUES = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        SMALL,
        st.sampled_from([0.5, 31.5, 10**9, 2**64, "", "ja", "classic", "easy", "WC", "B.."]),
        CELLS,
        st.lists(CELLS, max_size=3),
    ),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["rows", "lines", "OW"]), inner)
    ),
    max_leaves=4,
)


@st.composite
def altered_requests(draw):
    route = draw(st.sampled_from(list(ROUTES.values())))
    return route, sample_request(route) | {draw(st.sampled_from([*route.takes, "other"])): draw(VALUES)}


@given(altered_requests())
def test_requests_are_checked_as_json_schema_would_check_them(case):
    route, request = case
    shape = Service().question(route)
    try:
        checked(request, shape)
    except Misfit:
        assert not jsonschema.Draft202012Validator(shape).is_valid(request)
    else:
        jsonschema.validate(request, shape)


@given(altered_requests())
def test_no_request_is_an_internal_fault(case):
    route, request = case
    reply = Service().answer(route.path, json.dumps(request), first_try=0.05)
    assert isinstance(reply, Unfinished) or reply.status < 500, reply


@pytest.mark.parametrize("path", ROUTES)
def test_each_route_answers_as_described(path):
    status, body, _ = Service().answer(path, json.dumps(sample_request(ROUTES[path])))
    promised = DESCRIPTION["paths"][f"/api/{path}"]["post"]["responses"]["200" if status == 200 else "4XX"]
    schema = {**promised["content"]["application/json"]["schema"], "components": DESCRIPTION["components"]}
    jsonschema.Draft202012Validator(schema).validate(json.loads(body))


def test_the_table_is_consistent():
    names = [
        operation["operationId"] for path in DESCRIPTION["paths"].values() for operation in path.values()
    ]
    assert len(names) == len(set(names))
    for route in ROUTES.values():
        assert ("time_limit" in route.takes) == (route.work in ("search", "deal")), route.path
        # masyu.js has these of its own, and a "then" would make it look like a promise.
        assert route.path.split("/")[0] not in ("call", "close", "version", "then")


def test_the_owner_sets_the_longest_search():
    request = {"width": 30, "height": 30, "level": "expert"}
    brief = Service(most_seconds=0.05)
    assert b"time limit" in brief.answer("generate", json.dumps(request)).body
    assert b"at most 0.05" in brief.answer("generate", json.dumps(request | {"time_limit": 1})).body
    assert Service().answer("generate", json.dumps(request), first_try=0.01) == Unfinished(10)


def test_it_needs_no_web_framework():
    script = "import sys, masyu_logic.service.openapi; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"starlette", "pydantic", "anyio", "click", "masyu_logic.web"} & set(loaded)
