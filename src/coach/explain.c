/* Puts a game's proposals through their trials, and adds what only a search can see. */
#include "coach/evidence.h"

#include "core/game.h"
#include "core/notation.h"
#include "view/style.h"

#include <assert.h>

enum {
    THREAT_PLIES = 7, /* a win that is further away is no immediate threat */
    MOST_URGENT = 4
};

static const double better_chances = 0.6;
static const double poison =
    0.15; /* a gain that costs more of the chances is not one to point at */

struct explainer {
    struct analyst *analyst;
    const struct line_step *step;
    const struct position *position; /* the step's */
    struct promise result;           /* who is proven to win, if anyone */
    struct explanation *explanation;
};

static bool has_finding(const struct explanation *explanation, enum finding_kind kind,
                        enum side side)
{
    for (int i = 0; i < explanation->count; i++)
        if (explanation->findings[i].kind == kind && explanation->findings[i].side == side)
            return true;
    return false;
}

/* Inserts a finding after all that are as urgent. */
static void accept(struct explanation *explanation, const struct finding *finding,
                   const struct promise *promise)
{
    if (explanation->count == MAX_PROPOSALS)
        return;
    int place = explanation->count++;
    for (; place > 0 && explanation->findings[place - 1].kind > finding->kind; place--) {
        explanation->findings[place] = explanation->findings[place - 1];
        explanation->promises[place] = explanation->promises[place - 1];
    }
    explanation->findings[place] = *finding;
    explanation->promises[place] = *promise;
}

static uint64_t move_ends(struct move move)
{
    return bit(move.from) | bit(move.to);
}

static void find_exact(struct explainer *explainer)
{
    const struct position *position = explainer->position;
    const struct search_line *best = &explainer->explanation->best;
    const enum value value = endgames_probe(explainer->analyst->tables, position).value;
    struct finding finding = {.kind = FINDING_EXACT, .side = position->turn};
    struct sentence *words = &finding.words;
    if (value == VALUE_DRAW) {
        sentence_add(words, "The endgame tables show a draw with best play.");
    } else if (score_is_decided(best->score)) {
        finding.side = best->score > 0 ? position->turn : side_other(position->turn);
        explainer->result = (struct promise){PROMISE_WIN, finding.side, *position, 0};
        sentence_add(words, "%s%s ", value == VALUE_UNKNOWN ? "" : "The endgame tables show that ",
                     side_title(finding.side));
        phrase_win(words, wins_length(explainer->analyst, position, best->score));
        if (best->score > 0) {
            finding.squares = move_ends(best->moves[0]);
            sentence_add(words, ", %swith %s", wins_within(best->score, 1) ? "" : "starting ",
                         move_name(explainer->analyst->game, best->moves[0]).text);
        }
        sentence_add(words, ".");
    } else if (value != VALUE_UNKNOWN) {
        const enum side winner = value == VALUE_WIN ? position->turn : side_other(position->turn);
        sentence_add(words, "The endgame tables favour %s, but the game may be drawn first, by ",
                     side_title(winner));
        phrase_draw_rules(words, explainer->analyst->game);
        sentence_add(words, ".");
    } else {
        return;
    }
    accept(explainer->explanation, &finding, &explainer->result);
}

/* A quick win that the other side would have if it were to move, and that can still be met. */
static void find_threat(struct explainer *explainer)
{
    const struct game *game = explainer->analyst->game;
    const struct line_step step = step_for(explainer->step, side_other(explainer->position->turn));
    const struct position passed = step.position;
    if (explainer->result.kind != PROMISE_NONE ||
        has_finding(explainer->explanation, FINDING_CAPTURE, explainer->position->turn) ||
        has_finding(explainer->explanation, FINDING_THREAT, passed.turn))
        return;
    const struct search_line threat = evidence_glance(explainer->analyst, &step, NULL);
    if (!wins_within(threat.score, THREAT_PLIES))
        return;
    struct finding finding = {
        .kind = FINDING_THREAT, .side = passed.turn, .squares = move_ends(threat.moves[0])};
    sentence_add(&finding.words, "%s threatens %s, which ", side_title(passed.turn),
                 move_name(game, threat.moves[0]).text);
    phrase_win(&finding.words, wins_length(explainer->analyst, &passed, threat.score));
    sentence_add(&finding.words, ".");
    accept(explainer->explanation, &finding,
           &(struct promise){PROMISE_WIN, passed.turn, passed, 0});
}

/* The line of a move by either side. The main search knows more than a glance of its own move. */
static struct search_line line_of_move(const struct explainer *explainer,
                                       const struct line_step *start, struct move move)
{
    struct search_line line = explainer->explanation->best;
    if (start->position.turn != explainer->position->turn || !move_equal(line.moves[0], move)) {
        const struct move_list only = moves_only(move);
        return evidence_glance(explainer->analyst, start, &only);
    }
    evidence_extend(explainer->analyst, &start->position, &line);
    return line;
}

