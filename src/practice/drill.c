#include "practice/drill.h"

#include "base/text.h"
#include "games/games.h"
#include "record/document.h"
#include "record/read/reader.h"

#include <assert.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* Reading the repertoire */

static bool begin_repertoire(struct repertoire *repertoire, const struct game *game,
                             const struct position *root, const char *side, struct error *error)
{
    *repertoire = (struct repertoire){.game = game, .side = root->turn};
    return !side || game_parse_side(game, side, &repertoire->side) ||
           error_set(error, "usage", "'%.40s' is not a side. Choose white or black.", side);
}

static bool add_reading(struct repertoire *repertoire, const struct reading *reading,
                        const struct drill_request *request, struct error *error)
{
    const struct record *record = &reading->record;
    const struct game *game = repertoire->game ? repertoire->game : request->game;
    if (!reading_accept(reading, error))
        return false;
    if (game && record->game != game) {
        error_set(error, "other-game", "this game is of %s, and the drill is of %s",
                  record->game->name, game->name);
        error->line = reading->line;
        error->column = 1;
        return false;
    }
    if (!repertoire->game &&
        !begin_repertoire(repertoire, record->game, &record->start, request->side, error))
        return false;
    repertoire_add_record(repertoire, record);
    return true;
}

static bool read_file(struct repertoire *repertoire, const struct drill_request *request,
                      struct error *error)
{
    const struct reader_options options = {
        .game = request->game, .encoding = request->encoding, .schema = &document_schema};
    struct reader *reader = reader_open(request->subject, &options, error);
    bool sound = reader != NULL;
    for (const struct reading *reading; sound && (reading = reader_next(reader)) != NULL;)
        sound = add_reading(repertoire, reading, request, error);
    sound = sound && !reader_failed(reader, error);
    reader_close(reader);
    if (sound)
        repertoire_drop_mistakes(repertoire);
    return sound;
}

/* An empty subject stands for the start. */
static bool find_in_game(struct catalogue *openings, const struct game *game, const char *subject,
                         struct error *error)
{
    catalogue_fill(openings, game);
    if (*subject)
        return catalogue_narrow(openings, subject, error);
    openings->openings[0] = (struct known_opening){.position = game->rules.start};
    openings->count = 1;
    return true;
}

/* Names and numbers belong to one game, and moves to whichever they are legal in. */
static bool find_openings(struct catalogue *openings, const struct drill_request *request,
                          struct error *error)
{
    const char *subject = request->subject;
    const struct game *named = games_find(subject);
    if (named || request->game)
        return find_in_game(openings, named ? named : request->game, named ? "" : subject, error);
    if (!*subject)
        return find_in_game(openings, catalogue_game(request->likeliest), "", error);
    struct error elsewhere;
    for (int i = 0; i < GAME_COUNT; i++)
        if (find_in_game(openings, games_at(i), subject, &elsewhere))
            return true;
    const bool has_moves = strchr(subject, '-') && strpbrk(subject, "0123456789");
    return find_in_game(openings, catalogue_game(has_moves ? request->likeliest : NULL), subject,
                        error);
}

static bool read_subject(struct drill *drill, const struct drill_request *request,
                         struct error *error)
{
    struct repertoire *repertoire = &drill->repertoire;
    struct catalogue openings;
    struct stat file;
    drill->from_file = stat(request->subject, &file) == 0 && !S_ISDIR(file.st_mode);
    if (!drill->from_file && !find_openings(&openings, request, error)) {
        const char *dot = strrchr(request->subject, '.');
        drill->from_file = strchr(request->subject, '/') || (dot && text_is_letter(dot[1]));
        if (!drill->from_file)
            return false;
    }
    if (drill->from_file)
        return read_file(repertoire, request, error);
    if (!begin_repertoire(repertoire, openings.game, &openings.openings[0].position, request->side,
                          error))
        return false;
    for (int i = 0; i < openings.count; i++)
        repertoire_add_book(repertoire, &openings.openings[i]);
    return true;
}

bool drill_open(struct drill *drill, const struct drill_request *request, bool lasting,
                struct error *error)
{
    *drill = (struct drill){.lasting = lasting};
    if (!read_subject(drill, request, error))
        return false;
    if (drill_count(drill).asked == 0)
        return error_set(error, "usage", "The %s has no move for %s%s.",
                         drill->from_file ? "file" : "book", side_title(drill->repertoire.side),
                         drill->from_file ? "" : " after that");
    if (lasting)
        drill_progress_load(&drill->progress, &drill->unsaved);
    return true;
}

