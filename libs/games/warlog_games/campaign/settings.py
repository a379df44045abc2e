"""Every number and choice of the rules, with its default."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from warlog_engine import Fault, Record, refusal_of
from warlog_games.campaign.guide.model import Few, FleetType
from warlog_games.campaign.names import named
from warlog_games.campaign.typed_records import TypingError, read_record

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Cost = Annotated[int, Meta(ge=1, le=20)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Days(Record):
    enlist: Cost = 2
    muster: Cost = 1
    reports: Cost = 2
    responses: Cost = 2
    battles: Cost = 2
    update: Cost = 1


class MoveCosts(Record):
    mountains: Cost = 4
    foothills: Cost = 3
    badlands: Cost = 3
    glacier: Cost = 2
    forest: Cost = 2
    plains: Cost = 1
    desert: Cost = 1
    friendly: Cost = 1


class Cover(Record):
    mountains: Few = 3
    foothills: Few = 2
    badlands: Few = 2
    glacier: Few = 0
    forest: Few = 6
    plains: Few = 0
    desert: Few = 0


class Costs(Record):
    fortify: Cost = 1
    besiege: Cost = 1
    sally: Cost = 1
    board: Cost = 1
    build_engine: Cost = 1
    ambush: Cost = 1
    scout: Cost = 1
    cast: Cost = 1
    repair: Cost = 2
    rest: Cost = 2
    rest_in_wilderness: Cost = 4
    retrain: Cost = 2


class Settings(Record):
    fast: bool = False
    waits_for_judges: bool = True
    last_round: Count | None = None
    days: Days = Days()
    first_weekday: Weekday | None = None
    utc_offset_minutes: Annotated[int, Meta(ge=-720, le=840)] = -420
    committee_week: bool = True
    long_break_weeks: Cost = 4

    units_per_player: Annotated[int, Meta(ge=1, le=10)] = 2
    action_points: Cost = 2
    costs: Costs = Costs()
    move_costs: MoveCosts = MoveCosts()
    cover: Cover = Cover()
    reaffirm_rounds: Cost = 2
    silent_rounds: Cost = 3
    trespass_rounds: Cost = 1
    enlistment: Literal["open", "by_judge"] = "open"
    admit_second_clans: bool = False

    as_printed: bool = False
    quest_points: Literal["judge", "dice"] = "judge"
    quest_factor: Few = 2
    charmed_creatures: Few = 1
    depletion_percent: Annotated[int, Meta(ge=5, le=100)] = 25
    depletions_per_brigade: Cost = 1
    sally_toll_percent: Percent = 50
    engine_damage: Few = 1
    repair_crew_percent: Percent = 50
    starvation: Literal["one_brigade", "all_brigades"] = "one_brigade"

    fleets_per_port: Few = 2
    port_fleet: FleetType = FleetType()
    fleet_load: Literal["brigades", "division"] = "brigades"

    elite_battles: Count = 10
    elite_win_percent: Percent = 51
    victory_experience: Few = 2
    defeat_experience: Few = 1
    starting_skill_points: Few = 2
    skill_rank_cost: Cost = 2

    @property
    def out_at(self) -> int:
        """The depletions that leave nothing of a rating."""
        return -(-100 // self.depletion_percent)


PRESETS: Mapping[str, Mapping[str, Any]] = {
    "weekly": {},
    "fast": {"fast": True},
    "unjudged": {"fast": True, "waits_for_judges": False, "quest_points": "dice", "last_round": 20},
}


def read_settings(typed: Mapping[str, Any]) -> Settings:
    try:
        return read_record(Settings, typed)
    except TypingError as error:
        raise refusal_of("invalid_settings", [fault for _, fault in error.problems]) from None


def spelled_out(record: Record) -> dict[str, Any]:
    """With the defaults, which a stored record leaves out."""
    return {
        name: spelled_out(value) if isinstance(value, Record) else value
        for name, value in asdict(record).items()
    }


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    return read_settings(_laid_over(spelled_out(settings), changes))


def amended(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """For a war that has begun."""
    after = changed(settings, changes)
    for name in ("fleets_per_port", "port_fleet"):
        if getattr(after, name) != getattr(settings, name):
            fault = Fault("fixed", "The fleets were built when the war began.", field=name)
            raise refusal_of("invalid_settings", [fault])
    return after


def _laid_over(values: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    for typed, value in changes.items():
        name = named(typed, values) or typed
        nests = isinstance(values.get(name), dict) and isinstance(value, Mapping)
        values[name] = _laid_over(values[name], value) if nests else value
    return values
