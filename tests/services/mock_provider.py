"""An OpenID Connect provider on loopback, whose keys a test can rotate."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

AUDIENCE = "our-game-site"

_NEW_KEY = {
    "RS256": lambda: rsa.generate_private_key(65537, 2048),
    "ES256": lambda: ec.generate_private_key(ec.SECP256R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate,
}


class MockProvider:
    def __init__(self):
        self.issuer = ""
        self.discovery = {}
        self.published = {}
        self.is_down = False
        self.key_fetches = 0
        self._private = {}

    def add_key(self, name, algorithm="ES256", publish=True):
        key = _NEW_KEY[algorithm]()
        self._private[name] = (key, algorithm)
        if publish:
            public = jwt.get_algorithm_by_name(algorithm).to_jwk(key.public_key(), as_dict=True)
            self.published[name] = {**public, "kid": name}

    def token(self, key="first", named=None, **claims):
        """A claim that is None is left out."""
        usual = {"iss": self.issuer, "aud": AUDIENCE, "sub": "red", "exp": time.time() + 3600}
        given = {name: value for name, value in (usual | claims).items() if value is not None}
        return jwt.encode(given, *self._private[key], headers={"kid": named or key})

    def document(self, path):
        if path == "/realm/.well-known/openid-configuration":
            return {"issuer": self.issuer, "jwks_uri": f"{self.issuer}/keys", **self.discovery}
        assert path == "/realm/keys"
        self.key_fetches += 1
        return {"keys": list(self.published.values())}


@contextmanager
def running_provider():
    provider = MockProvider()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(500 if provider.is_down else 200)
            self.end_headers()
            self.wfile.write(json.dumps(provider.document(self.path)).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        provider.issuer = f"http://127.0.0.1:{server.server_port}/realm"
        provider.add_key("first")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield provider
        finally:
            server.shutdown()
