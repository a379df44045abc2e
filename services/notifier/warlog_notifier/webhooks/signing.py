"""The headers of the Standard Webhooks specification."""

import base64
import hmac

from warlog_streams.webhooks import SECRET_PREFIX


def signed_headers(secret: str, message_id: str, at_s: int, body: bytes) -> dict[str, str]:
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{at_s}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(at_s),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
