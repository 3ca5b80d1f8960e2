"""The errors that users catch. They are apart from the vocabulary, which is slow to import."""

from simulator.errors import DurakError, InputError, StrategyError
