from pydantic import Field

from warlog_mods.worker import DEFAULT_LIMIT_S, DEFAULT_MEMORY_MIB
from warlog_streams.monitor_settings import MonitorSettings


class ModsSettings(MonitorSettings):
    mod_workers: int = Field(default=8, ge=2, le=256)
    """Processes for games' steps, and as many again for forms and menus. Started when needed."""
    mod_time_limit_s: float = Field(default=DEFAULT_LIMIT_S, gt=0, le=3600)
    """By the wall clock, for one mod in one step or one event of a session."""
    mod_worker_memory_mib: int = Field(default=DEFAULT_MEMORY_MIB, ge=512)
    """The address space of one worker."""
