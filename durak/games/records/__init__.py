"""Game records: a game as plain text that a person can type. docs/records.md has the format.

`reading` turns the text into a `Record`, and `replaying` turns that into a game, a bout at a time:
`written_bout` checks it as people played it, and `ordering` finds the same bout in the engine's
order. `stand_ins` fills in the cards that the record does not name.
"""
