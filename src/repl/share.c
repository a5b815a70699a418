#include "repl/share.h"

#include "base/text.h"
#include "record/edit.h"
#include "repl/display.h"
#include "repl/play.h"
#include "repl/tty.h"
#include "session/share.h"
#include "view/scoresheet.h"

#include <errno.h>
#include <grp.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    NAME_COLUMNS = 12 /* in the panel */
};

/* In a message, what stands between backquotes is run by a click. The friend's words never are. */
static struct sentence inert(const char *text)
{
    struct sentence words = {""};
    sentence_add(&words, "%s", text);
    for (char *quote = words.text; (quote = strchr(quote, '`')) != NULL;)
        *quote = '\'';
    return words;
}

static struct sentence name_of(const struct record *record, enum side side)
{
    const char *name = record->players[side];
    return inert(heading_says_something(name) ? name : side_title(side));
}

static struct sentence friend_of(const struct session *game)
{
    return name_of(&game->record, side_other(game->seat.side));
}

static bool friend_offers(const struct session *game, enum offer offer)
{
    return share_has_offered(&game->record, side_other(game->seat.side), offer);
}

/* News from the file */

/* How the game stood, to tell what an exchange has brought. */
struct standing {
    struct sharing sharing;
    int plies;
    enum result result;
    bool offers[OFFERS]; /* the friend's */
    uint64_t comment;    /* a hash of that on the last move */
};

static struct standing standing_of(const struct session *game)
{
    const struct node *last = node_last(game->record.root);
    return (struct standing){document_sharing(&game->record),
                             last->ply,
                             game->record.result,
                             {friend_offers(game, OFFER_DRAW), friend_offers(game, OFFER_TAKEBACK)},
                             digest_text(0, last->comment)};
}

static void tell_of_move(struct repl *repl)
{
    const struct session *game = &repl->midend.game;
    const struct node *last = node_last(game->record.root);
    struct line line = {0};
    record_line(&game->record, last->parent, &line);
    const struct position *before = line_position(&line);
    screen_caption(&repl->screen, STYLE_STRONG, "%s %s.%s",
                   name_of(&game->record, before->turn).text,
                   narrate_played(repl, before, last->move, false).text,
                   game->cursor != last ? " `last` shows it." : "");
    repl->screen.replay_due = game->cursor == last;
    line_free(&line);
}

static void tell_of_friend(struct repl *repl, const struct standing *was,
                           const struct standing *now)
{
    const struct session *game = &repl->midend.game;
    const enum side side = side_other(game->seat.side);
    const struct sentence name = friend_of(game);
    const char *friend = name.text;
    struct screen *screen = &repl->screen;
    if (now->sharing.holders[side] != was->sharing.holders[side])
        screen_caption(screen, STYLE_PLAIN, "%s has joined the game.", friend);
    if (now->offers[OFFER_DRAW] && !was->offers[OFFER_DRAW])
        screen_caption(screen, STYLE_STRONG, "%s offers a draw. Type `draw` to accept, or play on.",
                       friend);
    if (now->offers[OFFER_TAKEBACK] && !was->offers[OFFER_TAKEBACK])
        screen_caption(screen, STYLE_STRONG,
                       "%s asks to take a move back. Type `accept` to allow it, or play on.",
                       friend);
}

static void tell_news(struct repl *repl, const struct standing *was)
{
    const struct session *game = &repl->midend.game;
    const struct standing now = standing_of(game);
    const struct node *last = node_last(game->record.root);
    struct screen *screen = &repl->screen;
    const size_t messages = screen->message_count;
    const bool seated = session_has_shared_seat(game);
    if (repl->midend.board != game) {
        if (now.plies != was->plies || now.result != was->result ||
            memcmp(now.offers, was->offers, sizeof now.offers) != 0)
            screen_reply(screen, STYLE_STRONG, "There is news in your shared game: `resume`.");
    } else {
        if (now.sharing.takebacks > was->sharing.takebacks)
            screen_caption(screen, STYLE_STRONG, "%s",
                           seated ? "Your move is taken back, as you asked."
                                  : "A move is taken back.");
        else if (now.plies > was->plies)
            tell_of_move(repl);
        if (last->comment && now.comment != was->comment)
            screen_caption(screen, STYLE_PLAIN, "\"%s\"", inert(last->comment).text);
        if (seated)
            tell_of_friend(repl, was, &now);
        if (now.result != was->result) {
            screen_caption(screen, STYLE_STRONG, "The game is over.");
            narrate_ending(repl);
        }
    }
    if (screen->message_count > messages && !repl_is_script(repl))
        tty_write("\a");
}

