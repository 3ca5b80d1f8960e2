"""What a run stores of a plug-in, to tell later whether it is still the same player.

Unlike the key of compiled code, it must outlast upgrades of Python and of this package.
"""

import platform
from typing import NamedTuple

from simulator.native.cache import digest
from strategies.plugins.helpers import helper_source
from strategies.plugins.loading import Plugin


class Identity(NamedTuple):
    content: str  # A hash of its text and of the values that it reads.
    bytecode: str
    python: str  # The version that made the bytecode.

    @classmethod
    def of(cls, plugin: Plugin) -> "Identity":
        found, texts = plugin.dependencies, list[object]()
        if plugin.project:  # Otherwise the source is a pickle, which differs from run to run.
            elsewhere = filter(None, map(helper_source, sorted(found.other_modules)))
            texts = [plugin.source, sorted(plugin.helpers.items()), *elsewhere]
        return cls(digest(texts, found.values), digest(found.bytecode), platform.python_version())

    @classmethod
    def read(cls, stored: str) -> "Identity":
        return cls(*stored.split(":"))

    def __str__(self) -> str:
        return ":".join(self)

    def differs_from(self, other: "Identity") -> bool:
        """For certain. The bytecode of two versions of Python says nothing."""
        is_comparable = self.python == other.python
        return self.content != other.content or (is_comparable and self.bytecode != other.bytecode)


def is_old_fingerprint(stored: str) -> bool:
    """Older runs hold one of those (old_fingerprint.py), which has no colon, for an identity."""
    return ":" not in stored
