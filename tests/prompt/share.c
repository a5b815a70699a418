/* Playing a friend who is elsewhere, through a file or by message. */
#include "helpers.h"
#include "window.h"

#include "base/random.h"
#include "games/games.h"
#include "session/share.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ADA = 60001,
    BEN,
    CY,
    CLUB = 60100
};

struct person {
    uid_t user;
    const char *home;
    const char *file;
    struct terminal terminal;
};

static const char *here(const char *name)
{
    char folder[FILE_PATH_SIZE];
    require(getcwd(folder, sizeof folder), "no folder");
    return formatted("%s/%s", folder, name);
}

static void give(const char *path, uid_t user, gid_t group)
{
    require(geteuid() != 0 || chown(path, user, group) == 0, "cannot give %s away", path);
}

static void make_folder(const char *path, uid_t user, mode_t mode)
{
    require(mkdir(path, S_IRWXU) == 0, "cannot make %s", path);
    give(path, user, CLUB);
    chmod(path, mode);
}

/* The build tree may be closed to other users, so they run a link or a copy. */
static struct person person(uid_t user, const char *name, const char *file)
{
    if (access("backrank", F_OK) != 0 && link(built_path("backrank"), "backrank") != 0)
        assert_status(shell("cp \"$(command -v backrank)\" ."), 0);
    chmod("..", 0711); /* which holds the folders of this run's tests */
    chmod(".", 0755);
    umask(022);
    make_folder(name, user, S_IRWXU);
    return (struct person){.user = user, .home = here(name), .file = file};
}

/* Types lines, and returns all that is printed until they are done, with no line breaks. News may
 * bring a prompt at any time, so it waits for the answer to one more command. */
static const char *say(struct person *who, const char *lines)
{
    terminal_type(&who->terminal, formatted("%s\rtime\r", lines));
    char *text = (char *)terminal_expect(&who->terminal, "The expert level and");
    terminal_prompt(&who->terminal);
    for (char *end = text; (end = strchr(end, '\n')) != NULL;)
        *end = ' ';
    return text;
}

/* The program looks at its file after any command, as it would within a moment. */
static const char *look(struct person *who)
{
    return say(who, "name");
}

static const char *start_with(struct person *who, const char *const *words)
{
    setenv("XDG_STATE_HOME", who->home, 1);
    setenv("XDG_CONFIG_HOME", who->home, 1);
    who->terminal = terminal_spawn_as(who->user, CLUB, words);
    terminal_prompt(&who->terminal);
    who->terminal.seen = 0;
    return look(who);
}

#define start(who, ...) start_with(who, (const char *const[]){"./backrank", __VA_ARGS__, NULL})

/* A new file needs a name of its own for the instant before it replaces the old one. No program can
 * clear that away after SIGKILL, so it is not counted as litter. */
static void crash(struct person *who)
{
    const long process = who->terminal.process;
    kill(who->terminal.process, SIGKILL);
    ck_assert_int_eq(terminal_wait(&who->terminal), 128 + SIGKILL);
    assert_status(shell(formatted("find . -name '.backrank-%ld-*.tmp' -delete", process)), 0);
}

/* The line that `send` prints. */
static const char *sent(struct person *who)
{
    const char *line = strstr(say(who, "send"), "[Date");
    require(line, "no line is sent");
    return formatted("%.*s", (int)(strstr(strstr(line, "] 1. "), "*") - line) + 1, line);
}

static const char *moves_of(struct person *who)
{
    return strstr(sent(who), "] 1. ") + strlen("] ");
}

