"""A Lua mod's client hooks: its widgets, and what they can do to a game."""

import msgspec
import pytest

from tests.conquest.hooks.samples import INVASION
from tests.conquest.kit import BLUE, EGYPT, PERU, RED
from tests.conquest.lua.kit import Desk, data, lua, on_front
from warlog_engine import RefusalError
from warlog_engine.screens import (
    Choice,
    Choose,
    Click,
    ClickMap,
    Close,
    Commit,
    DraftOrder,
    Edit,
    Open,
    PlayCard,
    Refresh,
    Reply,
    Save,
    Widget,
)
from warlog_games.conquest.orders import CustomOrder, CustomPlay, Deploy, Order

MENU = Open("menu")


def show(*expressions):
    return " ".join(f"UI.CreateLabel(root).SetText(tostring({each}))" for each in expressions)


def on_click(body):
    return f"UI.CreateButton(root).SetText('Go').SetOnClick(function() {body} end)"


def at_menu(body, seat=RED, settings=None, **hooks):
    mod = lua(menu=body, **hooks)
    desk = Desk(mod, on_front(mod, **settings or {}), seat)
    desk.do(MENU)
    return desk


def drafted(screen):
    return msgspec.convert(screen.draft, list[Order])


def test_a_menu_is_served_as_a_tree():
    desk = at_menu("""setMaxSize(300, 200) setScrollable(true, false)
        local row = UI.CreateHorizontalLayoutGroup(root).SetCenter(true).SetFlexibleWidth(1)
        UI.CreateLabel(row).SetText(12).SetColor('#ff0000').SetAlignment(WL.TextAlignmentOptions.TopLeft)
        UI.CreateLabel(row):SetText('<b>plain</b>'):SetColor('red; x')
        UI.Destroy(UI.CreateEmpty(row))""")

    [window] = desk.screen.windows

    labels = (
        Widget("3", "label", text="12", color="#FF0000", alignment="top_left"),
        Widget("4", "label", text="<b>plain</b>"),
    )
    assert window.root.children == (
        Widget("2", "horizontal", labels, center=True, flexible_width=1),
    )
    assert (window.max_size, window.scrolls) == ((300, 200), (True, False))


def test_a_form_saves_what_was_typed_into_it():
    mod = lua(
        configure="""number, text = UI.CreateNumberInputField(root), UI.CreateTextInputField(root)
            number.SetValue(default())""",
        save="""Mod.Settings = {N = number.GetValue(), T = text.GetText()} end
            function default() return 4""",
    )
    desk = Desk(mod)
    desk.do(Open("configure"))
    [number], [text] = desk.widgets("number_input"), desk.widgets("text_input")
    assert number.value == 4

    desk.do(Edit(number.id, 1_000))
    desk.do(Edit(text.id, "é"))

    assert desk.do(Save()).settings == {"N": 1_000, "T": "é", "[cards]": []}


def test_an_alert_rejects_the_save():
    desk = Desk(lua(save="alert('No')"))
    desk.do(Open("configure"))

    screen = desk.do(Save())

    assert (screen.vetoed, screen.alerts, screen.settings) == (True, ("No",), None)


def test_check_boxes_that_set_each_other_come_to_rest():
    desk = at_menu("""a, b = UI.CreateCheckBox(root), UI.CreateCheckBox(root).SetIsChecked(true)
        a.SetOnValueChanged(function() b.SetIsChecked(not a.GetIsChecked()) end)
        b.SetOnValueChanged(function() a.SetIsChecked(not b.GetIsChecked()) end)""")

    desk.do(Edit(desk.widgets("check_box")[0].id, True))

    assert [box.value for box in desk.widgets("check_box")] == [True, False]


def test_one_radio_button_of_a_group_is_chosen():
    desk = at_menu("""local group = UI.CreateRadioButtonGroup(root)
        UI.CreateRadioButton(root).SetIsChecked(true).SetGroup(group)
        UI.CreateRadioButton(root).SetGroup(group)""")

    desk.do(Edit(desk.widgets("radio_button")[1].id, True))

    assert [button.value for button in desk.widgets("radio_button")] == [False, True]


def test_closing_a_dialog_destroys_its_widgets():
    dialog = "game.CreateDialog(function(inner) label = UI.CreateLabel(inner) end)"
    desk = at_menu(f"{dialog} {on_click('UI.Alert(UI.IsDestroyed(label))')}")
    assert desk.press("Go").alerts == ("false",)

    desk.do(Close(desk.screen.windows[1].id))

    assert desk.press("Go").alerts == ("true",)


def test_a_prompt_calls_the_option_that_is_chosen():
    desk = at_menu("""UI.PromptFromList('Who?', {{text = 'Nobody'},
        {player = 102, selected = function() UI.Alert('Blue') end}})""")
    [question] = desk.screen.questions
    assert question.options == (Choice("Nobody"), Choice("Player 2", BLUE))

    screen = desk.do(Choose(question.id, 1))

    assert (screen.alerts, screen.questions) == (("Blue",), ())


