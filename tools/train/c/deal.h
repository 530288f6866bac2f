/* engine/deal.py again, for speed. tests/game/test_simulator.py holds the two together.
   A card is 13 * suit + rank, with the ace as rank 0. Sets of cards are 52-bit masks. */

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Mask;

enum { ACE = 0, TWO = 1, EIGHT = 7, QUEEN = 11, NONE = -1 };
enum { MOST_SEATS = 16, MOST_CARDS = 104, MOST_MOVES = 40, STALEMATE = 1000 };
enum { ONE_THEN_PLAY, ONE_THEN_PASS, UNTIL_PLAYABLE };
enum { NO_EFFECT, SKIP, DEBT, REVERSE };

/* A play is 5 * card + the named suit, which is 4 for none. */
enum { UNNAMED = 4, DRAW = 260, PASS = 261 };
#define CARD_OF(move) ((move) < DRAW ? (move) / 5 : NONE)
#define NAMED(move) ((move) < DRAW && (move) % 5 != UNNAMED ? (move) % 5 : NONE)

#define SUIT(card) ((card) / 13)
#define RANK(card) ((card) % 13)
#define BIT(card) ((Mask)1 << (card))
#define COUNT(mask) __builtin_popcountll(mask)
#define ALL (BIT(52) - 1)
#define OF_RANK(rank) ((Mask)0x8004002001 << (rank))
#define EIGHTS OF_RANK(EIGHT)
#define OF_SUIT(suit) (((Mask)0x1FFF << 13 * (suit)) & ~EIGHTS)
#define FITTING(suit, rank) (OF_SUIT(suit) | OF_RANK(rank) | EIGHTS)

typedef struct {
    int32_t seats, draw, must_play, queens_skip, twos_draw, aces_reverse, cards_each;
    int32_t players[MOST_SEATS];
} Setup;

typedef struct { int seat, top, suit, owed, drew, card, named; } Turn;

typedef struct {
    const Setup *setup;
    uint64_t random;
    int32_t *trace; /* if set, receives every shuffle and move, for the test */
    Mask held[MOST_SEATS], twins[MOST_SEATS];
    int counts[MOST_SEATS];
    int stock[MOST_CARDS], stock_size; /* top card last */
    int discard[MOST_CARDS], discard_size;
    int suit, turn, direction, debt, winner;
    int drew, deciding; /* this turn's cards so far, and the drawn card that waits, or NONE */
    Turn history[STALEMATE];
    int turns;
    Mask recycled; /* by the latest reshuffle */
    int recycled_at;
} Deal;

#define TOP(d) ((d)->discard[(d)->discard_size - 1])

