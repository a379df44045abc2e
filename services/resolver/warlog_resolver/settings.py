from warlog_streams.monitor_settings import MonitorSettings
from warlog_streams.settings import Secret


class ResolverSettings(MonitorSettings):
    signing_secret: Secret
    """The Ed25519 key that signs the chain derives from this."""
    sealing_secret: Secret
    """Encrypts the games' seeds. Without it, no running game can go on."""
