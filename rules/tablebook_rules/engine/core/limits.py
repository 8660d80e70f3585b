"""How large a file may be, unless its owner says otherwise."""

LIMIT_MB = 64
