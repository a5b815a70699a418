/* Two programs load, edit and save the games of one file at random, are restarted and killed, and
 * the file is changed from outside. Nothing that was typed may be lost, and no game may have two
 * working copies. BACKRANK_SEED gives other runs. */
#include "helpers.h"

#include "base/random.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/read/reader.h"
#include "record/write/writer.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RUNS = 4,
    STEPS = 80,
    PROGRAMS = 2,
    FIRST_GAMES = 3,
    MOST_GAMES = FIRST_GAMES + STEPS,
    MOST_PLIES = 8,
    NO_GAME = -1
};

/* A line from the start, with a note at its end. */
struct entry {
    int game;
    int plies;
    struct move moves[MOST_PLIES];
    const char *note;
    bool deleted;
};

struct program {
    struct terminal terminal;
    int game;
};

struct model {
    struct random random;
    const struct game *game;
    const char *path;
    struct program programs[PROGRAMS];
    int games; /* that there have ever been */
    struct entry entries[PROGRAMS * STEPS];
    int entry_count;
};

struct file {
    const char *path; /* the last that was read */
    struct record records[MOST_GAMES];
    int count;
};

static int below(struct model *model, int limit)
{
    return (int)random_below(&model->random, (uint32_t)limit);
}

/* Each game has a first player of its own, as in "Ada7". */
static int game_named_in(const char *text)
{
    const char *name = text ? strstr(text, "Ada") : NULL;
    return name ? (int)strtol(name + strlen("Ada"), NULL, 10) : NO_GAME;
}

static int game_of(const struct record *record)
{
    return game_named_in(record->players[SIDE_BLACK]);
}

static void add_games(struct file *file, const char *path)
{
    struct error error;
    struct reader *reader = reader_open(path, NULL, &error);
    require(reader, "%s", error.message);
    file->path = formatted("%s", path);
    for (struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        require(reading_accept(reading, &error), "%s: %s", path, error.message);
        require(file->count < MOST_GAMES, "%s has too many games", path);
        file->records[file->count++] = reading_take(reading);
    }
    reader_close(reader);
}

static void free_games(struct file *file)
{
    while (file->count > 0)
        record_free(&file->records[--file->count]);
}

static void write_games(const struct model *model, struct file *file)
{
    struct error error;
    struct writer writer = {.stream = fopen(model->path, "w"),
                            .format = format_for_path(model->path)};
    for (int i = 0; i < file->count; i++)
        require(writer_add(&writer, &file->records[i], &error), "%s", error.message);
    fclose(writer.stream);
    free_games(file);
}

/* From 0, or NO_GAME. */
static int place_of(const struct file *file, int game)
{
    int place = NO_GAME;
    for (int i = 0; i < file->count; i++) {
        require(place == NO_GAME || game == NO_GAME || game_of(&file->records[i]) != game,
                "game %d is twice in %s", game, file->path);
        place = game_of(&file->records[i]) == game ? i : place;
    }
    return place;
}

static bool holds(const struct file *file, const struct entry *entry)
{
    const int place = place_of(file, entry->game);
    const struct node *node = place != NO_GAME ? file->records[place].root : NULL;
    for (int ply = 0; node && ply < entry->plies; ply++)
        node = node_find(node, entry->moves[ply]);
    return node && node->comment && strstr(node->comment, entry->note);
}

/* It is stricter than the promise, since it looks in no backup. */
static void check(const struct model *model)
{
    struct file file = {0};
    struct file copies = {0};
    glob_t slots = {0};
    add_games(&file, model->path);
    glob(GAMES_FOLDER "*.yaml", 0, NULL, &slots);
    for (size_t i = 0; i < slots.gl_pathc; i++)
        add_games(&copies, slots.gl_pathv[i]);
    globfree(&slots);
    for (int game = 0; game < model->games; game++) {
        place_of(&file, game);
        place_of(&copies, game);
    }
    for (int i = 0; i < model->entry_count; i++) {
        const struct entry *entry = &model->entries[i];
        require(entry->deleted || holds(&file, entry) || holds(&copies, entry),
                "%s of game %d is lost", entry->note, entry->game);
    }
    free_games(&file);
    free_games(&copies);
}

