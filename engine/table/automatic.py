"""The moves of a slow game that are made at once, since they are not worth a day's wait."""

from engine.moves import CALL, DRAW, PASS, Move
from engine.table.log import Log


def next_move(log: Log, plays_lone_card: bool) -> Move | None:
    """For the person in turn. Returns None if they are to be called, or have begun the turn."""
    deal = log.deal
    if deal.before_turn is not None and not log.last_move_was_automatic:
        return None
    view = deal.view(deal.turn)
    if view.moves in ((DRAW,), (PASS,)):
        return view.moves[0]
    plays = [move for move in view.moves if move.card]
    if not plays_lone_card or len(plays) != 1 or len(view.hand) == 1:
        return None
    [play] = plays
    assert play.card
    # Where more of its rank could follow the card, that is a choice.
    if play.card.is_wild(view.wild) or deal.after(play).laid:
        return None
    return CALL if CALL in view.moves else play
