"""Which web pages may call the gateway and the notifier from a browser."""

from litestar.config.cors import CORSConfig

from warlog_streams.settings import WebSettings

_LOOPBACK_ORIGINS = r"https?://(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?"


def cors_config(settings: WebSettings) -> CORSConfig:
    """No cookies are used, so credentials stay off. In local mode, only local pages get in free."""
    return CORSConfig(
        allow_origins=list(settings.cors_origins),
        allow_origin_regex=_LOOPBACK_ORIGINS if settings.local_mode else None,
        allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=[
            *("Authorization", "Content-Type", "Cache-Control"),
            *("Idempotency-Key", "If-None-Match", "Last-Event-ID"),
        ],
        expose_headers=["Content-Disposition", "ETag", "Location", "Retry-After"],
    )
