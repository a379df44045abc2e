from tests.clients.node import node, output_of


def test_the_typescript_client_sends_commands_over_the_socket(site):
    addresses = {"GATEWAY_URL": site.url(), "NOTIFIER_URL": site.url("notifier")}

    with node("--experimental-websocket", "tests/commands.test.js", **addresses) as tests:
        assert "pass 2" in output_of(tests)