/* A fault is told once, and again with each move that it holds up. */
static void tell_of_fault(struct repl *repl, const struct error *fault, bool acted)
{
    const struct session *game = &repl->midend.game;
    struct error *told = &repl->sharing.fault;
    struct error warning;
    error_set(&warning, fault->code, "%s", inert(fault->message).text);
    if (!acted && told->code && strcmp(told->message, fault->message) == 0)
        return;
    *told = *fault;
    if (warning.message[strlen(warning.message) - 1] != '.')
        error_append(&warning, ".");
    if (session_has_shared_seat(game))
        error_append(&warning, " Your copy is whole%s.",
                     session_has_unsaved_changes(game) ? ", and your friend lacks the last of it"
                                                       : "");
    if (session_has_shared_seat(game) && !error_is(fault, "cannot-write"))
        error_append(&warning, " `save` writes it there%s.",
                     error_is(fault, "wrong-side") ? ", and `revert` takes the file's" : "");
    display_warning(repl, &warning);
}

static bool is_followed(const struct repl *repl)
{
    const struct session *game = &repl->midend.game;
    return session_has_shared_seat(game) || (!repl_is_script(repl) && share_is_watched(game));
}

void sharing_update(struct repl *repl)
{
    struct session *game = &repl->midend.game;
    struct sharing_state *state = &repl->sharing;
    if (!is_followed(repl)) {
        *state = (struct sharing_state){0};
        return;
    }
    const uint64_t file = share_glance(game);
    const bool acted = record_digest(&game->record) != state->record;
    if (file == state->file && !acted)
        return;
    struct standing was = standing_of(game);
    if (was.sharing.id != state->id) { /* offers are news to whoever takes the game up */
        *state = (struct sharing_state){.id = was.sharing.id};
        memset(was.offers, 0, sizeof was.offers);
        if (share_is_watched(game) && (!was.sharing.holders[0] || !was.sharing.holders[1]))
            screen_caption(&repl->screen, STYLE_PLAIN,
                           "This game is shared, and `share %s` takes a seat in it.",
                           home_name(&game->home));
    }
    /* That also takes in any move that the player has made in another Backrank. */
    storage_save_game(repl, false);
    struct error fault;
    bool restored = false;
    const bool exchanged = share_exchange(game, &restored, &fault);
    storage_save_game(repl, false);
    /* What was written may be gone again by the next glance, which must then not pass as seen. */
    state->file = exchanged ? game->home.bookmark.digest : file;
    state->record = record_digest(&game->record);
    if (!exchanged)
        tell_of_fault(repl, &fault, acted);
    else if (restored)
        screen_reply(&repl->screen, STYLE_PLAIN, "%s was an older copy, and is written again.",
                     home_name(&game->home));
    else if (state->fault.code)
        screen_reply(&repl->screen, STYLE_PLAIN, "%s is in order again.", home_name(&game->home));
    if (exchanged)
        state->fault.code = NULL;
    tell_news(repl, &was);
}

static bool tick_sharing(struct repl *repl)
{
    sharing_update(repl);
    return is_followed(repl);
}

