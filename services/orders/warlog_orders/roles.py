"""The roles that each route asks for. A game then checks the caller's seat or office itself."""

from warlog_engine.told_access import Role

_ROUTES_BY_ROLES: dict[tuple[Role, ...], tuple[str, ...]] = {
    ("spectator",): ("get_odds", "check_orders", "mute", "unmute"),
    ("player",): (
        *("join_game", "accept_link", "decline_invitation", "leave_game", "change_seat"),
        *("save_draft", "delete_draft"),
    ),
    ("player", "judge"): (
        *("commit_orders", "commit_note", "withdraw_orders", "take_action", "offer_seat"),
    ),
    ("player", "host"): ("open_mod_session", "send_mod_event"),
    ("host",): (
        *("create_game", "start_game", "cancel_game", "appoint_judge", "kick_player"),
        *("invite", "withdraw_invitation", "issue_link", "revoke_link", "add_bot", "remove_bot"),
        *("upload_map", "upload_mod", "publish"),
    ),
    ("host", "auditor"): ("fork_game",),
    ("host", "operator"): ("unpublish",),
    ("host", "judge"): ("resume_game",),
    ("judge",): ("make_ruling", "cast_vote", "pause_game", "change_settings", "preview_import"),
}
ROLES_BY_ROUTE = {name: roles for roles, names in _ROUTES_BY_ROLES.items() for name in names}

_TAKING_PART: tuple[Role, ...] = ("player", "host", "judge", "operator")


def roles_for(route: str, method: str, path: str) -> tuple[Role, ...]:
    """Any one of them will do. Unless the table says so, a mere spectator changes no game."""
    changes_a_game = method not in ("GET", "OPTIONS") and path.startswith("/v1/games")
    return ROLES_BY_ROUTE.get(route) or (_TAKING_PART if changes_a_game else ("spectator",))
