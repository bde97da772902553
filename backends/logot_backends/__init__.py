"""Every effect: models over HTTP, their cache and recordings, solver processes, and files."""

from logot_backends._config import ConfigError
from logot_backends._connect import connect
from logot_backends._kinds import builtin_kinds, load_kind, save_kind

__all__ = ["ConfigError", "builtin_kinds", "connect", "load_kind", "save_kind"]
