"""The parts of a screen that tell of one event, when a request comes to several events or none."""

from msgspec.structs import replace

from warlog_engine.screens import Screen


def joined(earlier: Screen, later: Screen) -> Screen:
    return replace(
        later,
        alerts=earlier.alerts + later.alerts,
        locators=earlier.locators + later.locators,
        draft=earlier.draft if later.draft is None else later.draft,
        vetoed=earlier.vetoed or later.vetoed,
        settings=earlier.settings if later.settings is None else later.settings,
        output=earlier.output + later.output,
        failure=later.failure or earlier.failure,
    )


def without_news(screen: Screen) -> Screen:
    return Screen(
        offers=screen.offers,
        windows=screen.windows,
        questions=screen.questions,
        wants_click=screen.wants_click,
        highlighted=screen.highlighted,
        waiting=screen.waiting,
    )
