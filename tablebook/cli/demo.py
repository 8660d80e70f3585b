"""Serve the demo with Voila, which gives each visitor a kernel of their own."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .lab import OWN_PYTHON, shipped_notebooks

NOTEBOOK = "demo.ipynb"
# Voila's page waits for icons from a CDN, which a classroom may not reach. The demo uses none.
_POLICY = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'"


def _issue_xsrf_cookie(request: Any, **_page: object) -> None:
    """Voila sets none, and then refuses its own page's request to end the kernel on leaving."""
    request.xsrf_token  # noqa: B018 - Tornado sets the cookie when this is read


_SETTINGS = {
    "Voila": {
        "ip": "127.0.0.1",
        "tornado_settings": {"headers": {"Content-Security-Policy": _POLICY}},
    },
    "VoilaConfiguration": {
        "file_allowlist": [],
        "file_denylist": [".*"],
        "kernel_spec_manager_class": OWN_PYTHON,
        "prelaunch_hook": _issue_xsrf_cookie,
    },
    # A phone seldom says that it has left, so a kernel with no page ends after half an hour.
    "MappingKernelManager": {"cull_idle_timeout": 1800, "cull_interval": 60},
}


def serve(flags: list[str]) -> None:
    """Run Voila until it is stopped, on a folder that holds nothing but the demo."""
    from traitlets.config import Config
    from voila.app import Voila

    with TemporaryDirectory(prefix="tablebook-demo-") as folder:
        notebook = shutil.copy(shipped_notebooks() / NOTEBOOK, Path(folder))
        Voila.launch_instance([str(notebook), *flags], config=Config(_SETTINGS))
