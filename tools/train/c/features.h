/* engine/ai/features.py again, number for number. The compiler is given FEATURES. */

typedef uint8_t Row[FEATURES];

typedef struct {
    int seat;
    Reading honest, greedy;
    uint8_t numbers[9], suits[4][5];
} Opponent;

#define RANKS_IN(cards, suit) ((cards) >> 13 * (suit) & 0x1FFF & ~BIT(EIGHT))

static int first_of_last(const Deal *d, int rounds) {
    int first = d->turns - rounds * d->setup->seats;
    return first < 0 ? 0 : first;
}

static void size_up(Opponent *o, const Deal *d, int seat, Mask hidden) {
    o->seat = seat;
    read_hand(&o->honest, d, seat, hidden, true, false);
    read_hand(&o->greedy, d, seat, hidden, true, true);
    int others = d->setup->seats - 2, least = MOST_CARDS, sum = 0, named = NONE;
    for (int other = 0; other < d->setup->seats; other++)
        if (other != seat && other != d->turn) {
            sum += d->counts[other];
            if (d->counts[other] < least) least = d->counts[other];
        }
    for (int n = first_of_last(d, 3); n < d->turns; n++)
        if (d->history[n].seat == seat && d->history[n].named != NONE) named = d->history[n].named;
    uint8_t numbers[] = {
        d->counts[seat],
        o->honest.surprises,
        o->greedy.surprises,
        rint(8 * holds(&o->honest, EIGHTS)),
        rint(8 * holds(&o->greedy, EIGHTS)),
        others ? least : 0,
        others ? sum / others : 0,
        others ? d->counts[seat_after(d, seat, 1)] : 0,
        others ? d->counts[seat_after(d, d->turn, -1)] : 0,
    };
    memcpy(o->numbers, numbers, sizeof numbers);
    for (int s = 0; s < 4; s++) {
        uint8_t suit[] = {
            COUNT(hidden & OF_SUIT(s)),
            rint(8 * holds(&o->honest, OF_SUIT(s))),
            rint(8 * holds(&o->greedy, OF_SUIT(s))),
            rint(2 * expected(&o->honest, OF_SUIT(s))),
            s == named,
        };
        memcpy(o->suits[s], suit, sizeof suit);
    }
}

static uint8_t *put(uint8_t *row, const uint8_t *numbers, int size) {
    return (uint8_t *)memcpy(row, numbers, size) + size;
}

static uint8_t *put_suits(uint8_t *row, const Opponent *o, Mask hand, const int *lengths, int active,
                          Mask hidden, int drew_on) {
    uint64_t keys[4];
    Mask mine[4], exposed = 0, inactive = 0;
    int order[4];
    for (int s = 0; s < 4; s++) {
        keys[s] = (s == active) << 8 | lengths[s];
        for (int n = 0; n < 5; n++) keys[s] = keys[s] << 8 | o->suits[s][n];
        keys[s] = keys[s] << 2 | s;
        mine[s] = RANKS_IN(hand, s);
        exposed |= RANKS_IN(hidden, s);
        if (s != active) inactive |= mine[s];
    }
    for (int s = 0; s < 4; s++)
        order[(keys[0] > keys[s]) + (keys[1] > keys[s]) + (keys[2] > keys[s]) + (keys[3] > keys[s])] = s;
    for (int place = 0; place < 4; place++) {
        int s = order[place];
        Mask linked = s == active ? inactive : mine[active];
        *row++ = lengths[s];
        *row++ = COUNT(mine[s] & linked);
        *row++ = COUNT(mine[s] & ~exposed);
        *row++ = COUNT(RANKS_IN(hidden, s) & linked);
        *row++ = s == drew_on;
        row = put(row, o->suits[s], sizeof o->suits[s]);
    }
    *row++ = COUNT(mine[order[1]] & mine[order[2]]);
    *row++ = COUNT(mine[order[1]] & mine[order[3]]);
    *row++ = COUNT(mine[order[2]] & mine[order[3]]);
    return row;
}

static void describe(const Deal *d, const int *moves, int count, Row *rows) {
    const Setup *s = d->setup;
    Mask hidden = unseen(d);
    int drew_on = NONE, draws = 0, rounds = d->turns / (2 * s->seats);
    for (int n = first_of_last(d, 8); n < d->turns; n++) {
        const Turn *t = &d->history[n];
        if (t->drew && t->seat == d->turn) drew_on = t->suit;
        else if (t->drew) draws++;
    }
    uint8_t table[] = {
        s->seats <= 6 ? s->seats - 2 : 4 + s->seats / 5,
        s->draw == ONE_THEN_PASS,
        s->draw == UNTIL_PLAYABLE,
        s->must_play,
        s->queens_skip,
        s->twos_draw,
        s->aces_reverse && s->seats > 2,
        d->stock_size,
        d->stock_size ? (d->stock_size - 1) / 4 : 0,
        d->recycled != 0,
        rounds < 16 ? rounds : 16,
        COUNT(hidden & EIGHTS),
        draws / (s->seats - 1),
    };
    Opponent o;
    o.seat = NONE;
    for (int m = 0; m < count; m++) {
        int move = moves[m], card = CARD_OF(move), effect = effect_of(d, card);
        int suit = d->suit, rank = RANK(TOP(d)), debt = d->debt, spent = NONE, lengths[4];
        Mask hand = d->held[d->turn];
        for (int n = 0; n < 4; n++) lengths[n] = holding(d, OF_SUIT(n));
        if (card != NONE) {
            suit = NAMED(move) == NONE ? SUIT(card) : NAMED(move);
            spent = rank = RANK(card);
            debt = effect == DEBT ? debt + 2 : 0;
            hand &= ~BIT(card) | d->twins[d->turn];
            lengths[SUIT(card)] -= rank != EIGHT;
        }
        int follower = next_after(d, card);
        bool again = follower == d->turn;
        if (again) follower = next_after(d, NONE);
        if (o.seat != follower) size_up(&o, d, follower, hidden);

        Mask same_rank = OF_RANK(rank) & ~EIGHTS, fitting = FITTING(suit, rank);
        Mask answers = effect == DEBT ? same_rank : fitting;
        uint8_t played[] = {
            move == DRAW,
            card == NONE,
            again,
            effect == SKIP,
            debt / 2,
            d->counts[d->turn] - (card != NONE),
            holding(d, EIGHTS) - (spent == EIGHT),
            s->twos_draw * (holding(d, OF_RANK(TWO)) - (spent == TWO)),
            s->queens_skip * (holding(d, OF_RANK(QUEEN)) - (spent == QUEEN)),
            s->aces_reverse * (holding(d, OF_RANK(ACE)) - (spent == ACE)),
            s->twos_draw * COUNT(hidden & OF_RANK(TWO)),
            s->twos_draw && hand & OF_RANK(TWO) & OF_SUIT(suit),
            s->queens_skip && hand & OF_RANK(QUEEN) & OF_SUIT(suit),
            effect == REVERSE,
            COUNT(hand & same_rank),
            COUNT(hidden & same_rank),
            rint(10 * holds(&o.honest, answers)),
            rint(10 * holds(&o.greedy, answers)),
            rint(16.0 * COUNT(hidden & fitting) / (hidden ? COUNT(hidden) : 1)),
            rint(6 * holds(&o.honest, same_rank)),
        };
        uint8_t *row = put(put(rows[m], table, sizeof table), played, sizeof played);
        put_suits(put(row, o.numbers, sizeof o.numbers), &o, hand, lengths, suit, hidden, drew_on);
    }
}
