"""Who may watch a game, who may sit down at it, and where."""

from warlog_engine.game import Game
from warlog_engine.lobby import Link
from warlog_events.record import Seat
from warlog_events.refusal import RefusalError


def members(game: Game) -> set[str]:
    """Every account that has a part in the game, or has been asked to take one."""
    court = game.court
    asked = (*game.lobby.invited, *court.offers.values())
    return {game.created.host, *game.accounts.values(), *court.judges, *asked}


def check_may_watch(game: Game, account: str | None) -> None:
    if game.terms.private and account not in members(game):
        raise RefusalError("game_is_private", "This game is only for those who were invited.")


def check_welcome(game: Game, account: str, link: str | None) -> None:
    if account in game.lobby.kicked:
        detail = "The host removed you from this game. You need a new invitation."
        raise RefusalError("kicked", detail)
    if link is not None:
        if link not in game.lobby.links:
            raise dead_link()
    elif game.terms.private and account not in members(game):
        raise RefusalError("not_invited", "This game is private. You need an invitation.")


def live_link(game: Game, link: str, at_ms: int) -> Link:
    if (found := game.lobby.links.get(link)) is None or found.expires_ms <= at_ms:
        raise dead_link()
    return found


def dead_link() -> RefusalError:
    detail = "This invitation link is unknown, revoked, used up or expired."
    return RefusalError("unknown_link", detail)


def free_seats(game: Game, account: str | None = None) -> list[Seat]:
    """Those that are neither taken nor kept for another. The account's own comes first."""
    invited = game.lobby.invited
    kept = {seat for who, seat in invited.items() if who != account}
    seats = game.position.seats if game.position else range(1, game.terms.seats + 1)
    free = [seat for seat in seats if seat not in game.accounts and seat not in kept]
    return sorted(free, key=lambda seat: seat != invited.get(account or ""))


def free_seat(game: Game, account: str | None, wanted: Seat | None, team: str | None) -> Seat:
    terms, free = game.terms, free_seats(game, account)
    if team is not None and team not in terms.teams.values():
        names = ", ".join(dict.fromkeys(terms.teams.values()))
        detail = f"The teams are: {names}." if names else "This game has no teams to choose from."
        raise RefusalError("no_such_team", detail)
    if not free:
        raise RefusalError("game_full", "Every seat is taken.")
    if wanted is None:
        fitting = [seat for seat in free if team in (None, terms.teams.get(seat))]
        if not fitting:
            raise RefusalError("team_full", f"Every seat of team {team} is taken.")
        return fitting[0]
    if not 1 <= wanted <= terms.seats:
        raise RefusalError("no_such_seat", f"The seats are 1 to {terms.seats}.")
    if team not in (None, terms.teams.get(wanted)):
        raise RefusalError("no_such_seat", f"Seat {wanted} is not in team {team}.")
    if game.position and wanted not in game.position.seats:
        raise RefusalError("no_such_seat", f"Seat {wanted} was empty in the game that is forked.")
    if wanted not in free:
        how = "taken" if wanted in game.accounts else "kept for somebody who was invited"
        raise RefusalError("seat_taken", f"Seat {wanted} is {how}.")
    return wanted