static void describe_sharing(const struct repl *repl, struct scene *scene)
{
    const struct session *game = &repl->midend.game;
    if (repl->midend.board != game || repl_is_script(repl))
        return;
    if (share_is_watched(game))
        scene_add_row(scene, "Watching");
    if (!session_is_shared(game))
        return;
    const struct sentence name = friend_of(game);
    const char *friend = name.text;
    const int length = (int)text_fit(friend, NAME_COLUMNS);
    if (repl->sharing.fault.code)
        scene_add_row(scene, "The file has a fault");
    else if (friend_offers(game, OFFER_TAKEBACK))
        scene_add_row(scene, "%.*s asks to undo", length, friend);
    else if (friend_offers(game, OFFER_DRAW))
        scene_add_row(scene, "%.*s offers a draw", length, friend);
    else if (session_side_on_clock(game) == game->seat.side)
        scene_add_row(scene, "Your move");
    else
        scene_add_row(scene, "Waiting for %.*s", length, friend);
}

const struct task sharing_task = {.tick = tick_sharing, .describe = describe_sharing};

/* The commands that differ in a shared game */

static bool refuse_in_shared_game(const struct call *call)
{
    return error_set(call->error, "shared", "That waits until this shared game is over.");
}

static bool accept(const struct call *call, enum offer offer)
{
    share_accept(call->board, offer);
    if (offer == OFFER_DRAW)
        screen_caption(call->screen, STYLE_PLAIN, "The draw is agreed.");
    else
        screen_caption(call->screen, STYLE_PLAIN, "%s's move is taken back.",
                       friend_of(call->board).text);
    narrate_ending(call->repl);
    return true;
}

static bool run_accept(const struct call *call)
{
    if (friend_offers(call->board, OFFER_TAKEBACK))
        return accept(call, OFFER_TAKEBACK);
    return friend_offers(call->board, OFFER_DRAW)
               ? accept(call, OFFER_DRAW)
               : error_set(call->error, "no-offer", "Nothing is on offer.");
}

static bool run_draw(const struct call *call)
{
    if (friend_offers(call->board, OFFER_DRAW))
        return accept(call, OFFER_DRAW);
    if (!session_expect_draws(call->board, call->error) ||
        !share_offer(call->board, OFFER_DRAW, call->error))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "You offer a draw, which stands until %s moves.",
                 friend_of(call->board).text);
    return true;
}

static bool run_undo(const struct call *call)
{
    if (!share_offer(call->board, OFFER_TAKEBACK, call->error))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "You ask %s to let you take your last move back.",
                 friend_of(call->board).text);
    return true;
}

static bool run_revert(const struct call *call)
{
    if (!share_revert(call->board, call->error))
        return false;
    call->repl->sharing.fault.code = NULL;
    screen_caption(call->screen, STYLE_PLAIN, "This is the game as %s has it.",
                   home_name(&call->board->home));
    return true;
}

/* What the friend has done is taken in first, and only a file with a fault can lose anything. */
static bool save_shared(const struct call *call, bool force)
{
    struct repl *repl = call->repl;
    sharing_update(repl);
    const struct error fault = repl->sharing.fault;
    if (fault.code && !force && !error_is(&fault, "gone") && !error_is(&fault, "cannot-write")) {
        screen_reply(call->screen, STYLE_WARNING, "%s", inert(fault.message).text);
        if (!display_confirm(repl, "Replace it with your copy?"))
            return error_set(call->error, "exists", "Not saved. `save --force` replaces the file.");
    }
    if (!session_keep_review(call->board, false, call->error) ||
        !share_overwrite(call->board, call->error))
        return false;
    repl->sharing.fault.code = NULL;
    screen_reply(call->screen, STYLE_PLAIN, "Saved %s.", home_name(&call->board->home));
    return true;
}

static bool run_save(const struct call *call)
{
    bool force = false;
    bool at_home = false;
    int others = 0;
    for (int i = 0; i < call->count; i++) {
        char path[FILE_PATH_SIZE];
        if (words_choice("--force|-f", call->words[i]) >= 0)
            force = true;
        else if (call_read_path(call, call->words[i], path) &&
                 (home_is_at(&call->board->home, path) ||
                  strcmp(path, home_name(&call->board->home)) == 0))
            at_home = true;
        else
            others++;
    }
    if (session_has_shared_seat(call->board) && others == 0)
        return save_shared(call, force);
    if (at_home && others > 0)
        return error_set(call->error, "shared", "That file is for the shared game alone.");
    if (others == 0 && !force &&
        !display_confirm(call->repl, "Change the game that others are playing?"))
        return error_set(call->error, "shared", "Not saved. `save FILE` keeps a copy.");
    struct call usual = *call;
    usual.command = prompt_command_find(call->repl, "save");
    return usual.command->run(&usual);
}

