/* The commands that enter a game and annotate it. */
#include "base/text.h"
#include "base/words.h"
#include "record/read/reader.h"
#include "repl/display.h"
#include "repl/play.h"
#include "view/scoresheet.h"

#include <string.h>
#include <strings.h>

/* Copies a text for the record, less any quotes round the whole of it. `*text` is NULL for none. */
static bool read_text(const struct call *call, const char *typed, char copy[LINE_SIZE],
                      const char **text)
{
    size_t length = strlen(typed);
    if (length >= 2 && strchr("\"'", *typed) && strchr(typed + 1, *typed) == typed + length - 1) {
        const char *end = typed + length - 1;
        typed = text_skip_spaces(typed + 1);
        length = text_trim(typed, (size_t)(end - typed));
    }
    snprintf(copy, LINE_SIZE, "%.*s", (int)length, typed);
    for (char *at = copy; *at != '\0'; at += length) {
        uint32_t code = 0;
        if (*at == '\t')
            *at = ' ';
        length = text_decode(at, &code);
        if (length == 0 || text_is_control(code))
            return error_set(call->error, "bad-value", "That text %s.",
                             length == 0 ? "is not UTF-8" : "has a control character");
    }
    *text = *copy != '\0' ? copy : NULL;
    return true;
}

static struct sentence name_cursor(const struct session *board)
{
    struct sentence name = {""};
    sentence_add(&name, "%s",
                 board->cursor->parent ? scoresheet_name(&board->record, board->cursor).text
                                       : "the game");
    return name;
}

/* Before any game is chosen, the moves tell which it is. */
static bool read_line(const struct call *call, struct typed_game *typed)
{
    if (!midend_is_choosing(call->midend)) {
        const struct reader_options options = {.game = session_game(call->board)};
        return call_begin_editing(call) && session_expect_live(call->board, call->error) &&
               typed_game(call->rest, options, session_position(call->board), typed, call->error);
    }
    if (!typed_game(call->rest, (struct reader_options){0}, NULL, typed, call->error))
        return false;
    repl_start(call->repl, typed->record.game, &typed->record.start);
    return true;
}

static void tell_of_turn(const struct call *call)
{
    if (session_awaits_computer(call->board))
        screen_caption(call->screen, STYLE_PLAIN,
                       "It is Backrank's turn: `go` has it move, or you can move for it.");
}

static void tell_of_line(const struct call *call, int plies, bool was_in_variation)
{
    const struct session *board = call->board;
    screen_caption(call->screen, STYLE_PLAIN, "Played %d move%s, up to %s.%s", plies,
                   words_plural((uint64_t)plies), name_cursor(board).text,
                   board->in_variation && !was_in_variation
                       ? " That is a variation, which `mainline` leaves."
                       : "");
    tell_of_turn(call);
}

static bool run_line(const struct call *call)
{
    if (*call->rest == '\0')
        return call_refuse_usage(call);
    struct typed_game typed = {0};
    const bool was_in_variation = call->board->in_variation;
    const bool was_timed = game_clock_is_set(&call->board->clock);
    const bool played =
        read_line(call, &typed) && session_add_line(call->board, &typed.record, call->error);
    if (played)
        tell_of_line(call, node_last(typed.record.root)->ply, was_in_variation);
    if (played && was_timed && !game_clock_is_set(&call->board->clock))
        screen_caption(call->screen, STYLE_PLAIN,
                       "The clock is now off. `clock 5m` would set one.");
    if (played && typed.warning.code)
        display_warning(call->repl, &typed.warning);
    record_free(&typed.record);
    return played;
}

static bool run_comment(const struct call *call)
{
    char copy[LINE_SIZE];
    const char *text = NULL;
    if (!call_begin_editing(call) || !read_text(call, call->rest, copy, &text))
        return false;
    const bool had = call->board->cursor->comment || (!text && call->board->cursor->preface);
    if (text || had)
        session_set_comment(call->board, text);
    screen_reply(call->screen, STYLE_PLAIN, "%s comment on %s.%s",
                 text ? (had ? "Replaced the" : "Added a") : (had ? "Cleared the" : "There is no"),
                 name_cursor(call->board).text, had ? " `undo` brings the old one back." : "");
    return true;
}

static bool run_mark(const struct call *call)
{
    if (!call_begin_editing(call) ||
        !session_set_mark(call->board, call->count > 0 ? call->words[0] : NULL, call->error))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "The move now reads %s", name_cursor(call->board).text);
    return true;
}

static bool set_result(const struct call *call, const char *text)
{
    enum result result = RESULT_UNFINISHED;
    if (text && !typed_result(text, session_game(call->board), &result))
        return error_set(call->error, "bad-value",
                         "A result is `white`, `black`, `draw` or `unfinished`, or as PDN has it, "
                         "where `1-0` is a win for %s.",
                         side_title(session_game(call->board)->rules.start.turn));
    if (!session_set_result(call->board, result, call->error))
        return false;
    screen_caption(call->screen, STYLE_PLAIN, "Result: %s.", scoresheet_result(result));
    return true;
}

static bool run_result(const struct call *call)
{
    return call_begin_editing(call) && set_result(call, call->count > 0 ? call->words[0] : NULL);
}

static bool list_tags(const struct call *call)
{
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    if (annotated_print_tags(page.out, page.columns, &call->board->record) == 0)
        screen_reply(call->screen, STYLE_PLAIN, "The game has no tags.");
    return true;
}

