"""The command line's commands, arguments and flags, as data."""

from importlib.metadata import entry_points

import typer


def described(parameter):
    default = parameter.default
    return {
        "switch": getattr(parameter, "is_flag", False),
        "required": parameter.required,
        "many": parameter.multiple or parameter.nargs == -1,
        "default": None if default is None else str(default),
    }


def commands():
    """By command: each argument by its place, each flag, and whether unknown flags pass through."""
    (script,) = entry_points(group="console_scripts", name="tablebook")
    found = {}
    for name, command in typer.main.get_command(script.load()).commands.items():
        placed = [p for p in command.params if p.param_type_name == "argument"]
        flags = [p for p in command.params if p.param_type_name == "option"]
        found |= {f"{name} argument {n}": described(p) for n, p in enumerate(placed, 1)}
        found |= {f"{name} {flag}": described(p) for p in flags for flag in p.opts}
        if command.context_settings.get("ignore_unknown_options"):
            found[f"{name} passes other flags on"] = {"required": False}
    return found
