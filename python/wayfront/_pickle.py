"""A versioned pickle format that does not depend on the package's layout.

A pickle holds a call of `load` with a kind, a format version and named fields. It names no other
module or class of ours, so `wayfront._pickle.load` and each kind's name must never change. Arrays
are plain bytes, as NumPy's own pickles do not open in every other version of it.
"""

import dataclasses
from typing import Any, ClassVar

import numpy as np

# The latest format version.
VERSION = 3

# The dtype, the shape and the bytes in C order.
_PackedArray = tuple[str, tuple[int, ...], bytes]

_KINDS: dict[str, type["Stored"]] = {}


class Stored:
    """The base class of picklable types: `class Grid(Stored, kind="grid")`.

    A dataclass needs no more. Any other class overrides `_get_fields` and `_restore`.
    """

    _kind: ClassVar[str]
    # The earliest format version with all of the fields, so that older releases can load it.
    _version: ClassVar[int] = 1

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind is not None:
            cls._kind = kind
            _KINDS[kind] = cls

    def _get_version(self) -> int:
        """Returns `_version`. A class whose optional fields need a later version overrides it."""
        return self._version

    def _get_fields(self) -> dict[str, Any]:
        assert dataclasses.is_dataclass(self)
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    @classmethod
    def _restore(cls, **fields: Any) -> "Stored":
        return cls(**fields)

    def __reduce__(self) -> tuple[Any, ...]:
        if (base := _KINDS[self._kind]) is not type(self):
            raise TypeError(
                f"a copy or a pickle of this {type(self).__name__} would be a plain "
                f"{base.__name__}; use composition, or define __reduce__"
            )
        fields = self._get_fields()
        arrays = {
            name: _pack_array(value)
            for name, value in fields.items()
            if isinstance(value, np.ndarray)
        }
        plain_fields = {name: value for name, value in fields.items() if name not in arrays}
        return load, (self._kind, self._get_version(), plain_fields, arrays)


def _pack_array(array: np.ndarray[Any, Any]) -> _PackedArray:
    return array.dtype.str, array.shape, array.tobytes()


def _unpack_array(dtype: str, shape: tuple[int, ...], data: bytes) -> np.ndarray[Any, Any]:
    if np.dtype(dtype).kind not in "biuf":
        raise TypeError(f"an array cannot hold {dtype!r}")
    try:
        return np.frombuffer(data, dtype).reshape(shape).copy()
    except ValueError as error:
        raise TypeError(error) from error


def load(
    kind: str, version: int, fields: dict[str, Any], arrays: dict[str, _PackedArray]
) -> Stored:
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"this pickle has format version {version}, but this Wayfront reads {VERSION}; "
            "install a later Wayfront"
        )
    if version not in range(1, VERSION + 1) or not isinstance(kind, str) or kind not in _KINDS:
        raise ValueError(f"this pickle is corrupt, or from a later Wayfront: {kind!r}, {version!r}")
    try:
        unpacked = {name: _unpack_array(*packed_array) for name, packed_array in arrays.items()}
        return _KINDS[kind]._restore(**fields, **unpacked)
    except (TypeError, KeyError, AttributeError, OverflowError) as error:
        raise ValueError(f"this pickle of a {kind} is corrupt: {error}") from error