/* The first two hold after the end too. */
static const struct prompt_command shared_rows[] = {
    {.name = "save", .operands = "FILE", .most = 3, .run = run_save},
    {.name = "revert", .run = run_revert},
    {.name = "undo", .run = run_undo},
    {.name = "draw", .run = run_draw},
    {.name = "accept", .run = run_accept},
};

const struct prompt_command *sharing_command(const struct repl *repl,
                                             const struct prompt_command *command)
{
    static const struct prompt_command refused = {
        .name = "", .most = FREE_TEXT, .run = refuse_in_shared_game};
    const struct session *board = repl->midend.board;
    const bool live = session_is_shared(board);
    if (share_is_watched(board) && !repl_is_script(repl) && strcmp(command->name, "save") == 0)
        return &shared_rows[0];
    if (!session_has_shared_seat(board) ||
        (strcmp(command->name, "undo") == 0 && session_edit_to_undo(board)))
        return command;
    for (size_t i = 0; i < (live ? COUNT_OF(shared_rows) : 2); i++)
        if (strcmp(command->name, shared_rows[i].name) == 0)
            return &shared_rows[i];
    const bool barred =
        command->helps || words_choice("review|go|side|opponent|clock", command->name) >= 0;
    return live && barred ? &refused : command;
}

/* `share` */

/* From now on no link is followed. */
static bool resolve(const char *path, char whole[FILE_PATH_SIZE], struct error *error)
{
    const char *slash = strrchr(path, '/');
    char *file = realpath(path, NULL);
    char folder[FILE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - path) + 1 : 0, path);
    char *above = file ? NULL : realpath(folder, NULL);
    bool resolved = true;
    if (file)
        snprintf(whole, FILE_PATH_SIZE, "%s", file);
    else if (above)
        resolved = file_join(whole, above, slash ? slash + 1 : path, error);
    else
        resolved = error_set(error, "cannot-write", "cannot write %s: %s", path, strerror(errno));
    free(file);
    free(above);
    return resolved;
}

static void tell_who_can_write(struct repl *repl, const char *path)
{
    struct stat file;
    const enum writers writers = share_writers(path);
    const struct group *group = stat(path, &file) == 0 ? getgrgid(file.st_gid) : NULL;
    if (writers == WRITERS_OWNER)
        screen_caption(&repl->screen, STYLE_WARNING,
                       "No other user of this machine can write it. Unless the folder is synced, "
                       "choose one that you both can write.");
    else if (writers == WRITERS_GROUP)
        screen_caption(&repl->screen, STYLE_PLAIN, "On this machine, they must be in %s%s.",
                       group ? "the group " : "the file's group", group ? group->gr_name : "");
    else
        screen_caption(&repl->screen, STYLE_PLAIN, "Anyone on this machine can write it.");
}

static void tell_of_seat(struct repl *repl)
{
    const struct session *game = &repl->midend.game;
    if (!session_has_shared_seat(game)) {
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "No seat is free, so you watch. If one is yours, add your side to `share`.");
        return;
    }
    const bool alone = document_sharing(&game->record).holders[side_other(game->seat.side)] == 0;
    screen_caption(&repl->screen, STYLE_PLAIN, "You play %s in %s.%s", side_title(game->seat.side),
                   home_name(&game->home), alone ? " Your friend joins by sharing it too." : "");
    if (alone)
        tell_who_can_write(repl, game->home.path);
}

