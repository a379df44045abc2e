import re

from playwright.sync_api import expect

from tests.console.lua_mods import BANNER, as_upload, zipped
from tests.console.strait import game_on_strait, strait
from tests.console.visitors import PHONE


def test_a_guest_sets_up_a_lua_mod_uses_its_menu_and_beats_a_bot(visit):
    guest = visit()
    page = guest.page
    guest.open("/")
    guest.field("Your name").fill("Red")
    guest.press("Play as a guest")
    page.get_by_role("link", name="Conquest Deploy").click()
    guest.field("Seats").fill("2")
    guest.field("Preset").select_option("Defaults")
    guest.field("Or a map file").set_input_files(as_upload("strait.json", strait()))
    expect(guest.field("Map")).to_contain_text("strait.json")
    page.locator("summary", has_text="Settings").click()
    guest.field("Starts per seat").fill("1")
    guest.field("Offense kill percent").fill("100")
    guest.field("Defense kill percent").fill("0")
    guest.field("First move order").select_option("A list")
    moving = page.get_by_role("group", name="First move order")
    moving.get_by_role("spinbutton").fill("1")
    moving.get_by_role("button", name="Add").click()
    moving.get_by_role("spinbutton").last.fill("2")
    page.locator("summary", has_text="Mods").click()
    guest.field("Lua mod as a zip").set_input_files(as_upload("Banner.zip", zipped(BANNER)))
    guest.field("Bearers").fill("0")
    guest.press("Create the game")
    expect(page.get_by_role("alert")).to_contain_text("A banner needs a bearer.")
    guest.field("Bearers").fill("3")
    guest.press("Create the game")

    guest.tab("Mods")
    guest.press("Menu")
    menu = page.get_by_role("group", name="Banner: Menu")
    guest.field("Motto").fill("Onward")
    guest.press("Raise")
    expect(menu).to_contain_text("3 raise Onward")
    guest.press("Plant")
    expect(page.get_by_role("group", name="choose a territory")).to_be_visible()
    guest.pick("East")
    expect(menu).to_contain_text("Planted in East")
    guest.press("Close Banner: Menu")
    expect(menu).to_be_hidden()

    guest.tab("Orders")
    page.get_by_role("button", name=": Red, 5 armies").click(modifiers=["Shift"])
    page.get_by_role("button", name=": Red, 5 armies").click()
    page.get_by_role("button", name=": Bot 2, 5 armies").click()
    guest.field("Armies").fill("9")
    expect(page.get_by_role("dialog")).to_contain_text("100% to capture")
    guest.confirm("Attack")
    guest.press("Commit orders")
    expect(guest.headline).to_contain_text("Round 2")
    expect(guest.tab("News")).to_contain_text(re.compile("Red fails to take .* killing 9"))

    guest.tab("Orders")
    page.get_by_role("button", name=": Red, ").click(modifiers=["Shift"])
    page.get_by_role("button", name=": Red, ").click()
    page.get_by_role("button", name=": Bot 2, ").click()
    guest.confirm("Attack")
    guest.press("Commit orders")
    expect(guest.headline).to_contain_text("Won: ● Red (you)")


def test_the_form_as_it_comes_starts_a_game_in_which_the_bots_fight(visit):
    red = visit("Red")
    red.open("/")
    red.page.get_by_role("link", name="Conquest Deploy").click()

    red.press("Create the game")

    expect(red.headline).to_contain_text("Your turn")
    expect(red.tab("Players").get_by_text("✓ committed")).to_have_count(3)


