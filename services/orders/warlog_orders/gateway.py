"""What the routes work with, and the parameters that many of them share."""

import secrets
from functools import partial
from typing import Annotated, Any

from litestar import Request
from litestar.di import NamedDependency
from litestar.params import HeaderParameter, Parameter, SkipValidation

from warlog_engine.game import Game
from warlog_engine.rulebook import Rulebook
from warlog_events.inputs import MAX_SEATS
from warlog_events.refusal import RefusalError
from warlog_orders.allowances import Allowances
from warlog_orders.chat import Chat
from warlog_orders.door import caller_of
from warlog_orders.invitation_links import LinkCodes
from warlog_orders.maps import Maps
from warlog_orders.packages import Packages
from warlog_orders.ratings import Ratings
from warlog_orders.replays import Replays
from warlog_orders.sessions import Sessions
from warlog_orders.settings import GatewaySettings
from warlog_orders.webhooks import WebhookRegistry
from warlog_streams.belongings import Belongings
from warlog_streams.game_lists import GameLists
from warlog_streams.identities import Identities
from warlog_streams.ids import checked_game_id
from warlog_streams.intake import Intake
from warlog_streams.store import Store
from warlog_streams.submissions import Submissions
from warlog_streams.tail import live_tail
from warlog_streams.targets import Targets
from warlog_streams.tickets import Tickets
from warlog_streams.tokens import Caller, Tokens


class Gateway:
    def __init__(self, store: Store, settings: GatewaySettings, intake: Intake) -> None:
        self.store = store
        self.settings = settings
        self.tokens = Tokens(settings.token_secret.get_secret_value())
        self.identities = Identities(store.connection, settings)
        self.allowances = Allowances(store.connection, settings)
        self.submissions = Submissions(store, settings, intake, partial(live_tail, store))
        self.tickets = Tickets(settings.token_secret.get_secret_value())
        self.chat = Chat(store)
        self.webhooks = WebhookRegistry(store, Targets(settings.webhook_networks))
        self.maps = Maps(store, self.allowances)
        self.packages = Packages(store, self.allowances)
        self.replays = Replays()
        self.lists = GameLists(store.connection)
        self.ratings = Ratings(store)
        self.belongings = Belongings(store.connection)
        self.link_codes = LinkCodes(settings.token_secret.get_secret_value())
        self.sessions = Sessions(store, self.submissions)

    def caller(self, request: Request[Any, Any, Any]) -> Caller:
        return caller_of(request)

    async def load(self, game_id: str) -> tuple[Game, Rulebook]:
        game = await self.store.existing(checked_game_id(game_id))
        return game, await self.store.rulebook(game.terms)

    def check_local_mode(self, what: str) -> None:
        if not self.settings.local_mode:
            raise RefusalError("local_mode_only", f"{what} in local mode only.")


GatewayArg = NamedDependency[SkipValidation[Gateway]]
CallerArg = NamedDependency[SkipValidation[Caller]]
TurnArg = Annotated[int, Parameter(ge=0, le=999_999_999)]
SeatArg = Annotated[
    int | None, Parameter(ge=1, le=MAX_SEATS, description="For a judge: the seat in question.")
]
KeyArg = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="Repeats the first answer during that turn and the next.",
    ),
]


def key_or_new(key: str | None) -> str:
    return key or secrets.token_hex()