/* A game with no file of its own becomes the shared one, and any other is kept as it is. */
static bool share_board(struct repl *repl, const char *path, int side, struct error *error)
{
    struct midend *midend = &repl->midend;
    struct session *game = &midend->game;
    struct session shared;
    if (session_is_shared(game))
        return error_set(error, "shared", "This game is shared in %s. `new` starts another.",
                         home_name(&game->home));
    if (!share_begin(&shared, game, path, side, &midend->settings, error))
        return false;
    if (game->home.path) {
        repl_replace_game(repl, &shared, (struct saved_ticket){0});
    } else {
        session_free(game);
        *game = shared;
        midend->has_game = true;
        repl_return_to_play(repl);
    }
    saved_games_disown(midend->saved, path);
    return true;
}

struct seat_search {
    const char *path;
    int number; /* of the kept game, or 0 */
};

static bool seek_seat(int number, const struct session *session, time_t played, void *context)
{
    struct seat_search *search = context;
    (void)played;
    if (session_is_shared(session) && home_is_at(&session->home, search->path))
        search->number = number;
    return search->number == 0;
}

/* The number of the kept game that goes on in this file, or 0. */
static int find_own_copy(struct repl *repl, const char *path)
{
    struct seat_search search = {path, 0};
    saved_games_browse(repl->midend.saved, seek_seat, &search);
    return search.number;
}

/* A file that is gone or has a fault is no reason to give up the player's own copy. */
static bool open_shared(struct repl *repl, const char *path, int side, struct error *error)
{
    struct midend *midend = &repl->midend;
    const bool exists = access(path, F_OK) == 0;
    const bool on_board = session_is_shared(&midend->game) && home_is_at(&midend->game.home, path);
    const int kept = on_board || (!exists && midend->has_game) ? 0 : find_own_copy(repl, path);
    if (on_board && !exists) {
        repl_return_to_play(repl);
        return share_overwrite(&midend->game, error);
    }
    if (!exists && kept == 0)
        return midend->has_game
                   ? share_board(repl, path, side, error)
                   : error_set(error, "no-file", "First choose a game, by its number or its name.");
    struct loaded loaded = {0};
    const struct game_source source = {.path = path, .number = 1};
    const bool read = midend_read_game(midend, &source, &loaded, error);
    const bool is_game = read && loaded.kind == DOCUMENT_GAME && loaded.alone;
    const bool is_shared = is_game && document_sharing(&loaded.session.record).id != 0;
    session_free(&loaded.session);
    if (!is_shared && on_board) {
        repl_return_to_play(repl);
    } else if (!is_shared && kept != 0) {
        if (!repl_take_kept(repl, kept, error))
            return false;
    } else if (read && !is_game) {
        return error_set(error, "exists", "%s holds more than one game, so choose a new name.",
                         path);
    } else if (!read || !repl_load(repl, &source, error)) {
        error_name_file(error, path);
        return false;
    }
    if (!midend->game.home.path)
        return error_set(error, "exists", "%s is no game to share, so choose a new name.", path);
    return share_join(&midend->game, side, &midend->settings, error);
}

bool repl_share(struct repl *repl, const char *path, int side, struct error *error)
{
    char whole[FILE_PATH_SIZE];
    if (!resolve(path, whole, error) || !open_shared(repl, whole, side, error))
        return false;
    repl->sharing = (struct sharing_state){0};
    tell_of_seat(repl);
    return true;
}

static bool run_share(const struct call *call)
{
    char path[FILE_PATH_SIZE];
    enum side side = SIDE_WHITE;
    if (call->count == 0 ||
        (call->count > 1 && !game_parse_side(session_game(call->board), call->words[1], &side)))
        return call_refuse_usage(call);
    call->midend->has_game = call->midend->has_game || repl_is_script(call->repl);
    return call_read_path(call, call->words[0], path) &&
           repl_share(call->repl, path, call->count > 1 ? (int)side : SIDE_TO_MOVE, call->error);
}

/* By message */

