"""Serve the demo with Voila, which gives each visitor a kernel of their own."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tablebook.workshop.folders.loading import named_game
from tablebook.workshop.folders.starter import demo_notebook
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.packs import PACKS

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

    game = flags[0] if flags and not flags[0].startswith("-") else None
    with TemporaryDirectory(prefix="tablebook-demo-") as folder:
        notebook = Path(folder) / NOTEBOOK
        if game is None:
            shutil.copy(shipped_notebooks() / NOTEBOOK, notebook)
        else:
            # The kernels work in another folder. A mistake shows now, and not to a visitor.
            flags, whole = flags[1:], game if game in PACKS else str(as_path(game).absolute())
            title = named_game(game).kit().words.title
            notebook.write_text(demo_notebook(whole, title), encoding="utf-8")
        Voila.launch_instance([str(notebook), *flags], config=Config(_SETTINGS))
