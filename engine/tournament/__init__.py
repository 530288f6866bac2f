"""A tournament, from signing up to its champion. Everything here is a value or a pure function.

`step.step` applies what people do to it. `rounds` makes the tables of a round, and takes their
results into the standings. The tables themselves are ordinary ones of engine/table.
"""