/* The date tells the game from an earlier one between the same players. */
static void add_as_line(struct buffer *line, const struct session *session)
{
    const struct record *game = &session->record;
    struct record bare;
    if (!record_from_line(&bare, &session->line, &(struct error){0}))
        return;
    bare.result = session_result(session);
    for (int side = 0; side < SIDES; side++)
        record_set_text(&bare.players[side], game->players[side]);
    if (heading_tag(game, "Date"))
        record_set_tag(&bare, "Date", heading_tag(game, "Date"));
    char *text = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&text, &length);
    record_write(stream, &bare, FORMAT_PDN);
    memory_stream_close(stream);
    for (char *rest = text, *row; (row = strsep(&rest, "\n")) != NULL;) {
        if (*row == '\0' || *row == '%' || strcmp(row, "[Result \"*\"]") == 0)
            continue;
        buffer_add(line, " ", line->length > 0);
        buffer_add(line, row, strlen(row));
    }
    free(text);
    record_free(&bare);
}

static void sit_by_message(struct session *game, enum side side)
{
    if (game->seat.kind != SEAT_NONE || game->computer.plays || session_is_over(game))
        return;
    game->seat = (struct seat){.kind = SEAT_BY_MESSAGE, .side = side};
    game->bottom = side;
}

/* The player signs their side if it has no name, unless the game has theirs on the other. */
static void sign(struct session *game, const char *name)
{
    char **own = &game->record.players[game->seat.side];
    char **other = &game->record.players[side_other(game->seat.side)];
    if (*other && strcmp(*other, game->own_name) == 0)
        record_set_text(other, NULL);
    if (*name != '\0' && !heading_says_something(*own) && !(*other && strcmp(*other, name) == 0))
        record_set_text(own, name);
}

/* The fixed display would break the line, so it makes way until Enter is pressed. */
static void show_for_copying(struct repl *repl, const char *line)
{
    enum display *display = &repl->midend.settings.display;
    fprintf(screen_open_page(&repl->screen, MESSAGE_REPLY), "%s\n", line);
    if (display_in_use(repl) != DISPLAY_FIXED)
        return;
    *display = DISPLAY_SCROLL;
    display_show(repl);
    free(display_await_input(repl, "Copy that line, and press Enter.", INFINITY).text);
    *display = DISPLAY_FIXED;
    repl->screen.board_due = true;
}

static bool run_send(const struct call *call)
{
    struct session *game = call->board;
    if (!call_begin_editing(call))
        return false;
    if (!game->cursor->parent)
        return error_set(call->error, "no-move", "There is no move on the board to send.");
    sit_by_message(game, side_other(session_position(game)->turn));
    if (game->seat.kind == SEAT_BY_MESSAGE && !game->home.path)
        sign(game, call->midend->settings.name);
    if (!session_at_end_of_main_line(game))
        screen_reply(call->screen, STYLE_WARNING, "This is the line on the board, up to %s:",
                     scoresheet_name(&game->record, game->cursor).text);
    struct buffer line = {0};
    add_as_line(&line, game);
    show_for_copying(call->repl, buffer_text(&line));
    buffer_free(&line);
    return true;
}

/* How a pasted line stands to a game that the player has, from the least to the most alike. */
enum kinship {
    KIN_NONE,
    KIN_DEPARTS,
    KIN_EARLIER,
    KIN_SAME,
    KIN_GOES_ON
};

struct match {
    const struct record *pasted;
    enum kinship kinship;
    int score;
    int number;            /* of the kept game, or 0 for the one on the board */
    struct sentence about; /* how the two differ, for a question */
};

/* How many names and dates agree, or -1 where any differs. */
static int count_agreeing(const struct record *a, const struct record *b)
{
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        if (!heading_says_something(a->players[side]) || !heading_says_something(b->players[side]))
            continue;
        if (strcmp(a->players[side], b->players[side]) != 0)
            return -1;
        count++;
    }
    const char *ours = heading_tag(a, "Date");
    const char *theirs = heading_tag(b, "Date");
    if (!ours || !theirs)
        return count;
    return strcmp(pdn_date_of(ours).text, pdn_date_of(theirs).text) == 0 ? count + 1 : -1;
}

