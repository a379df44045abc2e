"""Each order in the words of a note. Reading a phrase gives the order back."""

from msgspec.structs import asdict

from warlog_games.campaign import orders as do
from warlog_games.campaign.orders import Order

_FORMS: dict[type, str] = {
    do.Fortify: "{unit}: fortify",
    do.Besiege: "{unit}: {mode}",
    do.Sally: "{unit}: sally",
    do.BuildEngine: "{unit}: build engine",
    do.PrepareAmbush: "{unit}: prepare ambush",
    do.Scout: "{unit}: scout {area}",
    do.Repair: "{unit}: repair",
    do.Rest: "{unit}: rest",
    do.Retrain: "{unit}: retrain",
    do.RootOut: "{unit}: root out",
    do.Cancel: "{unit}: cancel",
    do.TakeBack: "{unit}: take back",
    do.LeaveBehind: "{unit}: leave behind",
    do.Learn: "{unit}: learn {name}",
    do.Starve: "{unit}: starve first",
    do.Sail: "{fleet}: sail to {to}",
    do.AttackPort: "{fleet}: attack {port}",
    do.BlockadePort: "{fleet}: blockade {port}",
    do.Reaffirm: "reaffirm",
    do.SetMargin: "margin {use}",
    do.AssignFleet: "assign {fleet} to seat {seat}",
    do.NameElite: "elite seat {seat}",
    do.Plead: "plead {area}: {text}",
}


def phrase(order: Order) -> str:  # noqa: C901
    match order:
        case do.Move():
            return f"{order.unit}: {'invade' if order.invade else 'move to'} {order.to}"
        case do.Board():
            return f"{order.unit}: board{_more(' ', order.fleet)}"
        case do.Cast():
            return f"{order.unit}: cast {order.spell}{_aim(order)}"
        case do.UseSkill():
            return f"{order.unit}: use {order.skill}{_aim(order)}"
        case do.Embed():
            return f"{', '.join(order.units)}: embed with {order.escort}"
        case do.Enlist():
            return f"enlist in {order.clan}{_more(' as ', order.name)}"
        case do.Muster():
            return f"muster {', '.join(order.units)} at {order.home}"
        case do.SignUp():
            charmed = f" with {order.charmed} charmed" if order.charmed else ""
            return f"fight at {order.battle} for {order.side}{charmed}"
        case do.GrantRights():
            return f"{'grant rights to' if order.granted else 'revoke rights from'} {order.clan}"
        case do.Ally():
            return f"ally with {order.side}" if order.side else "stay neutral"
    return _FORMS[type(order)].format(**asdict(order))


def _more(lead: str, value: str | None) -> str:
    return lead + value if value else ""


def _aim(order: do.Cast | do.UseSkill) -> str:
    return _more(" on ", order.target or order.area)
