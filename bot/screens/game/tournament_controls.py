"""The buttons of a tournament that no other screen has."""

from bot.screens.kit.controls import InTournament


class CheckIn(InTournament, name="check_in"):
    """The same as `EnterTournament`."""


class TakeOverTournament(InTournament, name="organise"):
    pass


class ConfirmLeaveTournament(InTournament, name="confirm_withdraw"):
    asked_at: int
