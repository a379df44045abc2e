from playwright.sync_api import expect

from tests.console.lua_mods import as_upload
from tests.console.strait import game_on_strait


def play_a_round(game, red, blue):
    attack = {"type": "move", "source": 1, "target": 2, "armies": 20}
    for seat, player, moves in ((1, red, [attack]), (2, blue, [])):
        deploy = {"type": "deploy", "territory": seat, "armies": 5}
        player.call("PUT", f"{game}/turns/1/orders", orders=[deploy, *moves])


def test_a_finished_game_is_replayed_step_by_step_under_any_fog(visit):
    red, blue, auditor = visit("Red"), visit("Blue"), visit("Auditor")
    game = game_on_strait(red, red, blue, settings={"fog": "complete", "first_move_order": [1, 2]})
    play_a_round(game, red, blue)
    auditor.open(f"{game}/replay")
    east, west = auditor.region("East"), auditor.region("West")

    expect(auditor.headline).to_contain_text("✓ Verified")
    expect(east).to_have_accessible_name("East: Blue, 2 armies")
    auditor.field("Seen by").select_option("Red")
    expect(east).to_have_accessible_name("East: hidden by fog")
    auditor.field("Seen by").select_option("No fog")
    auditor.field("Turn").press("End")
    expect(east).to_have_accessible_name("East: Red, 15 armies")
    auditor.press("Red deploys 5 to West")
    expect(west).to_have_accessible_name("West: Red, 25 armies, selected")
    auditor.press("Next step")
    expect(east).to_have_accessible_name("East: Blue, 7 armies, selected")
    auditor.press("Next step")
    expect(east).to_have_accessible_name("East: Red, 15 armies, selected")
    expect(west).to_have_accessible_name("West: Red, 5 armies")

    chart = auditor.tab("Standings").get_by_role("img", name="by turn")
    expect(chart.locator("polyline")).to_have_count(2)
    expect(auditor.tab("Proof")).to_contain_text("The host chose the seed")


def test_a_log_file_is_replayed_and_a_changed_one_is_refused_by_line(visit):
    red, blue = visit("Red"), visit("Blue")
    game = game_on_strait(red, red, blue)
    play_a_round(game, red, blue)
    log = red.http.get(f"{game}/export").content
    lines = log.splitlines()
    changed = next(at for at, line in enumerate(lines, 1) if b'"target":2,"armies":20' in line)
    forged = log.replace(b'"target":2,"armies":20', b'"target":2,"armies":21', 1)
    red.open("/logs")

    red.field("Log file").set_input_files(as_upload("forged.jsonl", forged))
    expect(red.page.get_by_role("alert")).to_contain_text(f"does not verify. Line {changed}: ")
    red.field("Log file").set_input_files(as_upload("game.jsonl", log))
    expect(red.headline).to_contain_text("✓ Verified")
    red.press("Play")
    expect(red.region("East")).to_have_accessible_name("East: Red, 15 armies")


def test_a_running_game_is_replayed_under_the_users_own_fog(visit):
    red, blue = visit("Red"), visit("Blue")
    game = game_on_strait(red, red, blue, settings={"fog": "complete"})

    blue.open(f"{game}/replay")

    expect(blue.region("East")).to_have_accessible_name("East: Blue, 2 armies")
    expect(blue.region("West")).to_have_accessible_name("West: hidden by fog")
    expect(blue.headline).to_contain_text("Not verified")
