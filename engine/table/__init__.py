"""A game from its lobby to its results. Everything here is a value or a pure function.

`step.step` applies one of `actions` to a `model.Table`, and `step.play_on` lets the computers
reply. `clock.Clock` says when a table has waited long enough, and `scoring` what to record.
"""