void drill_free(struct drill *drill)
{
    repertoire_free(&drill->repertoire);
    drill_progress_free(&drill->progress);
}

/* Choosing what to ask */

int drill_due_node(const struct drill *drill, int except)
{
    const struct drill_progress *progress = &drill->progress;
    int chosen = NO_PLACE;
    int earliest = progress->answers + 1;
    for (int i = 0; i < progress->count; i++) {
        const struct drill_card *card = &progress->cards[i];
        const int node = repertoire_find(&drill->repertoire, &card->position);
        if (card->due != NEVER_DUE && card->due < earliest && node != except &&
            repertoire_asks(&drill->repertoire, &card->position)) {
            chosen = node;
            earliest = card->due;
        }
    }
    return chosen;
}

/* The right answers in a row to the next question. Where none comes, it is more than any. */
static int familiarity(const struct drill *drill, const struct position *position)
{
    const struct repertoire *repertoire = &drill->repertoire;
    if (position->turn == repertoire->side) {
        const struct drill_card *card = drill_progress_find(&drill->progress, position);
        return !repertoire_asks(repertoire, position) ? INT_MAX : card ? card->right : 0;
    }
    struct move_list replies;
    repertoire_moves(repertoire, position, &replies);
    int least = INT_MAX;
    for (int i = 0; i < replies.count; i++) {
        const struct position after = game_after(repertoire->game, position, replies.moves[i]);
        const int known = familiarity(drill, &after);
        least = known < least ? known : least;
    }
    return least;
}

/* The search for the least familiar of some positions. Start with `{INT_MAX, 0}`. */
struct weakest {
    int familiarity;
    uint32_t equals;
};

/* Whether this position is the choice so far. Among equals each is as likely as another. */
static bool weakest_offer(struct weakest *weakest, const struct drill *drill,
                          const struct position *position, struct random *random)
{
    const int known = familiarity(drill, position);
    if (known < weakest->familiarity)
        *weakest = (struct weakest){known, 0};
    return known == weakest->familiarity && random_below(random, ++weakest->equals) == 0;
}

int drill_choose_root(const struct drill *drill, struct random *random)
{
    const struct repertoire_node *nodes = drill->repertoire.nodes;
    struct weakest weakest = {INT_MAX, 0};
    int chosen = NO_PLACE;
    for (int i = 0; i < drill->repertoire.node_count; i++)
        if (nodes[i].is_root && weakest_offer(&weakest, drill, &nodes[i].position, random))
            chosen = i;
    assert(chosen != NO_PLACE);
    return chosen;
}

bool drill_choose_reply(const struct drill *drill, const struct position *position,
                        struct random *random, struct move *reply)
{
    assert(position->turn != drill->repertoire.side);
    struct weakest weakest = {INT_MAX, 0};
    struct move_list replies;
    repertoire_moves(&drill->repertoire, position, &replies);
    for (int i = 0; i < replies.count; i++) {
        const struct position after =
            game_after(drill->repertoire.game, position, replies.moves[i]);
        if (weakest_offer(&weakest, drill, &after, random))
            *reply = replies.moves[i];
    }
    return replies.count > 0;
}

void drill_note(struct drill *drill, const struct position *position, bool right)
{
    assert(repertoire_asks(&drill->repertoire, position));
    const struct game *game = drill->repertoire.game;
    if (drill->lasting)
        drill->lasting =
            drill_progress_store(&drill->progress, game, position, right, &drill->unsaved);
    else
        drill_progress_note(&drill->progress, game, position, right);
}

struct drill_tally drill_count(const struct drill *drill)
{
    struct drill_tally tally = {0};
    for (int i = 0; i < drill->repertoire.node_count; i++) {
        const struct position *position = &drill->repertoire.nodes[i].position;
        if (!repertoire_asks(&drill->repertoire, position))
            continue;
        const struct drill_card *card = drill_progress_find(&drill->progress, position);
        tally.asked++;
        tally.known += card && card->right > 0;
        tally.missed += card && card->right == 0;
    }
    return tally;
}