static bool run_tag(const struct call *call)
{
    if (!call_begin_editing(call))
        return false;
    const size_t length = strcspn(call->rest, " \t");
    if (length == 0)
        return list_tags(call);
    char name[LINE_SIZE];
    char copy[LINE_SIZE];
    const char *value = NULL;
    snprintf(name, sizeof name, "%.*s", (int)length, call->rest);
    if (!read_text(call, text_skip_spaces(call->rest + length), copy, &value))
        return false;
    if (strcasecmp(name, "Result") == 0)
        return set_result(call, value);
    const bool faced_computer = call->board->computer.plays;
    if (!session_set_tag(call->board, name, value, call->error))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "%s the tag %s.%s", value ? "Set" : "Cleared", name,
                 faced_computer && !call->board->computer.plays
                     ? " The game is now between two people."
                     : "");
    return true;
}

static void tell_of_result(const struct call *call, enum result before)
{
    const enum result now = call->board->record.result;
    if (now != before)
        screen_caption(call->screen, STYLE_PLAIN, "The result is now: %s.", scoresheet_result(now));
}

static bool run_promote(const struct call *call)
{
    const enum result before = call->board->record.result;
    if (!call_begin_editing(call) || !session_promote(call->board, call->error))
        return false;
    screen_caption(call->screen, STYLE_PLAIN,
                   "This is now the main line, and the old one a variation.");
    tell_of_result(call, before);
    return true;
}

static bool run_delete(const struct call *call)
{
    const enum result before = call->board->record.result;
    const struct sentence name = name_cursor(call->board);
    const bool followed = call->board->cursor->next;
    if (!call_begin_editing(call) || !session_delete(call->board, call->error))
        return false;
    screen_caption(call->screen, STYLE_PLAIN, "Deleted %s%s. `undo` brings that back.", name.text,
                   followed ? " and all that followed it" : "");
    tell_of_result(call, before);
    return true;
}

static void tell_of_correction(const struct call *call, const struct sentence *old,
                               struct correction correction)
{
    struct sentence words = {""};
    sentence_add(&words, "Replaced %s by %s.", old->text,
                 move_name(session_game(call->board), call->board->cursor->move).text);
    if (correction.kept > 0)
        sentence_add(&words, " %d later move%s.", correction.kept,
                     correction.kept == 1 ? " stays" : "s stay");
    if (correction.lost > 0)
        sentence_add(&words, " The next move is no longer legal, so %s a comment at step %d.",
                     correction.lost == 1 ? "it is" : "the rest is",
                     call->board->cursor->ply + correction.kept);
    screen_caption(call->screen, STYLE_PLAIN, "%s `undo` takes that back.", words.text);
}

static bool run_replace(const struct call *call)
{
    struct session *board = call->board;
    if (call->count == 0)
        return call_refuse_usage(call);
    if (!call_begin_editing(call) || !session_expect_move(board, "replace", call->error))
        return false;
    const enum result before = board->record.result;
    const struct sentence old = name_cursor(board);
    struct move move;
    struct correction correction;
    if (!move_read(session_game(board), &board->line.steps[board->cursor->ply - 1].position,
                   call->rest, strlen(call->rest), &move, call->error) ||
        !session_correct(board, move, &correction, call->error))
        return false;
    tell_of_correction(call, &old, correction);
    tell_of_result(call, before);
    if (board->cursor == board->tip)
        tell_of_turn(call);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "line",
     .operands = "MOVES",
     .most = FREE_TEXT,
     .help = "Plays several moves for both sides from here: all of them, or none if one is "
             "illegal. They may have numbers, marks, {comments}, (variations) and a result.",
     .helps = true,
     .run = run_line},
    {.name = "replace",
     .operands = "MOVE",
     .most = MAX_OPERANDS,
     .help = "Corrects the last move on the board. The later moves and notes stay as far as they "
             "are legal, and the rest becomes a comment.",
     .helps = true,
     .run = run_replace},
    {.name = "comment",
     .operands = "[TEXT]",
     .most = FREE_TEXT,
     .help = "Sets the comment on the last move, or at the start on the game. Alone, it clears it. "
             "Tab brings the comment onto the line, to be edited.",
     .completion = COMPLETE_COMMENT,
     .run = run_comment},
    {.name = "mark",
     .operands = "[!?]",
     .most = 1,
     .help = "Marks the last move with one of ! ? !! ?? !? ?! and *. Alone, it clears the mark.",
     .run = run_mark},
    {.name = "tag",
     .alias = "tags",
     .operands = "NAME [VALUE]",
     .most = FREE_TEXT,
     .help = "Sets a tag, as in `tag Event Club night` or `tag Black Ada`. With no value it clears "
             "the tag, and alone it lists them.",
     .choices = "Black|White|Event|Site|Date|Round|Annotator",
     .run = run_tag},
    {.name = "result",
     .operands = "[RESULT]",
     .most = 1,
     .help =
         "Says how the game ended: `white`, `black` or `draw`, or as PDN has it, where `1-0` is "
         "a win for the side that moves first. Alone, it clears the result.",
     .choices = "white|black|draw|unfinished",
     .run = run_result},
    {.name = "promote",
     .help = "Makes the variation that you are in the main line.",
     .run = run_promote},
    {.name = "delete",
     .help = "Removes the last move on the board, and all that follows it. `undo` takes back this "
             "and any other edit.",
     .run = run_delete},
    {0},
};

const struct command_group edit_commands = {"Edit", commands};