static const char *with(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    require(at, "no '%s' in:\n%s", old, text);
    return formatted("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

/* Puts a text in place at once, so that nothing else is ever seen there. */
static void deliver(const struct person *to, const char *text)
{
    write_file("parcel", text);
    give("parcel", to->user, CLUB);
    chmod("parcel", 0666);
    require(rename("parcel", to->file) == 0, "cannot deliver %s", to->file);
}

/* Ada has Black and Ben has White, in one folder, after 1. 11-15 22-18. */
static void begin_pair(struct person *ada, struct person *ben, const char *file)
{
    make_folder("club", 0, 0777);
    *ada = person(ADA, "ada", file);
    *ben = person(BEN, "ben", file);
    start(ada, "play", "checkers");
    say(ada, formatted("name Ada\rshare %s\r11-15", file));
    start(ben, NULL);
    assert_contains(say(ben, formatted("name Ben\rshare %s\r22-18", file)), "You play White in");
    const char *news = look(ada);
    assert_contains(news, "Ben plays 22-18.");
    assert_contains(news, "\a");
}

static void end_pair(struct person *ada, struct person *ben)
{
    terminal_leave(&ada->terminal);
    terminal_leave(&ben->terminal);
}

/* Whole games */

static const struct {
    const char *game;
    int size;
    const char *files[SIDES]; /* of the first mover and the second */
    mode_t folder;            /* of `club`, where they use that */
} whole_games[] = {
    {"checkers", 8, {"ada/g.pdn", "ben/g.pdn"}, 0700},
    {"breakthrough", 8, {"ada/g.yaml", "ben/g.yaml"}, 0700},
    {"breakthrough", 5, {"club/g.yaml", "club/g.yaml"}, 01777},
    {"breakthrough", 5, {"club/g.pdn", "club/g.pdn"}, 0770},
};

/* Copies one's file to the other's: first perhaps an old copy, and perhaps a part. */
static void sync_badly(const struct person *from, struct person *to, const char *old,
                       struct random *random)
{
    const char *text = read_file(from->file);
    if (random_below(random, 4) == 0) {
        deliver(to, old);
        look(to);
    }
    if (random_below(random, 4) == 0) {
        deliver(to, formatted("%.*s", (int)random_below(random, (uint32_t)strlen(text)), text));
        look(to);
    }
    deliver(to, text);
}

static void restart(struct person *who, struct random *random)
{
    crash(who);
    if (random_below(random, 2) == 0)
        start(who, NULL);
    else
        start(who, "play", who->file, "--share");
}

TEST_EACH(whole_games_lose_no_move_and_repeat_none, COUNT_OF(whole_games))
{
    const struct game *game = games_find(whole_games[row].game);
    const char *const *files = whole_games[row].files;
    const bool synced = strcmp(files[0], files[1]) != 0;
    struct random random = {(uint64_t)row + 1};
    struct person people[] = {person(ADA, "ada", files[0]), person(BEN, "ben", files[1])};
    make_folder("club", 0, whole_games[row].folder);
    struct position opening;
    struct error error;
    ck_assert(
        game->rules.start_sized(whole_games[row].size, whole_games[row].size, &opening, &error));
    start(&people[0], "play", files[0], "--share", "--position",
          position_name(game, &opening).text);
    const char *old = read_file(files[0]);
    if (synced)
        deliver(&people[1], old);
    start(&people[1], "play", files[1], "--share");

    struct line line = {0};
    const char *moves = "";
    const char *numbered = "";
    for (line_begin(&line, game, &opening); line_ending(&line) == ENDING_NONE;) {
        struct person *mover = &people[line.plies % 2];
        struct person *other = &people[1 - line.plies % 2];
        struct move_list legal;
        game->rules.generate(line_position(&line), &legal);
        const struct move move = legal.moves[random_below(&random, (uint32_t)legal.count)];
        const char *name = formatted("%s", move_name(game, move).text);
        if (line.plies > 0 && random_below(&random, 10) == 0) { /* killed as it moves */
            terminal_type(&mover->terminal, formatted("%s\r", name));
            restart(mover, &random);
            if (strcmp(moves_of(mover), formatted("%s*", numbered)) == 0)
                say(mover, name);
        } else {
            assert_contains(say(mover, name), formatted("You play %s", name));
        }
        numbered = formatted("%s%s%s ", numbered,
                             line.plies % 2 ? "" : formatted("%d. ", line.plies / 2 + 1), name);
        moves = formatted("%s%s%s", moves, *moves ? " " : "", name);
        line_play(&line, move);
        if (synced && random_below(&random, 4) == 0) { /* an older copy overtakes the move */
            deliver(mover, old);
            look(mover);
        }
        if (synced)
            sync_badly(mover, other, old, &random);
        if (random_below(&random, 3) == 0)
            old = read_file(mover->file);
        if (random_below(&random, 10) == 0)
            restart(other, &random);
        look(other);
        ck_assert_str_eq(moves_of(other), formatted("%s*", numbered));
    }
    for (int i = 0; i < SIDES; i++) {
        assert_contains(say(&people[i], "board"),
                        line_result(&line) == RESULT_DRAW ? "Draw" : "wins");
        terminal_leave(&people[i].terminal);
        const struct run run = backrank(NULL, "convert", files[i], "--to", "lines");
        const char *bar = strstr(run.out, "| "); /* after a start that is not the usual one */
        ck_assert_str_eq(bar ? bar + strlen("| ") : run.out, formatted("%s\n", moves));
    }
    ck_assert_str_eq(shell("find . -name '*~' -o -name '*.tmp'").out, "");
    line_free(&line);
}

/* Bad files */

#define MOVES "1. 11-15 22-18 *"

static const struct {
    const char *file;
    const char *old; /* NULL where the file goes */
    const char *new; /* NULL where it is cut off after `old` */
    const char *fault;
} bad_files[] = {
    {"g.pdn", MOVES, "1. 11-15 22-18 2. 9-13 *", "g.pdn:7: ply 3, 9-13: You must capture"},
    {"g.pdn", MOVES, "1. 11-15 22-18 2. 15x22 *", "ply 3, 15x22, is a move for your side"},
    {"g.yaml", "22-18", "22-18, 15x22, 25x18", "ply 3, 15x22, is a move for your side"},
    {"g.pdn", MOVES, "1. 11-15 23-19 *", "the past has changed: ply 2, 23-19, was 22-18"},
    {"g.yaml", "11-15", "10-15", "the past has changed: ply 1, 10-15, was 11-15"},
    {"g.yaml", "undone: 0", "undone: 1", "taken back that you did not ask for"},
    {"g.yaml", "unfinished", "white", "it has you resign, which you did not"},
    {"g.yaml", "unfinished", "draw", "a draw that you did not offer"},
    {"g.pdn", "1. 11-15 ", NULL, "half synced"},
    {"g.pdn", "", NULL, "half synced"},
    {"g.yaml", "result: unfinished\n", NULL, "half synced"},
    {"g.yaml", "id: x", NULL, "half synced"},
    {"g.pdn", NULL, NULL, "the file is gone"},
    {"g.pdn", MOVES, MOVES "\n\n[Event \"Other\"]\n1. 9-13 *", "more than one game"},
    {"g.yaml", "id: x", "id: x00000001, was: x", "it holds another game"},
    {"g.yaml", "white: x", "white: x00000001, was: x", "someone else has taken White's seat"},
    {"g.yaml", "moves:", "steps: []\nmoves:", "it holds more than a game"},
};

TEST_EACH(a_bad_file_is_named_and_the_copy_stays_whole, COUNT_OF(bad_files))
{
    struct person ada;
    struct person ben;
    const char *old = bad_files[row].old;
    const char *fault = bad_files[row].fault;
    begin_pair(&ada, &ben, formatted("club/%s", bad_files[row].file));
    terminal_leave(&ben.terminal);
    const char *good = read_file(ada.file);
    const char *bad = NULL;
    if (old && bad_files[row].new)
        bad = with(good, old, bad_files[row].new);
    else if (old)
        bad = formatted("%.*s%s", (int)(strstr(good, old) - good), good, old);
    if (bad)
        deliver(&ada, bad);
    else
        unlink(ada.file);
    assert_contains(look(&ada), fault);
    /* Another game that is whole may be loaded in its own right. */
    const bool is_other = strncmp(fault, "it holds", strlen("it holds")) == 0;
    if (!is_other)
        say(&ada, formatted("load %s", ada.file));
    ck_assert_str_eq(moves_of(&ada), MOVES);
    crash(&ada);
    assert_contains(start(&ada, NULL), fault);
    if (!is_other) {
        say(&ada, "new");
        crash(&ada);
        assert_contains(start(&ada, "play", ada.file, "--share"), "You play Black in");
    }
    if (bad) {
        assert_contains(say(&ada, "save\rn"), fault);
        ck_assert_str_eq(read_file(ada.file), bad);
    }
    ck_assert_str_eq(moves_of(&ada), MOVES);
    say(&ada, bad ? "save\ry" : "save");
    ck_assert_str_eq(read_file(ada.file), good);
    terminal_leave(&ada.terminal);
}

TEST(a_link_or_a_pipe_in_its_place_is_neither_read_nor_written)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    write_file("ada/diary", "secret");
    give("ada/diary", ADA, CLUB);
    require(symlink("../ada/diary", "link") == 0 && mkfifo("pipe", 0666) == 0, "cannot make them");
    for (int i = 0; i < 2; i++) {
        require(rename(i == 0 ? "link" : "pipe", ada.file) == 0, "cannot rename");
        const char *answer = say(&ada, "15x22\rsave --force");
        assert_lacks(answer, "Saved");
        assert_contains(answer, i == 0 ? "no longer a plain file" : "you cannot write it");
    }
    ck_assert_str_eq(read_file("ada/diary"), "secret");
    end_pair(&ada, &ben);
}

TEST(a_move_waits_for_a_half_synced_file_and_is_written_again_over_an_old_one)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    terminal_leave(&ben.terminal);
    const char *old = read_file(ada.file);
    deliver(&ada, "[Date");
    assert_contains(say(&ada, "15x22"), "your friend lacks the last of it");
    deliver(&ada, old);
    assert_contains(look(&ada), "in order again");
    deliver(&ada, old);
    assert_contains(look(&ada), "an older copy");
    assert_contains(read_file(ada.file), "2. 15x22 *");
    terminal_leave(&ada.terminal);
}