static bool is_taken(const struct model *model, const struct entry *entry)
{
    for (const struct entry *other = model->entries; other < entry; other++) {
        int ply = 0;
        while (ply < entry->plies && ply < other->plies &&
               move_equal(entry->moves[ply], other->moves[ply]))
            ply++;
        if (other->game == entry->game && ply == entry->plies && ply == other->plies)
            return true;
    }
    return false;
}

/* It ends at a move that has no note, since a new one would replace that. */
static struct entry *new_entry(struct model *model, int game)
{
    struct entry *entry = &model->entries[model->entry_count++];
    do {
        struct position position = model->game->rules.start;
        *entry = (struct entry){.game = game,
                                .plies = 1 + below(model, MOST_PLIES),
                                .note = formatted("note%dx", model->entry_count)};
        for (int ply = 0; ply < entry->plies; ply++) {
            struct move_list legal;
            model->game->rules.generate(&position, &legal);
            entry->moves[ply] = legal.moves[below(model, legal.count < 3 ? legal.count : 3)];
            position = game_after(model->game, &position, entry->moves[ply]);
        }
    } while (is_taken(model, entry));
    return entry;
}

/* The player's steps */

static void enter(struct program *program, const char *line)
{
    const char *answer = terminal_enter(&program->terminal, line);
    require(!strstr(answer, "Warning: cannot"), "%s: %s", line, answer);
}

static void look(struct program *program)
{
    program->game = game_named_in(terminal_enter(&program->terminal, "board"));
}

static void start(struct program *program)
{
    program->terminal = at_prompt(NULL);
    look(program);
}

/* Whatever the game has, in its file or not, is then on the board. */
static void load(struct model *model, struct program *program)
{
    struct file file = {0};
    add_games(&file, model->path);
    const int place = below(model, file.count);
    const int game = game_of(&file.records[place]);
    free_games(&file);
    enter(program, formatted("load %s %d", model->path, place + 1));
    look(program);
    require(program->game == game, "game %d came for game %d", program->game, game);
    const char *history = terminal_enter(&program->terminal, "history all");
    for (int i = 0; i < model->entry_count; i++)
        if (model->entries[i].game == game && !model->entries[i].deleted)
            assert_contains(history, model->entries[i].note);
}

static const struct entry *play_line(struct model *model, struct program *program)
{
    const struct entry *entry = new_entry(model, program->game);
    enter(program, "board"); /* the other program's moves may take the cursor along */
    enter(program, "first");
    for (int ply = 0; ply < entry->plies; ply++)
        enter(program, move_name(model->game, entry->moves[ply]).text);
    return entry;
}

static void edit(struct model *model, struct program *program)
{
    enter(program, formatted("comment %s", play_line(model, program)->note));
}

/* Each then has a note that the other has not seen. */
static void edit_in_both(struct model *model, struct program *first, struct program *second)
{
    const struct entry *entry = play_line(model, first);
    edit(model, second);
    enter(first, formatted("comment %s", entry->note));
}

/* What the file holds of a game, or what it does not. */
static void forget(struct model *model, const struct file *file, int game, bool held)
{
    for (int i = 0; i < model->entry_count; i++) {
        struct entry *entry = &model->entries[i];
        entry->deleted = entry->deleted || (entry->game == game && holds(file, entry) == held);
    }
}

static void revert(struct model *model, struct program *program)
{
    struct file file = {0};
    add_games(&file, model->path);
    if (place_of(&file, program->game) != NO_GAME)
        forget(model, &file, program->game, false);
    free_games(&file);
    enter(program, "revert");
}

static void save(struct model *model, struct program *program)
{
    struct file file = {0};
    enter(program, "board");
    assert_contains(terminal_enter(&program->terminal, "save"), "Saved");
    add_games(&file, model->path);
    for (int i = 0; i < model->entry_count; i++) {
        const struct entry *entry = &model->entries[i];
        require(entry->game != program->game || entry->deleted || holds(&file, entry),
                "%s was not saved", entry->note);
    }
    free_games(&file);
}

