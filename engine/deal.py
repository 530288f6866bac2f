"""One deal, from the shuffle to the last card.

A turn is a card played or a draw. A card must have the active suit or the top card's rank, or be
wild, which names the next suit. Anyone may draw, and may then play only the card just drawn.
An empty stock is refilled from the discard pile; with nothing to draw, a player plays or passes.
The first empty hand wins the value of all the others. docs/rules.md has the house rules.
"""

from collections.abc import Sequence
from typing import NamedTuple, Optional

from engine.cards import Card, Cards, Rank, Suit, without
from engine.dealing import deal_out, opening_counts
from engine.legality import fitting, following, plays_of
from engine.moves import CALL, DRAW, PASS, Move
from engine.order import effect_of, order_after
from engine.rules import SEATS, SMALLEST_STOCK, STALEMATE_TURNS, DrawRule, Rules
from engine.shuffle import SEED_BYTES, shuffled
from engine.view import Reshuffle, Turn, View, wild_rank

MISSED_CALL_PENALTY = 2


class IllegalMove(ValueError):
    """The move is not among `legal_moves()`. The message names no card, so it may be logged."""


class Deal(NamedTuple):
    """Immutable, and all secret: show players a `view`. Left of seat n is seat n + 1."""

    rules: Rules
    seed: bytes
    dealer: int
    hands: tuple[Cards, ...]  # each sorted
    stock: Cards  # top card first
    discard: Cards  # top card last
    turn: int
    countdown: tuple[int, ...]  # each seat's count in Countdown; empty in other games
    received: tuple[Cards, ...]  # what each seat drew in its latest turn, before playing or passing
    penalty_cards: tuple[Cards, ...]  # what each drew after that turn's play, for a missed call
    named: Suit | None = None  # the suit that was named with the top card
    direction: int = 1
    debt: int = 0
    reshuffle: Reshuffle | None = None  # the latest
    history: tuple[Turn, ...] = ()
    # The deal as this turn found it, once a card is drawn or put down. The others still see that.
    before_turn: Optional["Deal"] = None
    laid: Cards = ()  # what the player in turn has put down so far
    called: bool = False  # the player in turn has called their last card
    winner: int | None = None

    @staticmethod
    def start(
        rules: Rules, seats: int, seed: bytes, dealer: int, counts: Sequence[int] | None = None
    ) -> "Deal":
        """Shuffle and deal. `counts` is for the later deals of Countdown."""
        if seats not in SEATS:
            raise ValueError(f"a deal needs {SEATS[0]} to {SEATS[-1]} seats, not {seats}")
        if dealer not in range(seats):
            raise ValueError(f"the dealer must be one of the {seats} seats, not {dealer}")
        if len(seed) != SEED_BYTES:
            raise ValueError(f"a seed has {SEED_BYTES} bytes, not {len(seed)}")
        if not rules.can_deal(seats):
            raise ValueError(
                f"{seats} hands of {rules.cards_each(seats)} leave a stock of fewer than "
                f"{SMALLEST_STOCK}"
            )
        countdown = opening_counts(rules, seats, counts)
        first = (dealer + 1) % seats
        hands, rest = deal_out(
            shuffled(rules.deck(seats), seed, 0),
            sizes=countdown or (rules.cards_each(seats),) * seats,
            first=first,
        )
        return Deal(
            rules=rules,
            seed=seed,
            dealer=dealer,
            hands=hands,
            stock=rest[1:],
            discard=rest[:1],
            turn=first,
            countdown=countdown,
            received=((),) * seats,
            penalty_cards=((),) * seats,
        )

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def suit(self) -> Suit | None:
        """The active suit. There is none on a joker that was turned up."""
        return self.top.suit if self.named is None else self.named

    @property
    def over(self) -> bool:
        return self.winner is not None or len(self.history) >= STALEMATE_TURNS

    @property
    def score(self) -> int:
        """The winner's score; 0 while there is no winner."""
        return 0 if self.winner is None else sum(map(self.rules.value_of, self.hands))

    def legal_moves(self) -> tuple[Move, ...]:
        if self.over:
            return ()
        offered = self.received[self.turn][-1:] if self._deciding else self._hand
        fits = self._fitting
        plays = plays_of(
            (card for card in offered if card in fits), self._wild, last=len(self._hand) == 1
        )
        may_call = self.rules.call and len(self._hand) == 2 and plays
        if may_call and self.called:
            return plays
        return plays + self._ways_to_decline(bool(plays)) + ((CALL,) if may_call else ())

    def after(self, move: Move) -> "Deal":
        if move not in self.legal_moves():
            raise IllegalMove("the deal is over" if self.over else "that move is not legal now")
        if move == CALL:
            return self._replace(called=True)
        if move == DRAW:
            return self._draw()
        deal = self if self.before_turn else self._begin_turn(before=self, drawn=())
        if move.card:
            deal = deal._put_down(move.card, move.named)
            if not following(move.card, self.rules).isdisjoint(deal._hand):
                return deal
        return deal._end_turn()

    def view(self, seat: int | None) -> View:
        """The deal as `seat` knows it, or an onlooker for None."""
        in_turn = seat == self.turn
        if self.before_turn and not in_turn:
            return self.before_turn.view(seat)
        return View(
            rules=self.rules,
            seat=seat,
            hand=() if seat is None else self.hands[seat],
            counts=tuple(map(len, self.hands)),
            countdown=self.countdown,
            stock=len(self.stock),
            discard=self.discard,
            named=self.named,
            direction=self.direction,
            debt=self.debt,
            turn=self.turn,
            history=self.history,
            reshuffle=self.reshuffle,
            received=() if seat is None else self.received[seat],
            penalty_cards=() if seat is None else self.penalty_cards[seat],
            deciding=self._deciding,
            laid=self.laid,
            called=self.called and in_turn,
            moves=self.legal_moves() if in_turn else (),
            over=self.over,
            winner=self.winner,
        )

    @property
    def _hand(self) -> Cards:
        """The cards of the player in turn."""
        return self.hands[self.turn]

    @property
    def _wild(self) -> Rank:
        return wild_rank(self.rules, self.countdown, self.turn)

    @property
    def _fitting(self) -> frozenset[Card]:
        if self.laid:
            return following(self.top, self.rules)
        return fitting(self.top, self.named, self.debt > 0, self._wild, self.rules)

    @property
    def _deciding(self) -> bool:
        """Whether a drawn card waits to be played or kept."""
        return self.before_turn is not None and not self.laid

    @property
    def _can_draw(self) -> bool:
        return bool(self.stock) or len(self.discard) > 1

    def _ways_to_decline(self, can_play: bool) -> tuple[Move, ...]:
        """The draw or the pass that the player in turn may make instead of a play, if any."""
        if self.laid:
            return (PASS,)
        if self.debt:
            return (DRAW,)
        if can_play and self.rules.must_play:
            return ()
        if self._deciding:
            return (PASS,)
        if self._can_draw:
            return (DRAW,)
        return () if can_play else (PASS,)

    def _draw(self) -> "Deal":
        """Draw as the rules say. The turn ends unless the last card drawn may be played."""
        fits = self._fitting
        deal, drawn = self._take(self.debt or 1)
        if self.rules.draw is DrawRule.UNTIL_PLAYABLE and not self.debt:
            while drawn[-1] not in fits and deal._can_draw:
                deal, another = deal._take(1)
                drawn += another
        deal = deal._begin_turn(before=self, drawn=drawn)
        if self.debt or self.rules.draw is DrawRule.ONE_THEN_PASS or drawn[-1] not in fits:
            return deal._end_turn()
        return deal

    def _take(self, count: int) -> tuple["Deal", Cards]:
        """Give the player in turn `count` cards, or as many as there are, and say which."""
        deal = self
        taken: Cards = ()
        while len(taken) < count and deal._can_draw:
            if not deal.stock:
                deal = deal._reshuffled()
            taken += deal.stock[:1]
            deal = deal._replace(stock=deal.stock[1:])
        hand = tuple(sorted(self._hand + taken))
        return deal._replace(hands=_with(self.hands, self.turn, hand)), taken

    def _reshuffled(self) -> "Deal":
        """Make a new stock of the discards under the top card."""
        number = self.reshuffle.number + 1 if self.reshuffle else 1
        cards = self.discard[:-1]
        return self._replace(
            stock=shuffled(cards, self.seed, number),
            discard=(self.top,),
            reshuffle=Reshuffle(number=number, turn=len(self.history), cards=cards),
        )

    def _put_down(self, card: Card, named: Suit | None) -> "Deal":
        hand = without(self._hand, card)
        return self._replace(
            hands=_with(self.hands, self.turn, hand),
            discard=(*self.discard, card),
            named=named,
            laid=(*self.laid, card),
            winner=None if hand else self.turn,
        )

    def _begin_turn(self, before: "Deal", drawn: Cards) -> "Deal":
        """Note what the player in turn has drawn, in place of their last turn's cards."""
        return self._replace(
            before_turn=before,
            received=_with(self.received, self.turn, drawn),
            penalty_cards=_with(self.penalty_cards, self.turn, ()),
        )

    def _end_turn(self) -> "Deal":
        """Give the top card its effect and a missed call its penalty, record it, and move on."""
        assert self.before_turn
        seats = len(self.hands)
        deal, effect = self, None
        penalty: Cards = ()
        if self.laid and self.winner is None:
            effect = effect_of(self.top, self.rules, seats, self.debt)
            if self.rules.call and len(deal._hand) == 1 and not self.called:
                deal, penalty = deal._take(MISSED_CALL_PENALTY)
        order = order_after(self.turn, effect, self.direction, seats)
        record = Turn(
            seat=self.turn,
            top=self.before_turn.top,
            top_named=self.before_turn.named,
            owed=self.debt,
            drew=len(self.received[self.turn]),
            cards=self.laid,
            named=self.named if self.laid else None,
            effect=effect,
            neighbour=order.neighbour,
            called=self.called,
            penalty=len(penalty),
            reshuffled=deal.reshuffle is not None and deal.reshuffle.turn == len(self.history),
        )
        return deal._replace(
            turn=order.turn,
            direction=order.direction,
            debt=record.debt,
            history=(*self.history, record),
            penalty_cards=_with(self.penalty_cards, self.turn, penalty),
            before_turn=None,
            laid=(),
            called=False,
        )

    def __repr__(self) -> str:
        # The default would put the seed and every hand into a log.
        return f"<Deal of {len(self.hands)} seats after {len(self.history)} turns>"


def _with(per_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*per_seat[:seat], cards, *per_seat[seat + 1 :])
