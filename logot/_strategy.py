"""How a kind asks to be solved. A strategy changes the time taken, never the answer."""

from attrs import frozen


@frozen(kw_only=True)
class Strategy:
    """The `[solving]` table of a kind. A solver may ignore it."""
