import re

from playwright.sync_api import expect


def test_a_nation_declares_war_and_the_judge_rules_on_it(visit):
    judge, player = visit("Judge"), visit("Player")
    settings = {"approve_declarations": True}
    game = judge.host("nations", player, preset="no-clock", settings=settings, bots=[])
    judge.open(game)
    player.open(game)

    player.pick("Korvgrad")
    player.press("Muster here…")
    player.field("Unit type").select_option("infantry")
    player.field("Units").fill("7")
    player.confirm("Muster")
    player.press("Commit orders")
    expect(player.region("Korvgrad")).to_have_accessible_name(re.compile("7 units"))
    player.pick("Karst")
    player.confirm("March")
    player.press("War and peace…")
    player.field("Target").select_option("Elmarch")
    player.field("Aim").select_option("Puppet")
    player.confirm("Add order")
    player.press("Commit orders")
    expect(player.region("Karst")).to_have_accessible_name("Karst: Korvath, 7 units")

    judge.press("Rule…")
    judge.field("Decision").select_option("Approve")
    judge.field("Reason").fill("A <b>fair</b> cause")
    judge.confirm("Confirm")
    judge.press("Adjust…")
    judge.field("Kind").select_option("Adjust")
    judge.field("Nation").select_option("Korvath")
    judge.field("Eco").fill("7")
    judge.field("Reason").fill("War bonds")
    judge.confirm("Confirm")

    expect(player.tab("Docket")).to_contain_text("Judge: A <b>fair</b> cause")
    assert [ruling["decision"] for ruling in judge.get(f"{game}/docket")["rulings"]] == [
        {"type": "approve"},
        {"type": "adjust", "nation": "Korvath", "eco": 7},
    ]


def test_a_campaign_player_enlists_musters_and_orders_by_map_and_by_note(visit):
    player = visit("Player")
    game = player.host("campaign", player, preset="unjudged")
    player.open(game)

    player.press("Enlist…")
    player.field("Clan").select_option(label="Tide League (Lantern)")
    player.confirm("Enlist")
    player.press("Commit orders", "Muster for Tide League…")
    player.confirm("Muster")
    player.press("Commit orders")
    expect(player.headline).to_contain_text("Round 1 · reports")
    home = player.get(f"{game}/view")["state"]["units"][0]["area"]
    actions = [each["action"] for each in player.get(f"{game}/options")["units"][0]["actions"]]
    near = next(action["area"] for action in actions if action["type"] == "scout")
    player.pick(home)
    player.pick(near)
    player.field("Order").select_option(f"1a: Scout {near} (1 point)")
    player.confirm("Add order")
    player.press("Write a note…")
    player.field("Note").fill("WAR\n1b: prepare ambush")
    player.confirm("Read the note")
    player.press("Commit orders")

    # The bot's petition goes by default, since this host plays and cannot judge it.
    expect(player.headline).to_contain_text(re.compile("Round 1 · battles|Round 2"))
    player.open(f"{game}/replay")
    player.field("Turn").fill("3")
    events = player.tab("Events")
    expect(events).to_contain_text(f"1a: Scout {near}: done")
    expect(events).to_contain_text("1b: Prepare ambush")


def test_the_keyboard_plans_a_tanks_turn(visit):
    driver, other = visit("Driver"), visit("Other")
    game = driver.host("arena", driver, other)
    heading = driver.get(f"{game}/view")["state"]["me"]["heading"]
    driver.open(game)

    expect(driver.button("Commit orders")).to_be_visible()
    for key in ("ArrowLeft", "Space", "ArrowUp"):
        driver.page.keyboard.press(key)
    driver.press("Commit orders")
    other.call("PUT", f"{game}/turns/1/orders", orders=[])

    expect(driver.tab("News")).to_contain_text("Tick 10: Driver fires")
    turned = driver.get(f"{game}/view")["state"]["me"]["heading"] - heading
    assert round(turned % 360, 1) == 22.5

    driver.tab("Orders")
    driver.press("Surrender")
    driver.confirm("Confirm")
    expect(driver.headline).to_contain_text("Won: ★ Other")


def test_the_keyboard_drives_a_tank_live(visit):
    driver = visit("Driver")
    game = driver.host("arena", driver, visit("Other"), preset="live", settings={"ricochet": False})
    driver.open(game)
    gauges = driver.page.locator(".caption")

    expect(gauges).to_contain_text("3 of 3 shots ready")
    expect(gauges).not_to_contain_text("0 s ·")
    heading = gauges.inner_text().split("·")[2]
    driver.page.keyboard.down("ArrowLeft")
    expect(gauges).not_to_contain_text(heading)
    driver.page.keyboard.up("ArrowLeft")
    driver.page.keyboard.press("Space")
    expect(gauges).not_to_contain_text("3 of 3 shots ready")