/* At the board */

TEST(a_move_appears_with_no_key_pressed_and_a_third_person_sees_it)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.yaml");
    struct person cy = person(CY, "cy", ada.file);
    assert_contains(start(&cy, "play", cy.file, "--share"), "you watch");
    say(&ada, "15x22");
    terminal_expect(&ben.terminal, "Ada plays 15x22.");
    terminal_expect(&cy.terminal, "Ada plays 15x22.");
    assert_contains(say(&cy, "25x18\rsave\rn"), "Not saved");
    assert_lacks(read_file(cy.file), "25x18");
    say(&ben, "26x17");
    look(&cy);
    ck_assert_str_eq(moves_of(&cy), "1. 11-15 22-18 2. 15x22 26x17 *");
    terminal_leave(&cy.terminal);
    end_pair(&ada, &ben);
}

TEST(you_move_only_for_your_side_and_get_no_help_until_the_end)
{
    static const char *const barred[] = {
        "hint",       "analyze",           "solve",   "explain",      "review",
        "go",         "line 15x22",        "delete",  "result white", "tag Result 1-0",
        "side black", "opponent computer", "clock 1m"};
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    const char *before = read_file(ada.file);
    assert_contains(say(&ben, "15x22"), "It is Black's move, and you play White.");
    assert_contains(say(&ben, "back\r23-19\rlast"), "type `last` first");
    for (size_t i = 0; i < COUNT_OF(barred); i++)
        assert_contains(say(&ben, barred[i]), "waits until this shared game is over");
    ck_assert_str_eq(read_file(ada.file), before);
    say(&ben, "resign");
    assert_contains(look(&ada), "Black wins: White resigned");
    assert_lacks(say(&ben, "opening"), "waits until");
    say(&ben, "undo\r15x22");
    assert_lacks(read_file(ada.file), "15x22");
    end_pair(&ada, &ben);
}