/* The kill may come at any moment of the save. */
static void kill_in_a_save(struct model *model, struct program *program)
{
    terminal_type(&program->terminal, "save\r");
    usleep((useconds_t)below(model, 3000));
    kill(program->terminal.process, SIGKILL);
    terminal_wait(&program->terminal);
    start(program);
}

static void save_both_at_once(struct model *model)
{
    for (int i = 0; i < PROGRAMS; i++)
        terminal_type(&model->programs[i].terminal, "save\r");
    for (int i = 0; i < PROGRAMS; i++)
        assert_lacks(terminal_prompt(&model->programs[i].terminal), "keeps writing");
}

/* The steps outside */

static void add_entry_outside(struct model *model, struct record *record)
{
    struct error error;
    const struct entry *entry = new_entry(model, game_of(record));
    struct node *node = record->root;
    for (int ply = 0; ply < entry->plies; ply++) {
        struct node *next = node_find(node, entry->moves[ply]);
        node = next ? next : node_add(node, entry->moves[ply], &error);
    }
    record_set_text(&node->comment, entry->note);
}

static void add_game(struct model *model, struct file *file)
{
    struct record *record = &file->records[file->count++];
    record_begin(record, model->game, NULL);
    record_set_text(&record->players[SIDE_BLACK], formatted("Ada%d", model->games));
    record_set_text(&record->players[SIDE_WHITE], formatted("Bo%d", model->games));
    record_set_tag(record, "Event", "Post");
    model->games++;
}

static void change_file(struct model *model)
{
    struct file file = {0};
    add_games(&file, model->path);
    const int place = below(model, file.count);
    const int kind = below(model, 8);
    if (kind < 4) {
        add_entry_outside(model, &file.records[place]);
    } else if (kind == 4) {
        add_game(model, &file);
    } else if (kind == 5 && file.count > 1) {
        forget(model, &file, game_of(&file.records[place]), true);
        record_free(&file.records[place]);
        file.records[place] = file.records[--file.count];
    }
    const int other = below(model, file.count);
    const struct record first = file.records[0];
    file.records[0] = file.records[other];
    file.records[other] = first;
    write_games(model, &file);
}

static void step(struct model *model)
{
    struct program *program = &model->programs[below(model, PROGRAMS)];
    struct program *other = &model->programs[program == model->programs];
    const int kind = below(model, 20);
    if (kind < 3 || program->game == NO_GAME) {
        load(model, program);
    } else if (kind < 5 && other->game != NO_GAME) {
        edit_in_both(model, program, other);
    } else if (kind < 8) {
        edit(model, program);
    } else if (kind < 11) {
        save(model, program);
    } else if (kind < 14) {
        change_file(model);
    } else if (kind == 14) {
        revert(model, program);
    } else if (kind == 15) {
        enter(program, below(model, 3) == 0 ? "new" : formatted("load @%d", 1 + below(model, 3)));
        look(program);
    } else if (kind == 16) {
        terminal_leave(&program->terminal);
        start(program);
    } else if (kind == 17) {
        save_both_at_once(model);
    } else {
        kill_in_a_save(model, program);
    }
}

TEST_EACH(nothing_typed_is_lost_and_no_game_forks, RUNS)
{
    const char *seed = getenv("BACKRANK_SEED");
    const uint64_t round = seed ? strtoull(seed, NULL, 10) : 0;
    struct model model = {.random = {round * RUNS + (uint64_t)row},
                          .game = games_at(row % 2),
                          .path = row / 2 == 0 ? "post.pdn" : "post.yaml"};
    struct file file = {0};
    while (model.games < FIRST_GAMES)
        add_game(&model, &file);
    write_games(&model, &file);
    for (int i = 0; i < PROGRAMS; i++)
        start(&model.programs[i]);
    for (int i = 0; i < STEPS; i++) {
        step(&model);
        check(&model);
    }
    for (int i = 0; i < PROGRAMS; i++)
        terminal_leave(&model.programs[i].terminal);
    check(&model);
}
