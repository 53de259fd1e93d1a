"""Integers that stand for sets or moves, by their places in a list of names."""

import re

from ._calls import Call
from ._errors import ItemError

# A name that a CSV reader turns into an integer.
_NUMBER = re.compile(r"\s*\+?0*([0-9]{1,19})(\.0*)?\s*")


class Places:
    """Knows which places are also the name of another item, as 1 is among the names "01" and "02"."""

    def __init__(self, names: list[str]) -> None:
        # For each such place: the name there, and the name that looks like it.
        self._meanings: dict[int, tuple[str, str]] = {}
        for place, name in enumerate(names):
            match = _NUMBER.fullmatch(name)
            if match and (number := int(match[1])) != place and number < len(names):
                self._meanings[number] = names[number], name
        self._marks = bytes(place in self._meanings for place in range(len(names)))

    def refuse_unclear(self, call: Call, argument: str, advice: str) -> None:
        """Raises an error if an argument of the call holds such a place."""
        if self._meanings and (found := call.columns[argument].first_marked(self._marks)):
            row, number = found
            at_place, named = self._meanings[number]
            why = f"{number} could be the name {named!r}, or the place of {at_place!r}; {advice}"
            raise ItemError("Invalid", argument, row, why).in_array(call.shape)