/* Many games open alike, so one that departs must have a name, the date or half its moves too. */
static enum kinship kinship_of(const struct record *ours, const struct record *pasted, int common,
                               int agreeing)
{
    const int plies = node_last(ours->root)->ply;
    const bool has_more = common < node_last(pasted->root)->ply;
    if (common == plies && !has_more && ours->result == pasted->result)
        return KIN_SAME;
    if (ours->result != RESULT_UNFINISHED)
        return KIN_NONE;
    if (common == plies)
        return KIN_GOES_ON;
    if (agreeing == 0 && 2 * common < plies)
        return KIN_NONE;
    return has_more || pasted->result != RESULT_UNFINISHED ? KIN_DEPARTS : KIN_EARLIER;
}

static bool weigh_game(int number, const struct session *session, time_t played, void *context)
{
    struct match *match = context;
    const struct record *ours = &session->record;
    const struct record *pasted = match->pasted;
    (void)played;
    if (ours->game != pasted->game || !position_equal(&ours->start, &pasted->start) ||
        session_has_shared_seat(session))
        return true;
    const int common = share_common_plies(ours, pasted);
    const int agreeing = count_agreeing(ours, pasted);
    if (common == 0 || agreeing < 0)
        return true;
    /* The longest likeness decides, so that an abandoned opening catches no later line. */
    const enum kinship kinship = kinship_of(ours, pasted, common, agreeing);
    const int score = (agreeing * RECORD_MAX_PLIES + common) * (KIN_GOES_ON + 1) + (int)kinship;
    if (kinship == KIN_NONE || score <= match->score)
        return true;
    *match = (struct match){pasted, kinship, score, number, {""}};
    const struct node *mine = node_at(ours->root, common + 1);
    const struct node *theirs = node_at(pasted->root, common + 1);
    const enum side first = ours->game->rules.start.turn;
    sentence_add(&match->about, "your game %.40s v %.40s", name_of(ours, first).text,
                 name_of(ours, side_other(first)).text);
    if (mine)
        sentence_add(&match->about, ", which has %s", scoresheet_name(ours, mine).text);
    if (mine && theirs)
        sentence_add(&match->about, " for its %s", move_name(ours->game, theirs->move).text);
    return true;
}

/* The pasted line becomes the main line, as one edit. */
static bool go_on_with(struct session *game, const struct record *pasted, struct error *error)
{
    struct record *record = &game->record;
    struct patch *patch = session_begin_edit(game, "the pasted line");
    struct node *last = patch_graft(patch, record->root, pasted->root, error);
    const bool done = last && patch_promote(patch, last, error);
    if (done) {
        if (!last->next || pasted->result != RESULT_UNFINISHED)
            record->result = pasted->result;
        for (int side = 0; side < SIDES; side++)
            if (!heading_says_something(record->players[side]))
                record_set_text(&record->players[side], pasted->players[side]);
        share_add_tags(record, pasted);
        session_follow(game, last);
        session_visit(game, last);
    }
    return session_end_change(game, done);
}

enum line_fate {
    LINE_FOLLOWED,
    LINE_ANOTHER_GAME,
    LINE_DROPPED
};

static enum line_fate ask_about(struct repl *repl, const struct match *match)
{
    const bool departs = match->kinship == KIN_DEPARTS;
    screen_reply(&repl->screen, STYLE_WARNING, "That line %s %s.",
                 departs ? "departs from" : "is older than", match->about.text);
    if (departs && display_confirm(repl, "Follow it, with yours as a variation?"))
        return LINE_FOLLOWED;
    if (display_confirm(repl, "Take it as another game?"))
        return LINE_ANOTHER_GAME;
    screen_reply(&repl->screen, STYLE_PLAIN, "Nothing has changed.");
    return LINE_DROPPED;
}

/* A friend's first line has their name, and leaves the side to move to the player. */
static bool is_invitation(const struct record *pasted, enum side mover, const char *name)
{
    const char *own = pasted->players[mover];
    return pasted->result == RESULT_UNFINISHED && !document_computer(pasted).plays &&
           heading_says_something(pasted->players[side_other(mover)]) &&
           (!heading_says_something(own) || strcmp(own, name) == 0);
}

