/* The hand-written players again: engine/ai/simple.py, expert.py, and the hoarder of mix.py.
   Each takes the legal moves, of which only the last can be a draw or a pass. */

enum { EASY, NORMAL, TEXTBOOK, EXPERT, HOARDER, FIRST_NETWORK };

static bool runs_out(const Deal *d, int card, Mask hand) {
    hand &= ~BIT(card);
    if (!hand) return true;
    if (RANK(card) != QUEEN || !d->setup->queens_skip || d->setup->seats != 2) return false;
    for (Mask then = hand & FITTING(SUIT(card), QUEEN); then; then &= then - 1)
        if (runs_out(d, __builtin_ctzll(then), hand)) return true;
    return false;
}

static int winning_move(const Deal *d, const int *moves, int count) {
    for (int m = 0; m < count && moves[m] < DRAW && !d->twins[d->turn]; m++)
        if (runs_out(d, CARD_OF(moves[m]), d->held[d->turn])) return moves[m];
    return NONE;
}

static int simple(Deal *d, int player, const int *moves, int count) {
    int best = moves[0], highest = -1, luck[52];
    for (int m = 0; m < count && moves[m] < DRAW; m++) {
        int card = CARD_OF(moves[m]), named = NAMED(moves[m]);
        if (named <= 0) luck[card] = below(d, 1024); /* an eight counts as one card, not four */
        int worth = player == EASY || RANK(card) == EIGHT ? 0 : value_of(card);
        int length = player == TEXTBOOK ? holding(d, OF_SUIT(named == NONE ? SUIT(card) : named)) : 0;
        int score = ((worth * 32 + length) * 1024 + luck[card]) * 1024 + below(d, 1024);
        if (score > highest) highest = score, best = moves[m];
    }
    return best;
}

static double danger(const Deal *d, int seat) {
    int count = d->counts[seat];
    return count == 1 ? 16 : count == 2 ? 5 : count == 3 ? 2.5 : 1.5;
}

static int expert(const Deal *d, const int *moves, int count) {
    int best = moves[0], neighbour = next_after(d, NONE), read = NONE;
    double highest = -INFINITY;
    Reading reading;
    for (int m = 0; m < count && moves[m] < DRAW; m++) {
        int card = CARD_OF(moves[m]), rank = RANK(card), effect = effect_of(d, card);
        int suit = NAMED(moves[m]) == NONE ? SUIT(card) : NAMED(moves[m]);
        int left = holding(d, OF_SUIT(suit)) - (rank != EIGHT), follower = next_after(d, card);
        double merit = left + 1.5 * (left > 0);
        merit += rank == EIGHT ? -12 : 0.02 * value_of(card) - 2.0 * (holding(d, OF_RANK(rank)) > 1);
        if (effect == SKIP || effect == DEBT) merit += danger(d, neighbour);
        if (follower == d->turn) {
            merit += 4;
        } else {
            if (read != follower) read_hand(&reading, d, read = follower, unseen(d), false, false);
            merit -= danger(d, follower) * holds(&reading, effect == DEBT ? OF_RANK(rank) : FITTING(suit, rank));
        }
        if (merit > highest) highest = merit, best = moves[m];
    }
    bool unhurried = d->setup->seats <= 3 && holding(d, ~EIGHTS) >= 3 && d->counts[neighbour] > 3;
    return NAMED(best) != NONE && unhurried && moves[count - 1] >= DRAW ? moves[count - 1] : best;
}

static int hoarder(const Deal *d, const int *moves, int count) {
    int move = expert(d, moves, count);
    bool building = d->turns < 12 * d->setup->seats, safe = !d->debt && moves[count - 1] >= DRAW;
    for (int suit = 0; suit < 4; suit++) building &= holding(d, OF_SUIT(suit)) < 5;
    for (int seat = 0; seat < d->setup->seats; seat++) safe &= seat == d->turn || d->counts[seat] > 2;
    bool wasteful = NAMED(move) != NONE && d->counts[d->turn] > 2;
    return (building || wasteful) && safe ? moves[count - 1] : move;
}