def test_cards_are_played_by_keyboard_and_an_illegal_list_is_explained(visit):
    red = visit("Red")
    cards = {"reinforcement": {"initial_pieces": 4}, "bomb": {"initial_pieces": 8}}
    game = game_on_strait(red, red, visit("Blue"), settings={"cards": cards})
    red.open(game)

    red.press("Play Bomb")
    red.confirm("Play card")
    red.press("Play Reinforcement +5", "Commit orders")
    expect(red.page.get_by_role("alert")).to_contain_text("10")
    red.region("East").focus()
    for key in ("ArrowLeft", "Shift+Enter", "Enter", "ArrowRight", "Enter"):
        red.page.keyboard.press(key)
    expect(red.field("Armies")).to_be_focused()
    red.page.keyboard.type("7\n")
    expect(red.page.get_by_text("West → East: 7 armies")).to_be_visible()
    red.page.reload()
    red.press("Commit orders")

    expect(red.page.get_by_text("4 orders committed")).to_be_visible()
    assert red.get(f"{game}/view")["orders"] == [
        {"type": "reinforcement", "armies": 5},
        {"type": "deploy", "territory": 1, "armies": 10},
        {"type": "bomb", "territory": 2},
        {"type": "move", "source": 1, "target": 2, "armies": 7},
    ]
    red.press("Remove: Bomb on East")
    expect(red.page.get_by_text("Your changes since then are not committed")).to_be_visible()


def test_a_newcomer_on_a_phone_follows_a_link_and_plays_against_the_clock(visit):
    host, guest = visit("Host"), visit(**PHONE)
    host.open("/new/conquest")
    host.field("Seats").fill("2")
    host.field("Opponents").select_option("People: open a lobby")
    host.page.locator("summary", has_text="Settings").click()
    host.field("Auto boot seconds").fill("7200")
    host.page.locator("summary", has_text="Mods").click()
    host.field("Mod").select_option("safe-start")
    host.press("Add mod")
    host.field("Turns").fill("3")
    host.press("Create the game", "Invite players")
    guest.page.goto(host.field("Invitation link").input_value())
    host.press("Close")
    guest.field("Your name").fill("Guest")
    guest.press("Take a seat")
    expect(host.button("Free seat 2")).to_be_visible()
    host.press("Start the game")

    expect(guest.page.get_by_role("timer")).to_contain_text(re.compile(r"\d h \d+ min left"))
    drawing = guest.page.locator(".stage > svg")
    whole = drawing.get_attribute("viewBox")
    guest.button("Zoom in").tap()
    assert float(drawing.get_attribute("viewBox").split()[2]) < float(whole.split()[2])
    guest.page.get_by_role("button", name=": Guest, ").first.press("Enter")
    guest.page.get_by_role("button", name="Rest to").tap()
    guest.button("Commit orders").tap()

    expect(host.tab("Players")).to_contain_text("✓ committed")
    expect(host.tab("Mods")).to_contain_text("turns 3")
    assert guest.page.evaluate("document.documentElement.scrollWidth") == 390


def test_markup_in_names_chat_maps_and_mods_stays_text(visit):
    def markup(place):
        return f"<img src=x onerror=alert(1)><b>{place}</b>"

    red, blue = visit(markup("name")), visit("Blue")
    package = red.http.post("/game-types/conquest/mods", content=zipped(BANNER)).json()["package"]
    mods = [{"name": "<b>mod", "package": package}]
    names = (markup("west"), markup("east"))
    game = game_on_strait(red, red, blue, names=names, mods=mods, title=markup("title"))
    red.post(f"{game}/chat", text=markup("chat"))
    page = blue.page
    blue.open(game)

    expect(page.get_by_role("heading", level=1)).to_have_text(markup("title"))
    blue.region(markup("west")).focus()
    expect(page.locator(".caption")).to_contain_text(f"{markup('west')}: {markup('name')}")
    expect(blue.tab("Players")).to_contain_text(markup("name"))
    chat = blue.tab("Chat")
    blue.field("Message").fill(markup("reply"))
    blue.press("Send")
    expect(chat.locator("p:visible")).to_have_text([markup("chat"), markup("reply")])
    blue.press(f"Mute {markup('name')}")
    expect(chat.locator("p:visible")).to_have_text([markup("reply")])
    expect(blue.tab("Mods")).to_contain_text(BANNER["ModDescription.txt"])
    blue.press("Menu")
    blue.field("Motto").fill(markup("motto"))
    blue.press("Raise")
    expect(page.locator(".toasts")).to_contain_text(markup("motto"))
    expect(page.get_by_role("group", name="<b>mod: Menu")).to_contain_text(markup("motto"))
    assert page.locator("main img, .toasts img, b").count() == 0

    blue.open("/")
    expect(page.get_by_role("link", name=markup("title")).first).to_contain_text(markup("name"))
    assert page.locator("main img, b").count() == 0
