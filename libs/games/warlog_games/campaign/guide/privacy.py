"""The part of a guide that a reader may see."""

from collections.abc import Collection

from msgspec.structs import replace

from warlog_games.campaign.guide.model import Clan, Guide


def guide_for(guide: Guide, clans: Collection[str]) -> Guide:
    """Without other clans' figures, the special units, and what neutral areas would do."""
    return replace(
        guide,
        clans={
            name: clan if name in clans else Clan(clan.side, clan.kind, clan.capital)
            for name, clan in guide.clans.items()
        },
        areas={name: replace(area, leanings={}, garrison=1) for name, area in guide.areas.items()},
        special_units={},
    )