TEST(you_rename_only_your_own_side)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    assert_contains(say(&ben, "tag Black Eve"), "Only your friend can change Black's name.");
    assert_contains(say(&ben, "tag black -"), "Only your friend can change Black's name.");
    assert_contains(say(&ben, "tag White Benno"), "Set the tag");
    assert_contains(read_file(ada.file), "[Black \"Ada\"]");
    assert_contains(read_file(ada.file), "[White \"Benno\"]");
    end_pair(&ada, &ben);
}

TEST(offers_and_comments_travel)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    say(&ben, "comment A slip!");
    assert_contains(look(&ada), "\"A slip!\"");
    assert_contains(say(&ben, "undo"), "Took back the change of comment");
    say(&ben, "undo");
    assert_contains(look(&ada), "Ben asks to take a move back");
    say(&ada, "accept");
    assert_contains(look(&ben), "taken back, as you asked");
    say(&ben, "23-19\rdraw");
    assert_contains(look(&ada), "Ben offers a draw");
    assert_contains(say(&ada, "8-11\raccept"), "Nothing is on offer");
    say(&ada, "draw");
    look(&ben);
    assert_contains(say(&ben, "draw"), "The draw is agreed");
    assert_contains(look(&ada), "Draw: agreed");
    assert_contains(read_file(ada.file), "1. 11-15 23-19 2. 8-11 *");
    end_pair(&ada, &ben);
}

