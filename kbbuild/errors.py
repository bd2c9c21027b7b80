"""The one error that users see, and wording that several places share."""

from collections.abc import Iterable
from difflib import get_close_matches


class BuildError(Exception):
    """A failure the user can fix. The message gives place, problem and remedy."""


def choose_from(word: str, choices: Iterable[str]) -> str:
    """Give the remedy for a word that is not one of the choices."""
    choices = list(choices)
    close = get_close_matches(word.lower(), choices, n=1, cutoff=0.7)
    return f"Did you mean `{close[0]}`?" if close else f"Choose from: {', '.join(choices)}."


def require_format(place: str, found: int, supported: int) -> None:
    """Refuse a stored format that a later release wrote."""
    if found > supported:
        raise BuildError(
            f"{place}: has format version {found}, and this release of kbbuild reads up to "
            f"{supported}. Upgrade kbbuild."
        )
