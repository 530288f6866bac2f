/* engine/ai/reading.py again. */

enum { TURNS_READ = 30 };

typedef struct {
    int surprises, groups;
    Mask could_be[MOST_CARDS];
    int alike[MOST_CARDS];
} Reading;

static Mask unseen(const Deal *d) {
    Mask once = d->held[d->turn], twice = d->twins[d->turn];
    for (int n = 0; n < d->discard_size; n++) {
        twice |= once & BIT(d->discard[n]);
        once |= BIT(d->discard[n]);
    }
    return ALL & ~(d->setup->seats >= 6 ? twice : once);
}

static Mask dearer(int card) {
    Mask cards = 0;
    for (int rank = 0; rank < 13; rank++)
        if (RANK(card) == EIGHT || value_of(rank) > value_of(card)) cards |= OF_RANK(rank);
    return cards & ~EIGHTS;
}

static void read_hand(Reading *r, const Deal *d, int seat, Mask hidden, bool counting, bool greedy) {
    const Turn *turns[TURNS_READ];
    int found = 0, size = d->counts[seat];
    for (const Turn *t = d->history + d->turns; t-- > d->history && found < TURNS_READ;)
        if (t->seat == seat) {
            turns[found++] = t;
            size -= t->drew - (t->card != NONE);
        }
    Mask cards[MOST_CARDS];
    for (int n = 0; n < size; n++) cards[n] = ALL;
    r->surprises = r->groups = 0;
    while (found--) {
        const Turn *t = turns[found];
        Mask fitting = t->owed ? OF_RANK(RANK(t->top)) : FITTING(t->suit, RANK(t->top));
        if (t->drew || t->card == NONE) {
            for (int n = 0; n < size; n++) cards[n] &= ~fitting;
            for (int n = t->card != NONE; n < t->drew; n++) cards[size++] = t->owed ? ALL : ALL & ~fitting;
            continue;
        }
        int place = 0;
        while (place < size && !(cards[place] & BIT(t->card))) place++;
        if (place == size) {
            r->surprises++;
            place = 0;
            for (int n = 0; n < size; n++) cards[n] |= RANK(t->card) == EIGHT ? EIGHTS : OF_SUIT(SUIT(t->card));
        }
        for (size--; place < size; place++) cards[place] = cards[place + 1];
        Mask passed_over = greedy ? fitting & dearer(t->card) : 0;
        for (int n = 0; n < size; n++) cards[n] &= ~passed_over;
    }
    Mask recycled = counting && d->setup->seats < 6 ? d->recycled : 0;
    int new = 0;
    for (int n = recycled ? d->recycled_at : d->turns; n < d->turns; n++) {
        const Turn *t = &d->history[n];
        if (t->seat == seat) new += t->drew - (t->card != NONE && BIT(t->card) & recycled);
    }
    for (int n = 0; n < size && hidden; n++) {
        Mask pool = hidden & (n < size - new ? ~recycled : recycled);
        if (!pool) pool = hidden;
        Mask could_be = cards[n] & pool ? cards[n] & pool : pool;
        int group = 0;
        while (group < r->groups && r->could_be[group] != could_be) group++;
        if (group == r->groups) r->could_be[r->groups++] = could_be, r->alike[group] = 0;
        r->alike[group]++;
    }
}

static double holds(const Reading *r, Mask wanted) {
    double none = 1;
    for (int g = 0; g < r->groups; g++) {
        int choices = COUNT(r->could_be[g]), others = COUNT(r->could_be[g] & ~wanted);
        for (int taken = 0; taken < r->alike[g] && taken < choices; taken++)
            none *= (double)(others - taken) / (choices - taken);
    }
    return 1 - none;
}

static double expected(const Reading *r, Mask wanted) {
    double total = 0;
    for (int g = 0; g < r->groups; g++)
        total += (double)(r->alike[g] * COUNT(r->could_be[g] & wanted)) / COUNT(r->could_be[g]);
    return total;
}