TEST(a_move_from_your_second_program_is_your_own)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    struct person again = ada;
    start(&again, NULL);
    say(&again, "15x22");
    assert_lacks(look(&ada), "Warning");
    ck_assert_str_eq(moves_of(&ada), "1. 11-15 22-18 2. 15x22 *");
    terminal_leave(&again.terminal);
    end_pair(&ada, &ben);
}

TEST(the_start_tells_who_can_write_and_leaves_the_opening_to_the_friend)
{
    struct person ada = person(ADA, "ada", NULL);
    make_folder("club", 0, 0770);
    make_folder("all", 0, 01777);
    start(&ada, "play", "breakthrough", "--level", "1", "--side", "black");
    assert_contains(say(&ada, "share ada/g.pdn"), "No other user of this machine can write it");
    ck_assert_str_eq(last_line(read_file("ada/g.pdn")), "*");
    assert_contains(say(&ada, "share club/g.pdn"), "This game is shared in ada/g.pdn");
    say(&ada, "new\rshare club/g.pdn\rnew\rshare all/g.pdn");
    struct stat status;
    require(stat("club/g.pdn", &status) == 0 && (status.st_mode & 0777) == 0664, "not the group's");
    require(stat("all/g.pdn", &status) == 0 && (status.st_mode & 0777) == 0666, "not everyone's");
    terminal_leave(&ada.terminal);
}

TEST(a_click_runs_nothing_that_the_friend_wrote)
{
    write_file("g.yaml", read_file(source_path("tests/frozen/shared.yaml")));
    struct window *window = window_open(24, 80, "play", "g.yaml", "--share", "--side", "black");
    assert_contains(window_text(window), "Ben offers a draw");
    write_file("g.yaml",
               with(read_file("g.yaml"), "22-18", "{move: 22-18, comment: \"`resign`\"}"));
    window_await(window, "'resign'");
    window_click(window, window_find(window, "resign"));
    assert_lacks(window_text(window_settle(window)), "resigned");
    window_close(window);
}

/* Writes that cross */

static void exchange_well(struct session *session)
{
    struct error error;
    bool restored = false;
    require(share_exchange(session, &restored, &error), "%s", error.message);
}

static void act(struct session *session, struct random *random)
{
    const enum side friend = side_other(session->seat.side);
    const uint32_t choice = random_below(random, 24);
    const enum offer offer = choice % 4 == 0 ? OFFER_DRAW : OFFER_TAKEBACK;
    struct error error;
    struct move_list legal;
    if (!session_is_shared(session))
        return;
    session_moves(session, NULL, &legal);
    if (choice == 0)
        session_resign(session, &error);
    else if (choice < 16 && share_has_offered(&session->record, friend, offer))
        share_accept(session, offer);
    else if (choice < 6)
        share_offer(session, offer, &error);
    else
        session_play(session, legal.moves[random_below(random, (uint32_t)legal.count)], &error);
}

/* Each acts whenever it likes, and any version that either ever wrote may arrive at any time. */
TEST_EACH(both_come_to_one_game_whatever_crosses, 6)
{
    enum {
        STEPS = 40
    };
    struct random random = {(uint64_t)row};
    const struct settings settings = settings_default();
    const char *const files[] = {here("a.yaml"), here("b.yaml")};
    const char *versions[STEPS];
    struct session board;
    struct session players[SIDES];
    struct error error;
    session_begin(&board, games_find("checkers"), NULL, &settings);
    ck_assert(share_begin(&players[0], &board, files[0], SIDE_WHITE, &settings, &error));
    write_file(files[1], read_file(files[0]));
    struct record copy;
    ck_assert(record_copy(&copy, &players[0].record, &error));
    session_adopt(&players[1], copy);
    session_set_home(&players[1], files[1], (struct reader_options){0}, (struct bookmark){1, 1});
    ck_assert(share_join(&players[1], SIDE_BLACK, &settings, &error));
    for (int step = 0; step < STEPS; step++) {
        const uint32_t who = random_below(&random, SIDES);
        act(&players[who], &random);
        exchange_well(&players[who]);
        versions[step] = read_file(files[who]);
        const int late = (int)random_below(&random, 3) * (int)random_below(&random, 3);
        write_file(files[1 - who], versions[step >= late ? step - late : 0]);
        exchange_well(&players[1 - who]);
    }
    for (int who = 0; who < 2 * SIDES; who++) {
        write_file(files[who % SIDES], read_file(files[1 - who % SIDES]));
        exchange_well(&players[who % SIDES]);
    }
    ck_assert_uint_eq(record_digest(&players[0].record), record_digest(&players[1].record));
    session_free(&board);
    session_free(&players[0]);
    session_free(&players[1]);
}