/* Adds what the proposal's move wins, if it wins pieces: those, or the game along with them. */
static bool try_gain(struct explainer *explainer, struct proposal *proposal,
                     struct promise *promise)
{
    const struct game *game = explainer->analyst->game;
    const enum side side = position_owner(explainer->position, proposal->move.from);
    const bool to_move = side == explainer->position->turn;
    const struct line_step step = step_for(explainer->step, side);
    const struct position *start = &step.position;
    const struct search_line line = line_of_move(explainer, &step, proposal->move);
    const double cost =
        score_chances(game, explainer->explanation->best.score) - score_chances(game, line.score);
    if (to_move && cost > poison)
        return false;
    const struct gain gain = evidence_gain(explainer->analyst, start, &line);
    if (gain.plies == 0 || (proposal->finding.kind == FINDING_SHOT && gain.given == 0))
        return false;
    struct sentence *words = &proposal->finding.words;
    const bool wins = line.score >= SCORE_DECIDED;
    if (!to_move)
        sentence_add(words, " If %s ignores it,", side_title(explainer->position->turn));
    sentence_add(words, " %s ", move_name(game, proposal->move).text);
    if (!wins || gain.given > 0)
        phrase_gain(words, sentence_piece_noun(game, start), &gain, step.move.captures);
    if (wins)
        sentence_add(words, "%swins the game", gain.given > 0 ? ", and " : "");
    sentence_add(words, gain.plies > 1 ? ": " : "");
    const int shown = phrase_line(words, game, &line, 1, gain.plies);
    if (wins)
        (void)phrase_rest_of_win(words, game, start, &line, shown);
    sentence_add(words, ".");
    *promise = gain.promise;
    if (wins)
        *promise = (struct promise){PROMISE_WIN, side, gain.promise.position, 0};
    return true;
}

static bool try_race(const struct explainer *explainer, struct finding *finding,
                     struct promise *promise)
{
    *promise = explainer->result;
    sentence_add(&finding->words,
                 promise->side == finding->side ? " %s wins the race." : " But %s is faster.",
                 side_title(promise->side));
    return promise->kind == PROMISE_WIN;
}

static bool stands_better(const struct explainer *explainer, enum side side)
{
    const int score = explainer->explanation->best.score;
    return score_chances(explainer->analyst->game,
                         side == explainer->position->turn ? score : -score) >= better_chances;
}

static bool passes(struct explainer *explainer, struct proposal *proposal, struct promise *promise)
{
    struct finding *finding = &proposal->finding;
    switch (proposal->trial) {
    case TRIAL_RACE:
        return try_race(explainer, finding, promise);
    case TRIAL_AHEAD:
        return stands_better(explainer, finding->side);
    case TRIAL_GAIN:
        return !has_finding(explainer->explanation, finding->kind, finding->side) &&
               try_gain(explainer, proposal, promise);
    case TRIAL_BONUS:
        (void)try_gain(explainer, proposal, promise);
        break;
    case TRIAL_NONE:
        break;
    }
    return true;
}

/* The least urgent kind that is worth saying. Once the result is known, or a blow is in the air,
 * slow advice only distracts. */
static enum finding_kind least_urgent(const struct explanation *explanation)
{
    const int score = explanation->best.score;
    if (wins_within(score, 1))
        return FINDING_EXACT;
    if (wins_within(-score, 2))
        return FINDING_THREAT;
    if (explanation->findings[0].kind == FINDING_EXACT)
        return FINDING_HANGING;
    return explanation->findings[0].kind <= FINDING_SHOT ? FINDING_EXCHANGE : FINDING_CENTRE;
}

static int count_urgent(const struct explanation *explanation)
{
    int count = 0;
    while (count < explanation->count && count < MOST_URGENT &&
           explanation->findings[count].kind <= least_urgent(explanation))
        count++;
    return count;
}

void coach_explain(struct analyst *analyst, const struct line *line,
                   struct explanation *explanation)
{
    explanation->count = explanation->urgent = explanation->best.length = 0;
    if (line_ending(line) != ENDING_NONE)
        return;
    evidence_begin(analyst);
    explanation->best = evidence_search(analyst, line, NULL, 1);
    wins_hasten(analyst, step_last(line), &explanation->best);
    struct explainer explainer = {
        .analyst = analyst,
        .position = line_position(line),
        .step = step_last(line),
        .explanation = explanation,
    };
    find_exact(&explainer);
    struct proposals proposals = {.game = analyst->game, .position = explainer.position};
    analyst->game->advice->propose(&proposals);
    for (int i = 0; i < proposals.count; i++) {
        struct promise promise = {0};
        if (passes(&explainer, &proposals.list[i], &promise))
            accept(explanation, &proposals.list[i].finding, &promise);
    }
    find_threat(&explainer);
    explanation->urgent = count_urgent(explanation);
}

uint64_t explanation_squares(const struct explanation *explanation)
{
    assert(explanation->urgent <= explanation->count);
    uint64_t squares = 0;
    for (int i = 0; i < explanation->urgent; i++)
        squares |= explanation->findings[i].squares;
    return squares;
}

void explanation_print(FILE *out, bool colour, int columns, const struct line *line,
                       const struct explanation *explanation)
{
    for (int i = 0; i < explanation->urgent; i++)
        style_print(out, colour, STYLE_PLAIN, columns, explanation->findings[i].words.text);
    if (explanation->urgent > 0)
        return;
    const struct search_line *best = &explanation->best;
    struct sentence words = {0};
    if (best->length == 0) {
        line_describe_ending(line, words.text, sizeof words.text);
    } else {
        sentence_add(&words, "Nothing stands out. Play may go ");
        phrase_line(&words, line->game, best, 0, SHOWN_PLIES);
    }
    sentence_add(&words, ".");
    style_print(out, colour, STYLE_PLAIN, columns, words.text);
}
