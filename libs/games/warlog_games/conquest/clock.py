"""Time limits, banked time and vacations. Times count from the opening of the turn."""

from msgspec.structs import replace

from warlog_engine import Due, Prompt
from warlog_games.conquest.ending import ending_due
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments
from warlog_games.conquest.limits import LONGEST_CLOCK_SECONDS
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import Player, Vacation


def prompt(game: Game) -> Prompt | None:
    if game.state.ending:
        return None
    # An action cannot end the game, but a turn that awaits nobody resolves at once.
    awaited = [] if ending_due(game) else game.playing()
    seconds = game.settings.auto_boot_seconds
    dues = tuple(Due(player.seat, limit_ms(player, seconds), player.ai) for player in awaited)
    return Prompt(game.state.round, game.stage, dues)


def limit_ms(player: Player, seconds: int | None) -> int | None:
    """When the seat will have used this much time and its bank."""
    if seconds is None or player.ai:
        return None
    limit = seconds * 1_000 + player.bank_ms + player.excused_ms
    vacation = player.vacation
    if vacation and vacation.from_ms < limit:
        return limit + vacation.until_ms - vacation.from_ms
    return limit


def allows_vacations(settings: Settings) -> bool:
    has_clock = bool(settings.auto_boot_seconds or settings.direct_boot_seconds)
    return settings.allow_vacations and has_clock


def is_on_vacation(player: Player, elapsed_ms: int) -> bool:
    return player.vacation is not None and elapsed_ms < player.vacation.until_ms


def begin_vacation(player: Player, vacation: Vacation) -> None:
    if earlier := player.vacation:
        player.excused_ms += min(earlier.until_ms, vacation.from_ms) - earlier.from_ms
    player.vacation = vacation
    player.vacations_taken += 1


def close_turn(game: Game, commitments: Commitments, elapsed_ms: int) -> None:
    for player in game.humans():
        commitment = commitments.get(player.seat)
        committed_ms = commitment.elapsed_ms if commitment else None
        # Nobody waited for a player who came back to find the AI's orders in place.
        if not (commitment and commitment.by_bot):
            _bank(player, elapsed_ms if committed_ms is None else committed_ms, game.settings)
        player.vacation = _rest_of_vacation(player.vacation, committed_ms, elapsed_ms)
        player.excused_ms = 0


def _bank(player: Player, waited_ms: int, settings: Settings) -> None:
    seconds = settings.direct_boot_seconds or settings.auto_boot_seconds
    if not seconds:
        return
    used_ms = waited_ms - player.excused_ms
    if vacation := player.vacation:
        used_ms -= max(0, min(waited_ms, vacation.until_ms) - vacation.from_ms)
    saved_ms = seconds * 1_000 - max(0, used_ms)
    change_ms = saved_ms * settings.bank_percent // 100 if saved_ms > 0 else saved_ms
    player.bank_ms = min(max(0, player.bank_ms + change_ms), LONGEST_CLOCK_SECONDS * 1_000)


def _rest_of_vacation(
    vacation: Vacation | None, committed_ms: int | None, elapsed_ms: int
) -> Vacation | None:
    """One that began after the seat's commitment goes on into the next turn."""
    if vacation is None or vacation.until_ms <= elapsed_ms:
        return None
    if committed_ms is not None and not (
        vacation.after_commit and committed_ms <= vacation.from_ms
    ):
        return None
    return replace(vacation, from_ms=0, until_ms=vacation.until_ms - elapsed_ms, after_commit=False)