/* By message, and several at once */

TEST(a_game_goes_back_and_forth_as_a_line)
{
    struct person ada = person(ADA, "ada", NULL);
    struct person ben = person(BEN, "ben", NULL);
    start(&ada, "play", "checkers", "--friend");
    start(&ben, NULL);
    say(&ada, "name Ada \"Ace\" Ø\r11-15\rcomment My plan");
    const char *first = sent(&ada);
    assert_lacks(first, "My plan");
    assert_contains(say(&ben, formatted("name Ben\r%s\r22-18", first)), "Make your move");
    const char *second = sent(&ben);
    say(&ada, "new\r9-13");
    assert_contains(say(&ada, second), "Your game goes on, up to 1... 22-18.");
    const char *history = say(&ada, "history all");
    assert_contains(history, "My plan");
    assert_contains(history, "Ada \"Ace\" Ø");
    assert_contains(history, "Ben");
    assert_contains(say(&ada, formatted("%s\rn", first)), "is older than your game");
    const char *other = with(second, "22-18", "23-19");
    assert_contains(say(&ada, formatted("%s\rn\rn", other)), "which has 1... 22-18 for its 23-19");
    ck_assert_str_eq(moves_of(&ada), MOVES);
    say(&ada, formatted("%s\ry", other));
    ck_assert_str_eq(moves_of(&ada), "1. 11-15 23-19 *");
    assert_contains(say(&ada, "history all"), "22-18");
    say(&ada, "8-11\rback\r9-13");
    ck_assert_str_eq(moves_of(&ada), "1. 11-15 23-19 2. 9-13 *");
    assert_contains(say(&ada, with(other, "Ben", "Cy")), "Took that as a game");
    end_pair(&ada, &ben);
}

TEST(the_fixed_display_makes_way_for_the_line)
{
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    window_press(window, "11-15\r");
    window_type(window, "send\r");
    assert_contains(window_await(window, "press Enter"), "[GameType \"21\"] 1. 11-15 *\n");
    ck_assert(!window->second_screen && !window->mouse);
    window_type(window, "\r");
    window_settle(window);
    ck_assert(window->second_screen);
    window_close(window);
}

TEST(the_name_goes_with_your_side_of_new_games_alone)
{
    struct person ada = person(ADA, "ada", NULL);
    write_file("old.pdn", "[White \"Di\"]\n1. 11-15 *\n");
    start(&ada, "play", "checkers", "--friend");
    say(&ada, "name no: #1");
    crash(&ada);
    start(&ada, NULL);
    assert_contains(say(&ada, "new\rnew\rside white\rgames"), "No earlier game");
    say(&ada, "save ada/g.pdn");
    assert_contains(read_file("ada/g.pdn"), "[White \"no: #1\"]\n[Result");
    say(&ada, "load old.pdn\rname Ada\rside black\ropponent friend\r22-18\rsave ada/new.pdn");
    assert_contains(read_file("ada/new.pdn"), "[White \"Di\"]\n[Result");
    terminal_leave(&ada.terminal);
}

TEST(games_that_wait_for_you_are_counted_and_listed_first)
{
    struct person ada;
    struct person ben;
    begin_pair(&ada, &ben, "club/g.pdn");
    say(&ada, "15x22\rnew breakthrough\ropponent friend\re2-e3\rnew checkers");
    crash(&ada);
    assert_lacks(start(&ada, NULL), "for your move");
    terminal_leave(&ada.terminal);
    look(&ben);
    say(&ben, "25x18");
    assert_contains(start(&ada, NULL), "1 other game waits for your move");
    const char *list = say(&ada, "games");
    assert_contains(formatted("%.40s", strstr(list, "@")), "@2  Ada v Ben");
    assert_contains(formatted("%.40s", strstr(list, "@")), "your move");
    assert_contains(say(&ada, "load @2"), "Ben plays 25x18.");
    end_pair(&ada, &ben);
}