static void take_as_new(struct repl *repl, struct record *pasted)
{
    struct session session;
    session_adopt(&session, *pasted);
    *pasted = (struct record){0};
    const enum side mover = session_position(&session)->turn;
    const bool invited = is_invitation(&session.record, mover, repl->midend.settings.name);
    if (invited)
        sit_by_message(&session, mover);
    repl_replace_game(repl, &session, (struct saved_ticket){0});
    screen_caption(&repl->screen, STYLE_PLAIN, "Took that as a game. %s",
                   invited ? "Make your move, and `send` gives the line to answer with."
                           : "Type `first` and then `next` to step through it.");
}

bool sharing_take_line(struct repl *repl, struct record *pasted, struct error *error)
{
    struct midend *midend = &repl->midend;
    struct session *game = &midend->game;
    struct match match = {.pasted = pasted};
    weigh_game(0, game, 0, &match);
    saved_games_browse(midend->saved, weigh_game, &match);
    const enum line_fate fate = match.kinship == KIN_NONE  ? LINE_ANOTHER_GAME
                                : match.kinship < KIN_SAME ? ask_about(repl, &match)
                                                           : LINE_FOLLOWED;
    if (fate == LINE_ANOTHER_GAME)
        take_as_new(repl, pasted);
    if (fate != LINE_FOLLOWED)
        return true;
    if (match.number > 0 && !repl_take_kept(repl, match.number, error))
        return false;
    repl_return_to_play(repl);
    const uint64_t before = record_digest(&game->record);
    if (!go_on_with(game, pasted, error))
        return false;
    if (record_digest(&game->record) == before) {
        screen_caption(&repl->screen, STYLE_PLAIN, "You have all of that line in this game.");
        return true;
    }
    if (match.kinship != KIN_SAME)
        sit_by_message(game, session_position(game)->turn);
    screen_caption(&repl->screen, STYLE_STRONG, "Your game goes on, up to %s.%s",
                   scoresheet_name(&game->record, game->cursor).text,
                   session_awaits_computer(game) ? " `go` has Backrank move." : "");
    repl->screen.replay_due = true;
    narrate_ending(repl);
    return true;
}

/* Several games at once */

void sharing_tell_of_waiting(struct repl *repl)
{
    const int count = share_count_waiting(repl->midend.saved);
    if (count > 0)
        screen_caption(&repl->screen, STYLE_STRONG, "%d %sgame%s for your move: `games`.", count,
                       repl->midend.has_game ? "other " : "", count == 1 ? " waits" : "s wait");
}

static bool run_name(const struct call *call)
{
    struct settings *settings = &call->midend->settings;
    struct session *game = &call->midend->game;
    if (*call->rest != '\0') {
        if (!settings_set_name(settings, call->rest, call->error))
            return false;
        char **seated = &game->record.players[game->seat.side];
        if (session_is_blank(game))
            session_set_own_name(game, settings->name);
        else if (session_is_shared(game) && !heading_says_something(*seated) && *settings->name)
            record_set_text(seated, settings->name);
    }
    if (*settings->name == '\0')
        screen_reply(call->screen, STYLE_PLAIN, "You have no name. `name Ada` gives you one.");
    else
        screen_reply(call->screen, STYLE_PLAIN, "In new games you are %s.", settings->name);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "share",
     .operands = "FILE [SIDE]",
     .most = 2,
     .help = "Plays a friend through a file that you both can write, or that is synced. A new file "
             "gets the game on the board. In one that exists you take your seat or the free one, "
             "or else watch. `draw` and `undo` then ask your friend, and `accept` agrees.",
     .completion = COMPLETE_FILES,
     .run = run_share},
    {.name = "send",
     .help = "Prints the game as one line, for a chat or a mail. Paste the line that comes back, "
             "and the game goes on.",
     .run = run_send},
    {.name = "name",
     .operands = "[TEXT]",
     .most = FREE_TEXT,
     .help = "Sets the name on your side of new games. `name \"\"` clears it.",
     .run = run_name},
    {0},
};

const struct command_group share_commands = {"Friends", commands};
