"""schemathesis finds no server error and no answer outside the OpenAPI document."""

import asyncio
import os
from collections import Counter
from itertools import cycle
from traceback import format_exception_only

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.services.route_stage import Stage

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
CALLER_BY_ROLE = {"spectator": "player", "player": "player", "host": "host", "judge": "judge"}

schemathesis.serializer.alias(["application/jsonl", "application/zip"], "application/octet-stream")


def aimed(case, stage, game):
    """Most cases name things that exist, or they would get no further than a 404."""
    if is_real := game is not None:
        real = {**stage.names, "game": game} | (
            {"name": "scores"} if "/documents/" in case.path else {}
        )
        case.path_parameters = {name: real[name] for name in case.path_parameters}
    if isinstance(case.body, dict):
        # A webhook points at the test's own receiver, and never at a generated address.
        case.body |= {"url": stage.site.receiver_url} if "url" in case.body else {}
        for name in case.body.keys() & {"code", "package", "question"} if is_real else ():
            case.body[name] = stage.names[name]
        if is_real and "game_type" in case.body:
            case.body["game_type"] = "conquest"
    return case


def fuzz(operation, stage, games, mode, statuses):
    role = operation.definition.raw["security"][-1]["token"][0]
    token = stage.callers[CALLER_BY_ROLE.get(role, "host")].token
    targets = cycle([*games, None])

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def try_case(case):
        case = aimed(case, stage, next(targets))
        answer = case.call(headers={"Authorization": f"Bearer {token}"}, allow_redirects=False)
        statuses[answer.status_code // 100] += 1
        case.validate_response(answer, checks=CHECKS)

    try_case()


@pytest.mark.timeout(900)
@pytest.mark.parametrize("mode", GenerationMode)
async def test_no_route_fails_or_answers_outside_its_schema(quiet_site, mode):
    stage, statuses, failed = Stage(quiet_site), Counter(), []
    await stage.set_up()
    games = await stage.games_of_each_type()
    schema = schemathesis.openapi.from_url(f"{quiet_site.url()}/v1/openapi.json")

    for operation in (each.ok() for each in schema.get_all_operations()):
        # Any text is a valid path and any bytes are a valid file, so neither can be made invalid.
        takes_json = any(body.media_type == "application/json" for body in operation.body)
        if mode is GenerationMode.NEGATIVE and not (takes_json or operation.query):
            continue
        try:
            await asyncio.to_thread(fuzz, operation, stage, games, mode, statuses)
        except Unsatisfiable:
            assert mode is GenerationMode.NEGATIVE, operation.label
        except (Exception, BaseExceptionGroup) as error:
            failed.append(operation.label)
            print(operation.label, "".join(format_exception_only(error)), flush=True)
        if operation.label.endswith("/cancel"):
            games = await stage.games_of_each_type()

    assert failed == []
    assert statuses[4] > 50
    assert mode is GenerationMode.NEGATIVE or statuses[2] > 100, statuses
