from warlog_streams.monitor_settings import MonitorSettings
from warlog_streams.settings import CommaSeparated, Secret


class ResolverSettings(MonitorSettings):
    signing_secret: Secret
    """The Ed25519 key that signs the chain derives from this."""
    sealing_secret: Secret
    """Encrypts the games' seeds. Without it, no running game can go on."""
    old_signing_secrets: CommaSeparated[Secret] = ()
    """Their keys hand over to the present one, so that trust in them goes on."""
    old_sealing_secrets: CommaSeparated[Secret] = ()
    """For the seeds that are not yet sealed with the present one."""