/* SplitMix64 */
static uint64_t next_random(Deal *d) {
    uint64_t z = d->random += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static int below(Deal *d, int n) { return next_random(d) % n; }

static void note(Deal *d, int value) {
    if (d->trace) *d->trace++ = value;
}

static int value_of(int card) { return RANK(card) == EIGHT ? 50 : RANK(card) < 10 ? RANK(card) + 1 : 10; }

static int seat_after(const Deal *d, int seat, int places) {
    return (seat + places * d->direction + 2 * d->setup->seats) % d->setup->seats;
}

static int effect_of(const Deal *d, int card) {
    const Setup *s = d->setup;
    if (card == NONE) return NO_EFFECT;
    if (RANK(card) == QUEEN && s->queens_skip) return SKIP;
    if (RANK(card) == TWO && s->twos_draw) return DEBT;
    return RANK(card) == ACE && s->aces_reverse && s->seats > 2 ? REVERSE : NO_EFFECT;
}

static int next_after(const Deal *d, int card) {
    int effect = effect_of(d, card);
    return seat_after(d, d->turn, effect == SKIP ? 2 : effect == REVERSE ? -1 : 1);
}

/* How many of these cards the player in turn holds, twins included. */
static int holding(const Deal *d, Mask cards) {
    return COUNT(d->held[d->turn] & cards) + COUNT(d->twins[d->turn] & cards);
}

static void shuffle_stock(Deal *d) {
    note(d, -d->stock_size);
    for (int n = d->stock_size; n > 0; n--) {
        int place = below(d, n), card = d->stock[place];
        d->stock[place] = d->stock[n - 1];
        d->stock[n - 1] = card;
        note(d, card);
    }
}

/* Returns NONE when nothing is left to draw. */
static int take(Deal *d, int seat) {
    if (!d->stock_size) {
        if (d->discard_size == 1) return NONE;
        d->stock_size = d->discard_size - 1;
        memcpy(d->stock, d->discard, d->stock_size * sizeof(int));
        d->recycled = 0;
        d->recycled_at = d->turns;
        for (int n = 0; n < d->stock_size; n++) d->recycled |= BIT(d->stock[n]);
        d->discard[0] = TOP(d);
        d->discard_size = 1;
        shuffle_stock(d);
    }
    int card = d->stock[--d->stock_size];
    d->twins[seat] |= d->held[seat] & BIT(card);
    d->held[seat] |= BIT(card);
    d->counts[seat]++;
    return card;
}

static void start(Deal *d, const Setup *s) {
    d->setup = s;
    for (int seat = 0; seat < s->seats; seat++) d->held[seat] = d->twins[seat] = d->counts[seat] = 0;
    d->turn = below(d, s->seats);
    note(d, d->turn);
    d->stock_size = s->seats >= 6 ? 104 : 52;
    for (int n = 0; n < d->stock_size; n++) d->stock[n] = n % 52;
    shuffle_stock(d);
    for (int n = 0; n < s->seats * s->cards_each; n++) take(d, (d->turn + n) % s->seats);
    d->discard[0] = d->stock[--d->stock_size];
    d->suit = SUIT(d->discard[0]);
    d->discard_size = d->direction = 1;
    d->debt = d->drew = d->turns = d->recycled = 0;
    d->winner = d->deciding = NONE;
}

static bool over(const Deal *d) { return d->winner != NONE || d->turns >= STALEMATE; }

static int legal_moves(const Deal *d, int *moves) {
    Mask cards = d->held[d->turn] & (d->debt ? OF_RANK(TWO) : FITTING(d->suit, RANK(TOP(d))));
    if (d->deciding != NONE) cards = BIT(d->deciding);
    int n = 0;
    for (; cards; cards &= cards - 1) {
        int card = __builtin_ctzll(cards);
        if (RANK(card) == EIGHT && d->counts[d->turn] > 1)
            for (int suit = 0; suit < 4; suit++) moves[n++] = 5 * card + suit;
        else
            moves[n++] = 5 * card + UNNAMED;
    }
    if (d->debt) moves[n++] = DRAW;
    else if (n && d->setup->must_play) return n;
    else if (d->deciding != NONE) moves[n++] = PASS;
    else if (d->stock_size || d->discard_size > 1) moves[n++] = DRAW;
    else if (!n) moves[n++] = PASS;
    return n;
}

static void make_move(Deal *d, int move) {
    int seat = d->turn, card = CARD_OF(move), effect = NO_EFFECT;
    if (move == DRAW) {
        Mask fitting = FITTING(d->suit, RANK(TOP(d)));
        int rule = d->setup->draw, last = NONE;
        for (int taken; (taken = take(d, seat)) != NONE;) {
            last = taken;
            d->drew++;
            if (d->debt ? d->drew == d->debt : fitting & BIT(last) || rule != UNTIL_PLAYABLE) break;
        }
        if (!d->debt && fitting & BIT(last) && rule != ONE_THEN_PASS) {
            d->deciding = last;
            return;
        }
    }
    d->history[d->turns++] = (Turn){seat, TOP(d), d->suit, d->debt, d->drew, card, NAMED(move)};
    if (card != NONE) {
        if (d->twins[seat] & BIT(card)) d->twins[seat] &= ~BIT(card);
        else d->held[seat] &= ~BIT(card);
        d->discard[d->discard_size++] = card;
        d->suit = NAMED(move) == NONE ? SUIT(card) : NAMED(move);
        if (--d->counts[seat]) effect = effect_of(d, card);
        else d->winner = seat;
    }
    d->debt = effect == DEBT ? d->debt + 2 : 0;
    if (effect == REVERSE) d->direction = -d->direction;
    d->turn = seat_after(d, seat, effect == SKIP ? 2 : 1);
    d->drew = 0;
    d->deciding = NONE;
}