@pytest.mark.parametrize(
    ("verdict", "is_kept"), [("nil", True), ("WL.CancelClickIntercept", False)]
)
def test_a_click_on_the_map_goes_to_the_mod_once(verdict, is_kept):
    desk = at_menu(f"""UI.InterceptNextTerritoryClick(function(land)
        game.HighlightTerritories({{land.ID}}) game.CreateLocatorCircle(1, 2)
        return {verdict} end)""")

    screen = desk.do(ClickMap("territory", EGYPT))

    assert (screen.highlighted, screen.locators) == ((EGYPT,), ((1, 2),))
    assert (screen.vetoed, screen.wants_click) == (is_kept, ())


@pytest.mark.parametrize(
    "gesture",
    [
        Click("99"),
        Click("3"),
        Edit("2", True),
        Edit("4", 1.5),
        Edit("4", "1"),
        Edit("5", "too long"),
        Open("purchase"),
        Close("dialog-9"),
        Choose("question-1", 0),
        ClickMap("bonus", 1),
        PlayCard("test/1"),
        DraftOrder({"type": "deploy", "territory": 99, "armies": 1}),
        Save(),
        Reply(1),
    ],
    ids=repr,
)
def test_a_gesture_that_fits_nothing_is_refused_and_changes_nothing(gesture):
    desk = at_menu("""UI.CreateLabel(root) UI.CreateButton(root).SetInteractable(false)
        UI.CreateNumberInputField(root) UI.CreateTextInputField(root).SetCharacterLimit(3)""")
    before = desk.screen

    with pytest.raises(RefusalError):
        desk.do(gesture)

    assert desk.do(Refresh()) == before


def test_a_client_sees_only_its_viewers_fog_and_data():
    land = "game.LatestStanding.Territories[%d]"
    shown = show(
        f"{land % 101}.OwnerPlayerID",
        f"{land % 101}.NumArmies.Fogged",
        f"{land % PERU}.NumArmies.NumArmies",
        "game.LatestStanding.Resources[101]",
        "Mod.PlayerGameData.secret",
        "Mod.PrivateGameData.secret",
    )
    secrets = """Mod.PrivateGameData = {secret = 'server'}
        Mod.PlayerGameData = {[101] = {secret = 'red'}, [102] = {secret = 'blue'}}"""

    desk = at_menu(shown, BLUE, {"commerce": {}}, start_game=secrets)

    assert desk.texts() == ["-1", "true", "9", "nil", "blue", "nil"]


def test_a_spectator_is_nobody_and_cannot_send():
    desk = at_menu(show("game.Us") + on_click("game.SendGameCustomMessage('', {})"), seat=None)

    assert desk.texts() == ["nil"]
    assert desk.press("Go").failure.error == "a spectator cannot send messages"


def test_a_message_reaches_the_server_and_its_reply_the_callback_after_a_refresh():
    desk = at_menu(
        on_click("game.SendGameCustomMessage('Wait', {n = 2}, function(r) UI.Alert(r.n) end)"),
        message="Mod.PublicGameData = payload reply({n = payload.n * 2})",
        refresh="count = (count or 0) + 1 UI.Alert(count .. tostring(Mod.PublicGameData.n))",
    )
    assert desk.press("Go").waiting[0].text == "Wait"

    screen = desk.deliver()

    assert (screen.alerts, screen.waiting, data(desk.game)) == (("22", "4"), (), {"n": 2})
    assert desk.do(Refresh()).alerts == ()


def test_a_drafted_order_joins_the_draft_in_its_phase_and_leaves_the_rest_as_it_was():
    add = """local orders = game.Orders
        table.insert(orders, WL.GameOrderCustom.Create(game.Us.ID, 'Buy', 'x', {5},
            WL.TurnPhase.Deploys + 1))
        game.Orders = orders"""
    desk = at_menu(on_click(add), settings={"commerce": {}})
    other = CustomOrder(payload={"for": "a Python mod"}, mod="other")

    screen = desk.press("Go", draft=[Deploy(PERU, 1), INVASION, other])

    bought = CustomOrder("Buy", "x", 5, "deploys", phase_offset=1)
    assert drafted(screen) == [Deploy(PERU, 1), bought, INVASION, other]


def test_a_click_that_fails_drafts_and_sends_nothing_and_names_its_line():
    desk = at_menu(
        on_click("game.Orders = {} game.SendGameCustomMessage('', {}) print('a')\nboom()")
    )

    screen = desk.press("Go", draft=[INVASION])

    assert (screen.draft, screen.waiting, screen.output) == (None, (), ("a",))
    assert (screen.failure.file, screen.failure.line) == ("Client_PresentMenuUI.lua", 2)


def test_a_client_goes_on_after_it_ran_away():
    desk = at_menu(on_click("if not ran then ran = true while true do end end UI.Alert('Fine')"))

    assert "instructions" in desk.press("Go").failure.error
    assert desk.press("Go").alerts == ("Fine",)


