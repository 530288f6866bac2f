"""One deal, from the shuffle to the last card.

A turn is a card played or a draw. A card must have the active suit or the top card's rank, or be
an eight, which names the next suit. Anyone may draw, and may then play only the card just drawn.
An empty stock is refilled from the discard pile; with nothing to draw, a player plays or passes.
The first empty hand wins the value of all the others. docs/rules.md has the house rules.
"""

from typing import NamedTuple, Optional

from engine.cards import Card, Cards, Suit, value_of
from engine.legality import FITTING, moves_after_drawing, opening_moves
from engine.moves import PASS, Move
from engine.rules import SEATS, SMALLEST_STOCK, STALEMATE_TURNS, DrawRule, Rules, deck_for
from engine.shuffle import SEED_BYTES, shuffled
from engine.view import Effect, Reshuffle, Turn, View, effect_of

# Short cuts past an enum's lookup and a named tuple's constructor, worth a tenth of a move's time.
_make = tuple.__new__
_UNTIL_PLAYABLE, _ONE_THEN_PASS = DrawRule.UNTIL_PLAYABLE, DrawRule.ONE_THEN_PASS


class IllegalMove(ValueError):
    """The move is not among `legal_moves()`. The message names no card, so it may be logged."""


class Deal(NamedTuple):
    """Immutable, and all secret: show players a `view`. Left of seat n is seat n + 1.

    A named tuple because one is made for every move, several times faster than a frozen dataclass.
    """

    rules: Rules
    seed: bytes
    dealer: int
    hands: tuple[Cards, ...]  # each sorted
    stock: Cards  # top card first
    discard: Cards  # top card last
    suit: Suit
    turn: int
    direction: int
    debt: int
    reshuffle: Reshuffle | None
    history: tuple[Turn, ...]
    received: tuple[Cards, ...]  # what each seat drew in its latest turn
    before_draw: Optional["Deal"]  # set while a drawn card waits: the others still see this deal
    winner: int | None
    moves: tuple[Move, ...]  # the legal ones, worked out once

    @staticmethod
    def start(rules: Rules, seats: int, seed: bytes, dealer: int) -> "Deal":
        if seats not in SEATS:
            raise ValueError(f"a deal needs {SEATS[0]} to {SEATS[-1]} seats, not {seats}")
        if dealer not in range(seats):
            raise ValueError(f"the dealer must be one of the {seats} seats, not {dealer}")
        if len(seed) != SEED_BYTES:
            raise ValueError(f"a seed has {SEED_BYTES} bytes, not {len(seed)}")
        if not rules.can_deal(seats):
            raise ValueError(
                f"{seats} hands of {rules.hand_size} leave a stock of fewer than {SMALLEST_STOCK}"
            )
        deck = shuffled(deck_for(seats), seed, 0)
        dealt = seats * rules.cards_each(seats)
        first = (dealer + 1) % seats
        hands = tuple(
            tuple(sorted(deck[(seat - first) % seats : dealt : seats])) for seat in range(seats)
        )
        stock, top = deck[dealt + 1 :], deck[dealt]
        return Deal(
            rules=rules,
            seed=seed,
            dealer=dealer,
            hands=hands,
            stock=stock,
            discard=(top,),
            suit=top.suit,
            turn=first,
            direction=1,
            debt=0,
            reshuffle=None,
            history=(),
            received=((),) * seats,
            before_draw=None,
            winner=None,
            moves=opening_moves(rules, hands[first], stock, (top,), top.suit, 0),
        )

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def over(self) -> bool:
        return not self.moves

    @property
    def score(self) -> int:
        """The winner's score; 0 while there is no winner."""
        return 0 if self.winner is None else sum(map(value_of, self.hands))

    def legal_moves(self) -> tuple[Move, ...]:
        return self.moves

    def after(self, move: Move) -> "Deal":
        if move not in self.moves:
            raise IllegalMove("the deal is over" if self.over else "that move is not legal now")
        if move.kind == "draw":
            return self._draw()
        received = self.received
        if self.before_draw is None and received[self.turn]:
            received = _with(received, self.turn, ())
        return self._end_turn(move, self.hands, self.stock, self.discard, self.reshuffle, received)

    def view(self, seat: int | None) -> View:
        """The deal as `seat` knows it, or an onlooker for None."""
        if self.before_draw is not None and seat != self.turn:
            return self.before_draw.view(seat)
        return View(
            self.rules,
            seat,
            () if seat is None else self.hands[seat],
            tuple(map(len, self.hands)),
            len(self.stock),
            self.discard,
            self.suit,
            self.direction,
            self.debt,
            self.turn,
            self.history,
            self.reshuffle,
            () if seat is None else self.received[seat],
            self.before_draw is not None,
            self.moves if seat == self.turn else (),
            self.over,
            self.winner,
        )

    def _draw(self) -> "Deal":
        stock, discard, reshuffle = self.stock, self.discard, self.reshuffle
        fitting = FITTING[self.suit][discard[-1].rank]
        rule, debt = self.rules.draw, self.debt
        drawn: Cards = ()
        while stock or len(discard) > 1:
            if not stock:
                number = reshuffle.number + 1 if reshuffle else 1
                reshuffle = Reshuffle(number, len(self.history), discard[:-1])
                stock, discard = shuffled(reshuffle.cards, self.seed, number), discard[-1:]
            drawn, stock = drawn + stock[:1], stock[1:]
            if debt:
                if len(drawn) == debt:
                    break
            elif rule is not _UNTIL_PLAYABLE or drawn[-1] in fitting:
                break

        hands = _with(self.hands, self.turn, tuple(sorted(self.hands[self.turn] + drawn)))
        received = _with(self.received, self.turn, drawn)
        if debt or drawn[-1] not in fitting or rule is _ONE_THEN_PASS:
            return self._end_turn(PASS, hands, stock, discard, reshuffle, received)
        return Deal(
            self.rules,
            self.seed,
            self.dealer,
            hands,
            stock,
            discard,
            self.suit,
            self.turn,
            self.direction,
            self.debt,
            reshuffle,
            self.history,
            received,
            self,
            None,
            moves_after_drawing(self.rules, drawn[-1]),
        )

    def _end_turn(
        self,
        move: Move,
        hands: tuple[Cards, ...],
        stock: Cards,
        discard: Cards,
        reshuffle: Reshuffle | None,
        received: tuple[Cards, ...],
    ) -> "Deal":
        """Finish the turn with a play or a pass, given the cards as any draw has left them."""
        seat, seats, suit, direction = self.turn, len(hands), self.suit, self.direction
        _, card, named = move
        effect = winner = None
        if card is not None:
            hand = hands[seat]
            place = hand.index(card)
            hands = _with(hands, seat, hand[:place] + hand[place + 1 :])
            discard = (*discard, card)
            suit = card.suit if named is None else named
            if len(hand) == 1:
                winner = seat
            else:
                effect = effect_of(card, self.rules, seats)

        debt, places = 0, 1
        if effect is not None:
            if effect is Effect.REVERSE:
                direction = -direction
            elif effect is Effect.DEBT:
                debt = self.debt + 2
            else:
                places = 2
        neighbour = (seat + direction) % seats
        top, drew = self.discard[-1], len(received[seat])
        turn = _make(Turn, (seat, top, self.suit, self.debt, drew, card, named, effect, neighbour))
        history = self.history + (turn,)  # noqa: RUF005 (unpacking would copy it twice)
        following = (seat + places * direction) % seats
        over = winner is not None or len(history) >= STALEMATE_TURNS
        fields = (
            self.rules,
            self.seed,
            self.dealer,
            hands,
            stock,
            discard,
            suit,
            following,
            direction,
            debt,
            reshuffle,
            history,
            received,
            None,
            winner,
            () if over else opening_moves(self.rules, hands[following], stock, discard, suit, debt),
        )
        return _make(Deal, fields)

    def __repr__(self) -> str:
        # The default would put the seed and every hand into a log.
        return f"<Deal of {len(self.hands)} seats after {len(self.history)} turns>"


def _with(per_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    changed = list(per_seat)
    changed[seat] = cards
    return tuple(changed)
