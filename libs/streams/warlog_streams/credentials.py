"""What a process shows to NATS, and what it expects to be shown."""

import logging
import ssl

from warlog_streams.errors import StartError
from warlog_streams.settings import ServiceSettings

# Python 3.11 warns of nothing whenever a connection that was upgraded to TLS ends.
logging.getLogger("asyncio").addFilter(lambda record: "eof_received()" not in str(record.msg))


def inbox_prefix(name: str) -> str:
    """A service's user may listen only under its own, and so hears no other's answers."""
    return f"_INBOX.{name.partition('-')[0]}"


def password_of(settings: ServiceSettings) -> str | None:
    return settings.nats_password.get_secret_value() if settings.nats_password else None


def tls_context(settings: ServiceSettings) -> ssl.SSLContext | None:
    """With None, a `tls://` address or the server asks for TLS, and the system's CAs are used."""
    if not (settings.nats_ca_file or settings.nats_cert_file):
        return None
    try:
        context = ssl.create_default_context(cafile=settings.nats_ca_file)
    except OSError as error:
        raise _unreadable("WARLOG_NATS_CA_FILE", "a certificate", error) from None
    if settings.nats_cert_file:
        try:
            # Without a password, OpenSSL would ask the terminal for that of an encrypted key.
            context.load_cert_chain(settings.nats_cert_file, settings.nats_key_file, password="")
        except OSError as error:
            variables = "WARLOG_NATS_CERT_FILE and WARLOG_NATS_KEY_FILE"
            raise _unreadable(variables, "a certificate and its unencrypted key", error) from None
    return context


def _unreadable(variables: str, expected: str, error: OSError) -> StartError:
    cause = f"expected {expected}, in PEM" if isinstance(error, ssl.SSLError) else error.strerror
    return StartError(f"{variables}: {cause}")
