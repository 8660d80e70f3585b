"""What must outlast a kill and has no place in a saved game, which people pass around."""

from pathlib import Path
from secrets import token_urlsafe
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from tablebook_rules.engine.records.files import cannot_write, decode, read_bytes, write_whole
from tablebook_rules.engine.text.errors import BadFile
from tablebook_rules.engine.text.language import _
from tablebook_widgets.base.saving import links_file

_LIMIT_MB = 0.1


def new_key() -> str:
    return token_urlsafe(24)


class Links(BaseModel):
    # Tells a page that its link has gone on to another game. The seed would give the deal away.
    game: str = Field(default_factory=new_key, max_length=64)
    port: int = Field(default=0, ge=0, le=65535)
    was_on_network: bool = False
    keys: dict[str, Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32}$")]] = {}
    # Answers that came early, by seat, and the step at which they wait.
    held: dict[str, tuple[str, ...]] = {}
    step: int = 0
    # Offers, and answers to offers, that have not yet gone out.
    deals: dict[str, tuple[str, ...]] = {}


def read_links(autosave: Path) -> Links:
    path = links_file(autosave)
    if not path.exists():
        return Links()
    try:
        return Links.model_validate_json(decode(read_bytes(path, _LIMIT_MB), path.name))
    except ValidationError:
        raise BadFile(str(path), None, _("it is damaged.")) from None


def write_links(autosave: Path, links: Links) -> None:
    path = links_file(autosave)
    try:
        path.touch(0o600)
    except OSError as error:
        raise cannot_write(path, error) from None
    write_whole(path, links.model_dump_json().encode())
