"""A checksum of this package's code, by which two processes know that they run the same."""

import zlib
from pathlib import Path


def on_disk() -> int:
    # An editor's lock file, such as .#turn.py, is no module.
    files = Path(__file__).parent.rglob("[!.]*.py")
    return sum(zlib.crc32(b"\n".join(file.read_bytes().splitlines())) for file in files)


AT_IMPORT = on_disk()
