"""A variant in words: all that its rulebook, saved games and studies carry of it, and no code."""

from pydantic import BaseModel, ConfigDict

from .language import _


class _Words(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    name: str
    author: str
    text: str = ""

    @property
    def credit(self) -> str:
        return _("{name}, by {author}").format(name=_(self.name), author=_(self.author))


class Rewrite(_Words):
    """One class's change to one step, or with no `step`, a rule that it adds.

    `text` takes the place of the step's part of the rules, or of the `whole` of the first.
    """

    step: str = ""
    rules: tuple[str, ...]
    whole: bool = False


class Variant(_Words):
    """`code` is a checksum, by which a saved game knows that the code has changed."""

    class_name: str
    code: str
    rewrites: tuple[Rewrite, ...] = ()
