"""Wiring the notifier."""

from functools import partial
from typing import Any

import structlog
from faststream.nats import NatsBroker
from faststream.nats.message import NatsMessage

from warlog_engine.catalog import Catalog
from warlog_notifier.account_feeds import AccountFeeds, InboxCursors
from warlog_notifier.app import build_app
from warlog_notifier.bells import Bells
from warlog_notifier.chat_feeds import ChatFeeds
from warlog_notifier.dispatch import Dispatch
from warlog_notifier.event_streams import EventStreams
from warlog_notifier.game_feeds import GameFeeds
from warlog_notifier.hub import Hub
from warlog_notifier.limits import FeedLimits
from warlog_notifier.listeners import Listeners
from warlog_notifier.seat_commands import SeatCommands
from warlog_notifier.settings import NotifierSettings
from warlog_notifier.sockets import Sockets
from warlog_notifier.stages import Stages
from warlog_notifier.webhooks.courier import Courier
from warlog_streams.brokers import consuming, new_broker
from warlog_streams.chat_rooms import ChatRooms
from warlog_streams.cross_origin import cors_config
from warlog_streams.identities import Identities
from warlog_streams.inboxes import Inboxes
from warlog_streams.insisting import through_elections
from warlog_streams.intake import REFRESH_EVERY_S, Intake
from warlog_streams.layout import CHAT_BELLS, INBOX_BELLS
from warlog_streams.running import repeat
from warlog_streams.store import Store
from warlog_streams.tail import hear_outcomes
from warlog_streams.tickets import Tickets
from warlog_streams.uptime import BEAT_EVERY_S
from warlog_streams.vitals import service
from warlog_streams.web import serve_web

log = structlog.get_logger(__name__)

Settings = NotifierSettings

_SWEEP_S = 3.0
_BELL_SWEEP_S = 10.0
_RESTART_S = 0.25


async def serve(settings: NotifierSettings) -> None:
    async with service("notifier", settings) as vitals:
        connection = vitals.connection
        intake = Intake(connection, settings)
        secret = settings.token_secret.get_secret_value()
        store, rooms = Store(connection, Catalog(mods=())), ChatRooms(connection)
        hub, identities = Hub(store), Identities(connection, settings)
        limits = FeedLimits(settings)
        commands = SeatCommands(store, hub, settings, intake, limits.account_rates)
        chats = ChatFeeds(store, rooms)
        accounts = AccountFeeds(Inboxes(connection), rooms, InboxCursors(secret))
        sockets = Sockets(identities, limits, settings.slow_reader_s)
        streams = EventStreams(identities, limits, Tickets(secret), settings.slow_reader_s)
        app = build_app(
            connection,
            cors_config(settings),
            sockets,
            streams,
            GameFeeds(store, hub),
            commands,
            chats,
            accounts,
            Stages(store),
        )
        dispatch = Dispatch(store, rooms, Listeners(connection), settings.remind_before_s)
        broker = new_broker(settings, "notifier")
        await hear_outcomes(connection, hub.on_live)
        _ring(broker, CHAT_BELLS, chats.bells)
        _ring(broker, INBOX_BELLS, accounts.bells)
        chores = (
            repeat("intake", REFRESH_EVERY_S, intake.refresh),
            repeat("heartbeat", BEAT_EVERY_S, partial(commands.submissions.beat, "notifiers")),
            repeat("sweep", _SWEEP_S, partial(through_elections, hub.sweep)),
            repeat("sweep chat", _BELL_SWEEP_S, chats.bells.sweep),
            repeat("sweep inboxes", _BELL_SWEEP_S, accounts.bells.sweep),
            repeat("tell outcomes", _RESTART_S, dispatch.outcomes),
            repeat("tell chat", _RESTART_S, dispatch.chat),
            repeat("remind", _RESTART_S, dispatch.reminders),
            Courier(connection, rooms, settings).run(),
        )
        async with consuming(broker), vitals.chores(*chores):
            game_types = list(store.catalog.newest_game_types())
            log.info("started", port=settings.port, game_types=game_types)
            await serve_web(app, settings.host, settings.port, vitals, on_stop=streams.stop)


def _ring(broker: NatsBroker, subjects: str, bells: Bells[Any]) -> None:
    @broker.subscriber(subjects, no_reply=True)
    async def on_stored(message: NatsMessage) -> None:
        await bells.ring(message.raw_message.subject.rpartition(".")[2])
