/* Plays training deals and turns them into lessons. tools/train/simulator.py builds and calls it,
   giving FEATURES, WIDE and NARROW: the sizes of the network's layers. */

#include "deal.h"
#include "reading.h"
#include "features.h"
#include "opponents.h"

typedef struct {
    const int32_t *limits;
    const float *sums; /* for each feature and each of its values, what it adds to the first layer */
    const float *wide_biases, *weights, *narrow_biases, *output_weights, *output_bias;
} Network;

typedef struct {
    int32_t hoard_below, hoard_rounds;
    float random_moves, appetite, lambda;
} Manner;

typedef struct { int seat; float best; bool explored; } Decision;

static float chance(const Network *net, const Row row) {
    float wide[WIDE], narrow[NARROW], odds = *net->output_bias;
    memcpy(wide, net->wide_biases, sizeof wide);
    memcpy(narrow, net->narrow_biases, sizeof narrow);
    const float *sums = net->sums;
    for (int f = 0; f < FEATURES; sums += WIDE * net->limits[f++]) {
        if (!row[f]) continue;
        const float *adds = sums + WIDE * ((row[f] < net->limits[f] ? row[f] : net->limits[f]) - 1);
        for (int i = 0; i < WIDE; i++) wide[i] += adds[i];
    }
    int active[WIDE], actives = 0;
    for (int i = 0; i < WIDE; i++) active[actives] = i, actives += wide[i] > 0;
    for (int n = 0; n < actives; n++)
        for (int j = 0; j < NARROW; j++) narrow[j] += wide[active[n]] * net->weights[active[n] * NARROW + j];
    for (int j = 0; j < NARROW; j++) odds += (narrow[j] > 0 ? narrow[j] : 0) * net->output_weights[j];
    return 1 / (1 + expf(-odds));
}

/* As engine/ai/master.py chooses. A learner also explores, and fills in its row and decision. */
static int think(Deal *d, const Network *net, const Manner *manner, const int *legal, int count,
                 uint8_t *row, Decision *decision) {
    int moves[MOST_MOVES], allowed = count, won = winning_move(d, legal, count);
    memcpy(moves, legal, count * sizeof(int));
    bool may_hoard = d->counts[d->turn] - (d->deciding != NONE) < manner->hoard_below
        && d->turns < manner->hoard_rounds * d->setup->seats;
    if (won != NONE) moves[0] = won, allowed = 1;
    else if (!may_hoard && !d->debt && count > 1 && legal[count - 1] >= DRAW) allowed--;
    if (allowed == 1 && !decision) return moves[0];

    /* An experiment may be any legal move, so that the coach can judge those too. */
    bool experiment = decision && won == NONE && below(d, 1 << 20) < manner->random_moves * (1 << 20);
    if (experiment) moves[allowed] = legal[below(d, count)];
    Row rows[MOST_MOVES];
    describe(d, moves, allowed + experiment, rows);
    int best = 0;
    float highest = -1, estimate = 0;
    for (int m = 0; m < allowed; m++) {
        float own = chance(net, rows[m]);
        float appeal = own + (decision && moves[m] >= DRAW && !d->debt ? manner->appetite : 0);
        if (appeal > highest) highest = appeal, estimate = own, best = m;
    }
    int chosen = experiment ? allowed : best;
    if (decision) {
        memcpy(row, rows[chosen], sizeof(Row));
        *decision = (Decision){d->turn, won == NONE ? estimate : 1, moves[chosen] != moves[best]};
    }
    return moves[chosen];
}

static void note_position(Deal *d, const int *moves, int count) {
    Row rows[MOST_MOVES];
    describe(d, moves, count, rows);
    note(d, count);
    for (int m = 0; m < count; m++) {
        note(d, moves[m]);
        for (int f = 0; f < FEATURES; f++) note(d, rows[m][f]);
    }
}

/* Plays one deal, and returns how many lessons the first network's seats have written:
   each position chosen, with its TD(lambda) target. Credit does not flow back past an experiment. */
static int play_deal(Deal *d, const Setup *setup, const Network *nets, const Manner *manner, Row *rows,
                     float *targets) {
    Decision decisions[2 * STALEMATE];
    int lessons = 0, moves[MOST_MOVES];
    for (start(d, setup); !over(d);) {
        int player = setup->players[d->turn], count = legal_moves(d, moves), move;
        if (d->trace) note_position(d, moves, count);
        if (player == FIRST_NETWORK) {
            move = think(d, nets, manner, moves, count, rows[lessons], &decisions[lessons]);
            lessons++;
        } else if (player > FIRST_NETWORK) {
            move = think(d, &nets[player - FIRST_NETWORK], manner, moves, count, NULL, NULL);
        } else if ((move = count == 1 ? moves[0] : winning_move(d, moves, count)) == NONE) {
            move = player == EXPERT ? expert(d, moves, count)
                : player == HOARDER ? hoarder(d, moves, count) : simple(d, player, moves, count);
        }
        note(d, move);
        make_move(d, move);
    }
    float target[MOST_SEATS];
    for (int seat = 0; seat < setup->seats; seat++) target[seat] = seat == d->winner;
    for (int n = lessons; n--;) {
        float *own = &target[decisions[n].seat], trust = decisions[n].explored ? 0 : manner->lambda;
        targets[n] = *own;
        *own = trust * *own + (1 - trust) * decisions[n].best;
    }
    return lessons;
}

/* Stops early rather than overrun `room` lessons. `outcomes` gets each deal's winner and turns. */
int play(const Setup *setups, int deals, uint64_t seed, const Network *nets, const Manner *manner,
         Row *rows, float *targets, int room, int32_t (*outcomes)[2], int32_t *trace) {
    Deal d;
    d.random = seed;
    d.trace = trace;
    int lessons = 0;
    for (int n = 0; n < deals && lessons + 2 * STALEMATE <= room; n++) {
        lessons += play_deal(&d, &setups[n], nets, manner, rows + lessons, targets + lessons);
        outcomes[n][0] = d.winner;
        outcomes[n][1] = d.turns;
    }
    return lessons;
}
