"""A game between bots, played through the public API while its progress is shown."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing, suppress
from typing import Any

from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

from warlog.map_files import MapFiles
from warlog.terminal import CommandError, console, counted, plain, say
from warlog_client import Client, ProblemError, TurnResolved, judge, play
from warlog_engine import Standing
from warlog_engine.catalog import AnyGameType
from warlog_events.chain import Receipt

_STALEMATE_TURNS = 150
_LONGEST_GAME = 1000
_LINE_EVERY_TURNS = 5


class BotGame:
    def __init__(self, gateway_url: str, notifier_url: str) -> None:
        self._urls = (gateway_url, notifier_url)
        self.standings: Sequence[Standing] = ()
        self.receipts: list[Receipt] = []
        self.keys: list[str] = []
        self.log = b""

    async def play(
        self, game_type: AnyGameType, terms: dict[str, Any], files: MapFiles | None
    ) -> None:
        async with AsyncExitStack() as clients:
            host = await self._guest(clients)
            name = game_type.name
            if files is not None:
                terms = {**terms, "map": (await host.upload_map(name, *files)).map}
            game = (await host.create_game(name, **terms)).game
            players = [await self._guest(clients) for _ in range(terms["seats"])]
            answers = [await player.join(game) for player in players] + [await host.start(game)]
            self.receipts = [answer.receipt for answer in answers if answer.receipt]
            say(f"Game {game}: {len(players)} bots play {name}, each from its own view.")
            bots = [play(player, game) for player in players]
            if game_type.offices:
                say(f"Another bot is the {game_type.offices[0].name}.")
                bots.append(judge(host, game))
            await asyncio.gather(_show(host, players, game, game_type.stalemate_action), *bots)
            if rulings := (await host.docket(game)).rulings:
                say(f"The game had {counted(len(rulings), 'ruling')}.")
            self.standings = (await host.standings(game)).standings
            self.log = await host.export(game)
            self.keys = await host.public_keys()

    async def _guest(self, clients: AsyncExitStack) -> Client:
        guest = await Client.guest(self._urls[0], feed_url=self._urls[1])
        return await clients.enter_async_context(guest)


async def _show(spectator: Client, players: list[Client], game: str, to_end: Any) -> None:
    columns = (SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn())
    figure = TextColumn("{task.fields[figure]}", markup=False)
    progress = Progress(*columns, figure, console=console, disable=not console.is_terminal)
    heading = progress.add_task("set-up", total=None, figure="")
    bars = [progress.add_task(f"seat {n + 1}", start=False, figure="") for n in range(len(players))]
    with progress:
        async with aclosing(spectator.updates(game)) as updates:
            async for update in updates:
                if not isinstance(update, TurnResolved):
                    continue
                if update.turn > _LONGEST_GAME:
                    raise CommandError(f"the bots have not ended the game in {_LONGEST_GAME} turns")
                is_last = update.view.status == "finished"
                if update.turn >= _STALEMATE_TURNS and to_end is not None and not is_last:
                    if update.turn == _STALEMATE_TURNS:
                        say(f"Nobody has won in {_STALEMATE_TURNS} turns, so the bots vote to end.")
                    await asyncio.gather(
                        *(_vote_to_end(player, game, to_end) for player in players)
                    )
                if not (console.is_terminal or is_last or update.turn % _LINE_EVERY_TURNS == 0):
                    continue
                turn, name, scores = await _scores(players, game)
                progress.update(heading, description=f"turn {turn}")
                for bar, score in zip(bars, scores, strict=True):
                    total = max(sum(map(abs, scores)), 1) + (not is_last)
                    progress.update(bar, completed=score, total=total, figure=f"{score} {name}")
                if not console.is_terminal:
                    say(f"  turn {turn:>3}  {name}: {'  '.join(f'{n:>4}' for n in scores)}")


async def _vote_to_end(player: Client, game: str, action: Any) -> None:
    # Refused if the seat is out or has voted, or if the turn has passed.
    with suppress(ProblemError):
        await player.act(game, (await player.view(game)).turn, action)


async def _scores(players: list[Client], game: str) -> tuple[int, str, list[int]]:
    """Each seat's first figure, from that seat: the fog hides it from everyone else."""
    answers = await asyncio.gather(*(player.standings(game) for player in players))
    own = [
        next((row.figures for row in answer.standings if row.seat == seat), {})
        for seat, answer in enumerate(answers, start=1)
    ]
    name = next((name for figures in own for name in figures), "")
    return answers[0].turn, plain(name), [figures.get(name, 0) for figures in own]
