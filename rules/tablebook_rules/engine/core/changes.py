"""Changes of state: the difference between two views, and applying one to a view.

A change is [path, value] to set, [path] to remove, or [path, start, count, items] to replace
`count` items of a list. Applying one copies only along its path, so views share the rest.
"""

from typing import Any

Change = list[Any]


def differences(old: Any, new: Any, path: list[str], found: list[Change]) -> None:
    """Add to `found` what turns `old` into `new`, which are known to differ."""
    if type(old) is dict and type(new) is dict:
        found += [[[*path, key]] for key in old if key not in new]
        for key, value in new.items():
            if key not in old:
                found.append([[*path, key], value])
            elif old[key] is not value and old[key] != value:
                differences(old[key], value, [*path, key], found)
    elif type(old) is list and type(new) is list and len(new) > 4:
        shortest = min(len(old), len(new))
        start = shortest if old[:shortest] == new[:shortest] else 0
        while start < shortest and old[start] == new[start]:
            start += 1
        end = 0
        while end < shortest - start and old[-1 - end] == new[-1 - end]:
            end += 1
        found.append([path, start, len(old) - start - end, new[start : len(new) - end]])
    else:
        found.append([path, new])


def applied(view: dict[str, Any], change: Change) -> dict[str, Any]:
    """The view after the change. One that does not fit raises LookupError or TypeError."""
    (*inside, last), *what = change
    result = place = {**view}
    for key in inside:
        place[key] = {**place[key]}
        place = place[key]
    if not what:
        del place[last]
    elif len(what) == 1:
        place[last] = what[0]
    else:
        start, count, items = what
        if not 0 <= start <= start + count <= len(place[last]):
            raise IndexError(last)
        place[last] = place[last][:start] + items + place[last][start + count :]
    return result


def plain_copy(value: Any) -> Any:
    if type(value) is dict:
        return {key: plain_copy(part) for key, part in value.items()}
    return [plain_copy(part) for part in value] if type(value) is list else value
