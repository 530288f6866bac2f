"""A tournament, from signing up to its champion. Everything here is a value or a pure function.

`step.step` applies what people do to it. `schedule` is about one that starts at a set time.
`rounds` makes the tables of a round, with the help of `seating`, and takes their results into the
standings. The tables themselves are ordinary ones of engine/table.
"""
