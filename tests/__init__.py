"""Keep bytecode even where Python is told not to, as in many containers.

The tests start hundreds of kernels, servers and commands, and each would compile all it imports.
"""

import os
import sys
from pathlib import Path

if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    cache = Path(__file__).resolve().parents[1] / ".python_cache"
    os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix = str(cache)
    sys.dont_write_bytecode = False
