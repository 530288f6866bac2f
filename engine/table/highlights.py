"""What stood out in a won deal. It is read from the public history, never from a hand."""

from itertools import pairwise
from typing import NamedTuple

from engine.feats import Feat
from engine.view import View

BIG_STACK = 6
_COMEBACK, _GROWN_BY = 9, 3  # A hand of so many cards, which is so many more than were dealt.
_FULL_HAND = 5  # The last deals of a Countdown have too few cards for a feat.


class Highlights(NamedTuple):
    """All of it is about the seat that went out."""

    dealt: int
    most_held: int  # At the end of any turn.
    never_drew: bool
    out_on_a_wild: bool
    biggest_stack: int  # The most cards that another seat drew for a debt that this one passed on.
    rival: int | None  # Another seat that was down to one card.

    @property
    def is_comeback(self) -> bool:
        return self.most_held >= max(_COMEBACK, self.dealt + _GROWN_BY)

    @property
    def feats(self) -> list[Feat]:
        shown = {
            Feat.WILD_FINISH: self.out_on_a_wild,
            Feat.PHOTO_FINISH: self.rival is not None,
            Feat.NO_DRAWS: self.never_drew,
            Feat.COMEBACK: self.is_comeback,
            Feat.BIG_STACK: self.biggest_stack >= BIG_STACK,
        }
        return [feat for feat in shown if shown[feat] and self.dealt >= _FULL_HAND]


def highlights(deal: View) -> Highlights | None:
    winner = deal.winner
    if winner is None:
        return None
    own = [turn for turn in deal.history if turn.seat == winner]
    held = [0]  # After each of the winner's turns, from the last back to the deal.
    for turn in reversed(own):
        held.append(held[-1] + len(turn.cards) - turn.drew - turn.penalty)
    stacks = (
        min(after.owed, after.drew)
        for turn, after in pairwise(deal.history)
        if turn.seat == winner and turn.debt and after.seat != winner
    )
    return Highlights(
        dealt=held[-1],
        most_held=max(held),
        never_drew=not any(turn.drew or turn.penalty for turn in own),
        out_on_a_wild=deal.top.is_wild(deal.wild_of(winner)),
        biggest_stack=max(stacks, default=0),
        rival=next((seat for seat, count in enumerate(deal.counts) if count == 1), None),
    )
