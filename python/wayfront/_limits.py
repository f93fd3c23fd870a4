"""The resource limits that every query accepts as keywords."""

from typing import TypedDict

from wayfront import _native
from wayfront._arguments import validate_count, validate_non_negative


class Limits(TypedDict, total=False):
    """The keywords that bound a query. Exceeding one raises `Stopped`.

    `timeout` is in seconds. `max_memory` is bytes, or a size such as "2G". Only memory has a
    default: half of the machine's memory.
    """

    timeout: float | None
    max_states: int | None
    max_memory: int | str | None


_DEFAULTS = _native.Limits(None, None, None)


def convert_limits(keywords: Limits) -> _native.Limits:
    if not keywords:
        return _DEFAULTS
    for name in keywords.keys() - Limits.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    timeout, states = keywords.get("timeout"), keywords.get("max_states")
    memory = keywords.get("max_memory")
    return _native.Limits(
        None if timeout is None else validate_non_negative("timeout", timeout),
        None if states is None else validate_count("max_states", states),
        memory
        if memory is None or isinstance(memory, str)
        else validate_count("max_memory", memory),
    )