def test_committed_orders_can_be_read_but_not_changed():
    desk = at_menu(on_click("UI.Alert(game.Orders[1].To) game.Orders = {}"))
    desk.game.commit(RED, [INVASION])

    screen = desk.press("Go")

    assert screen.alerts == ("2",)
    assert "has not committed" in screen.failure.error


def test_a_mod_can_veto_a_drafted_order_and_a_commit():
    desk = at_menu(
        "",
        order_created="if order.proxyType == 'GameOrderDeploy' then skip() end",
        commit="if #game.Orders == 0 then skip() end",
    )

    orders = [desk.do(DraftOrder(msgspec.to_builtins(o))) for o in (Deploy(PERU, 1), INVASION)]
    commits = [desk.do(Commit(), draft) for draft in ([], [INVASION])]

    assert [screen.vetoed for screen in orders + commits] == [True, False, True, False]


def test_a_custom_card_is_played_through_the_client_and_takes_effect_on_the_server():
    desk = at_menu(
        "",
        save="Mod.Settings.Card = addCard('Storm', '', 'storm.png', 1, 0, 1, 1)",
        play_card="for n = 1, 2 do UI.Alert(playCard('Storm!', 'at 3', WL.TurnPhase.Attacks)) end",
        order="Mod.PublicGameData = {order.ModData, order.CustomCardID == Mod.Settings.Card}",
    )

    screen = desk.do(PlayCard("test/1"))
    desk.game.when(red=drafted(screen))

    assert screen.alerts == ("true", "false")
    assert drafted(screen) == [CustomPlay("test/1", "Storm!", "at 3", in_phase="moves")]
    assert (list(data(desk.game).values()), desk.game.hand(RED)) == (["at 3", True], {})


def test_the_purchase_window_is_offered_only_with_commerce():
    offers = [
        at_menu("", settings=settings, purchase="", show_settings="").screen.offers
        for settings in ({}, {"commerce": {}})
    ]

    assert offers == [("settings", "menu"), ("settings", "menu", "purchase")]


def test_past_turns_and_standings_come_by_callback():
    history = """game.GetTurn(0, function(turn) local order = turn.Orders[1]
            UI.Alert(order.To .. ' ' .. tostring(order.Result.IsSuccessful)) end)
        game.GetTurn(1, function(turn) UI.Alert(tostring(turn)) end)
        game.GetDistributionStanding(function(standing) UI.Alert(tostring(standing)) end)
        for n = 0, 1 do game.GetStanding(n, function(s)
            UI.Alert(s.Territories[2].OwnerPlayerID) end) end"""
    desk = at_menu(on_click(history))

    desk.game.when(red=[INVASION])

    assert desk.press("Go").alerts == ("2 true", "nil", "nil", "102", "101")


def test_widgets_are_bounded():
    screens = [
        at_menu(f"while true do {parent} UI.CreateEmpty(root) end").screen
        for parent in ("", "root =")
    ]

    assert [screen.failure.error for screen in screens] == [
        "a mod may show 10000 widgets at once",
        "widgets may be nested 60 deep",
    ]


def test_what_a_mod_does_to_its_root_does_not_reach_the_drawing_of_its_window():
    endless = "setmetatable(root, {__index = function() while true do end end})"
    mod = lua(menu=f"UI.CreateLabel(root).SetText('Here') root.id = nil {endless}")
    desk = Desk(mod, on_front(mod), RED)

    desk.do(MENU)

    assert desk.texts() == ["Here"]


def test_a_group_or_a_player_that_does_not_exist_is_shown_as_none():
    prompt = "UI.PromptFromList('?', {{player = 7}})"
    mod = lua(menu=f"UI.CreateRadioButton(root).SetGroup({{id = {{}}}}) {prompt}")
    desk = Desk(mod, on_front(mod), RED)

    [question] = desk.do(MENU).questions

    assert question.options == (Choice("", None),)
    assert [button.group for button in desk.widgets("radio_button")] == [None]


def test_asking_for_past_turns_without_end_uses_up_the_budget():
    endless = "while true do asked = (asked or 0) + 1 game.GetTurn(9, type) end"
    mod = lua(menu=endless, show_settings="print(asked)")
    desk = Desk(mod, on_front(mod), RED)

    desk.do(MENU)

    assert int(desk.do(Open("settings")).output[0]) <= 40_000


def test_a_refused_first_gesture_leaves_nothing_of_its_scene():
    mod = lua(menu="UI.CreateLabel(root).SetText(#game.Orders)")
    committed, undecided = on_front(mod), on_front(mod)
    committed.commit(RED, [INVASION])
    desk = Desk(mod, committed, RED)
    with pytest.raises(RefusalError):
        desk.do(Commit())

    desk.game = undecided
    desk.do(MENU)

    assert desk.texts() == ["0"]
