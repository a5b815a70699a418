/* Reports for a person. */
#include "view/report.h"

#include "base/text.h"
#include "core/notation.h"
#include "engine/level.h"
#include "opening/book.h"
#include "opening/catalogue.h"
#include "view/scoresheet.h"
#include "view/style.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* ---- An analysis ---- */

static enum style score_style(int score)
{
    if (!score_is_decided(score))
        return STYLE_PLAIN;
    return score > 0 ? STYLE_GOOD : STYLE_BAD;
}

static void print_best_line(FILE *out, bool colour, const struct game *game,
                            const struct search_line *row, int score_width)
{
    const char *plain = style_code(colour, STYLE_PLAIN);
    const struct move_name first = move_name(game, row->moves[0]);
    fprintf(out, "  %s%-*s%s  %s%s%s", style_code(colour, score_style(row->score)), score_width,
            score_name(game, row->score).text, plain, style_code(colour, STYLE_STRONG), first.text,
            plain);
    size_t width = strlen("    ") + (size_t)score_width + strlen(first.text);
    for (int ply = 1; ply < row->length; ply++) {
        const struct move_name next = move_name(game, row->moves[ply]);
        width += 1 + strlen(next.text);
        if (width + strlen(" ...") >= SCREEN_COLUMNS) {
            fputs(" ...", out);
            break;
        }
        fprintf(out, " %s", next.text);
    }
    putc('\n', out);
}

void analysis_print(FILE *out, bool colour, const struct line *line,
                    const struct search_result *result)
{
    if (result->line_count == 0) {
        char ending[SCREEN_COLUMNS * 2];
        line_describe_ending(line, ending, sizeof ending);
        fprintf(out, "The game is over. %s.\n", ending);
        return;
    }
    fprintf(out, "Best for %s %s(depth %d, %s node%s, %.2f s)%s\n",
            side_title(line_position(line)->turn), style_code(colour, STYLE_FAINT), result->depth,
            words_count_name(result->nodes).text, words_plural(result->nodes), result->seconds,
            style_code(colour, STYLE_PLAIN));
    int score_width = 0;
    for (int i = 0; i < result->line_count; i++) {
        const int width = (int)strlen(score_name(line->game, result->lines[i].score).text);
        score_width = width > score_width ? width : score_width;
    }
    for (int i = 0; i < result->line_count; i++)
        print_best_line(out, colour, line->game, &result->lines[i], score_width);
}

/* ---- A solution ---- */

static void print_value(FILE *out, bool colour, const struct position *position,
                        const struct solution *solution)
{
    const enum side mover = position->turn;
    const enum side winner = solution->value == VALUE_WIN ? mover : side_other(mover);
    const int moves = (solution->plies + 1) / 2;
    fputs(style_code(colour, STYLE_STRONG), out);
    if (solution->value == VALUE_UNKNOWN)
        fputs("The value is unknown: the search ended before it found a proof.", out);
    else if (solution->value == VALUE_DRAW)
        fprintf(out, "%s to move: a draw with best play.", side_title(mover));
    else if (solution->plies == 0)
        fprintf(out, "The game is over: %s has won.", side_title(winner));
    else if (solution->plies == PLIES_UNKNOWN)
        fprintf(out, "%s to move: %s wins.", side_title(mover), side_title(winner));
    else
        fprintf(out, "%s to move: %s wins in %d move%s (%d %s).", side_title(mover),
                side_title(winner), moves, words_plural((uint64_t)moves), solution->plies,
                solution->plies == 1 ? "ply" : "plies");
    fprintf(out, "%s\n", style_code(colour, STYLE_PLAIN));
}

/* Prints the line with its move numbers, breaking it only before one of those. */
static void print_proof(FILE *out, const struct game *game, const struct position *position,
                        const struct proof_line *line)
{
    size_t column = 0;
    const int skipped = position->turn != game->rules.start.turn;
    for (int ply = -skipped; ply < line->length; ply += 2) {
        char turn[2 * MOVE_TEXT_SIZE + SCREEN_COLUMNS];
        const bool answered = ply + 1 < line->length;
        const struct move_name first =
            ply < 0 ? (struct move_name){"..."} : move_name(game, line->moves[ply]);
        snprintf(turn, sizeof turn, "%d. %s%s%s", (ply + skipped) / 2 + 1, first.text,
                 answered ? " " : "", answered ? move_name(game, line->moves[ply + 1]).text : "");
        if (column > 0 && column + strlen("  ") + strlen(turn) >= SCREEN_COLUMNS) {
            putc('\n', out);
            column = 0;
        }
        column += (size_t)fprintf(out, "  %s", turn);
    }
    putc('\n', out);
}

void solution_print(FILE *out, bool colour, const struct game *game,
                    const struct position *position, const struct solution *solution)
{
    char note[2 * SCREEN_COLUMNS];
    print_value(out, colour, position, solution);
    if (solution->line.length > 0)
        print_proof(out, game, position, &solution->line);
    if (solution->tables_wanted > 0) {
        snprintf(note, sizeof note,
                 "The %d-piece tables would settle it: `backrank endgames build %d`.",
                 solution->tables_wanted, solution->tables_wanted);
        style_print(out, colour, STYLE_PLAIN, SCREEN_COLUMNS, note);
    }
    const bool decided = solution->value == VALUE_WIN || solution->value == VALUE_LOSS;
    snprintf(note, sizeof note, "%s%s node%s, %.2f s.",
             decided && solution->plies == PLIES_UNKNOWN ? "The win is proven, but not its length. "
                                                         : "",
             words_count_name(solution->nodes).text, words_plural(solution->nodes),
             solution->seconds);
    style_print(out, colour, STYLE_FAINT, SCREEN_COLUMNS, note);
}

/* ---- An opening ---- */

static void add_title(struct sentence *words, const struct line *line)
{
    const struct opening_title title = opening_title_of(line);
    if (title.name && title.ballot > 0)
        sentence_add(words, "Opening: %s, ballot %d.", title.name, title.ballot);
    else if (title.name)
        sentence_add(words, "Opening: %s.", title.name);
    else if (title.ballot > 0)
        sentence_add(words, "Opening: ballot %d.", title.ballot);
}

static void add_exit(struct sentence *words, const struct book *book, const struct line *line)
{
    const int ply = book_exit_ply(book, line);
    if (ply == 0)
        return;
    sentence_add(words, "%s", sentence_is_empty(words) ? "" : " ");
    if (ply > line->plies) {
        sentence_add(words, "The game has not left the book.");
        return;
    }
    const struct position *before = &line->steps[ply - 1].position;
    const struct numbered_move played = scoresheet_name_ply(line, ply, "");
    struct book_moves list;
    book_list(book, before, &list);
    if (list.count == 0)
        sentence_add(words, "The game left the book at its end, with %s.", played.text);
    else
        sentence_add(words, "%s left the book with %s, where it has %s.", side_title(before->turn),
                     played.text, move_name(line->game, list.moves[0].move).text);
}

struct sentence opening_summary(const struct line *line)
{
    const struct book book = book_built_in(line->game);
    struct sentence words = {""};
    add_title(&words, line);
    add_exit(&words, &book, line);
    return words;
}

/* The name that a move gives to the opening, or NULL. */
static const char *name_after(const struct catalogue *catalogue, const struct position *position,
                              struct move move)
{
    const struct position after = game_after(catalogue->game, position, move);
    const struct known_opening *opening = catalogue_at(catalogue, &after);
    return opening ? opening->name : NULL;
}

static void print_book_moves(const struct surface *surface, const struct line *line,
                             const struct book_moves *list)
{
    const struct game *game = line->game;
    struct catalogue catalogue;
    catalogue_fill(&catalogue, game);
    int width = 0;
    for (int i = 0; i < list->count; i++) {
        const int length = (int)strlen(move_name(game, list->moves[i].move).text);
        width = length > width ? length : width;
    }
    fprintf(surface->out, "The book's moves for %s:\n", side_title(line_position(line)->turn));
    for (const struct book_move *row = list->moves; row < list->moves + list->count; row++) {
        const char *name = name_after(&catalogue, line_position(line), row->move);
        fprintf(surface->out, "  %s%-*s%s  %s%s%s\n", style_code(surface->colour, STYLE_STRONG),
                width, move_name(game, row->move).text, style_code(surface->colour, STYLE_PLAIN),
                score_name(game, row->score).text, name ? "  " : "", name ? name : "");
    }
}

/* All that comes before the book's moves, or in their place. */
static struct sentence introduce(const struct line *line, struct book_moves *list)
{
    const struct book book = book_built_in(line->game);
    struct sentence words = {""};
    book_list(&book, line_position(line), list);
    add_title(&words, line);
    if (list->count > 0)
        return words;
    const bool ends_here = book_exit_ply(&book, line) > line->plies;
    if (!ends_here)
        add_exit(&words, &book, line);
    sentence_add(&words,
                 ends_here ? "%sThe book ends here." : "%sThis position is not in the book.",
                 sentence_is_empty(&words) ? "" : "\n");
    return words;
}

void opening_print(const struct surface *surface, const struct line *line)
{
    struct book_moves list;
    surface_print(surface, STYLE_PLAIN, introduce(line, &list).text);
    if (list.count > 0)
        print_book_moves(surface, line, &list);
}

struct sentence opening_describe(const struct line *line)
{
    struct book_moves list;
    struct sentence words = introduce(line, &list);
    if (list.count > 0)
        sentence_add(&words, "%sThe book has ", sentence_is_empty(&words) ? "" : "\n");
    for (int i = 0; i < list.count; i++) {
        const struct score_name score = score_name(line->game, list.moves[i].score);
        const char *chances = strstr(score.text, " (");
        sentence_add(&words, "%s`%s` %.*s%s", words_joint(i, list.count, " and "),
                     move_name(line->game, list.moves[i].move).text,
                     (int)(chances ? (size_t)(chances - score.text) : strlen(score.text)),
                     score.text, i == list.count - 1 ? "." : "");
    }
    return words;
}

static void add_number(struct json *json, const char *key, int number)
{
    if (number > 0)
        json_integer(json, key, number);
    else
        json_null(json, key);
}

void opening_add_title(struct json *json, const char *key, const struct line *line)
{
    const struct opening_title title = opening_title_of(line);
    json_string(json, key, title.name);
    add_number(json, "ballot", title.ballot);
}

void opening_add_exit(struct json *json, const struct line *line)
{
    const struct book book = book_built_in(line->game);
    const int ply = book_exit_ply(&book, line);
    add_number(json, "left_book", ply <= line->plies ? ply : 0);
}

/* ---- The graph of a game ---- */

enum {
    HALF_HEIGHT = 4, /* rows on either side of the level line */
    LABEL_COLUMNS = 12,
    MOST_COLUMNS = 64,
    WIDEST_POINT = 3,
    LABEL_SPACING = 5 /* columns from one number on the axis to the next, at least */
};

struct column {
    int height; /* from -HALF_HEIGHT to HALF_HEIGHT */
    int number;
    char mark;
    int weight;
};

/* A column shows the last of its points, and a point that has several marks only the first. */
static int fill_columns(struct column *columns, int room, const struct graph_point *points,
                        int count)
{
    const int stretch = room / count < WIDEST_POINT ? room / count : WIDEST_POINT;
    const int width = stretch > 0 ? count * stretch : room;
    for (int i = 0; i < count; i++) {
        struct column *first = &columns[i * width / count];
        if (points[i].mark != 0 && points[i].weight >= first->weight) {
            first->mark = points[i].mark;
            first->weight = points[i].weight;
        }
        for (struct column *column = first; column == first || column < first + stretch; column++) {
            column->height = (int)lround((2 * points[i].white - 1) * HALF_HEIGHT);
            column->number = points[i].number;
        }
    }
    return width;
}

static void print_graph_row(FILE *out, const char *label, const char *ink, const char *plain,
                            char *cells)
{
    size_t length = strlen(cells);
    while (length > 0 && cells[length - 1] == ' ')
        cells[--length] = '\0';
    fprintf(out, "%*s%s%s%s\n", LABEL_COLUMNS, label, ink, cells, plain);
}

static const char *row_label(int row)
{
    if (row == HALF_HEIGHT || row == -HALF_HEIGHT)
        return row > 0 ? "White wins |" : "Black wins |";
    return row == 0 ? "level +" : "|";
}

static void write_axis(char *cells, const struct column *columns, int width)
{
    const int span = columns[width - 1].number - columns[0].number;
    int step = span > LABEL_SPACING ? 5 : 1;
    while (step * width < span * LABEL_SPACING)
        step *= 2;
    int used = 0;
    for (int i = 0; i < width; i++) {
        const int number = columns[i].number;
        const bool begins = i == 0 || number / step > columns[i - 1].number / step;
        if (begins && (i == 0 || i > used))
            used += sprintf(cells + used, "%*s%d", i - used, "", number);
    }
}

void graph_draw(FILE *out, bool colour, int window, const struct graph_point *points, int count)
{
    assert(count >= 1);
    struct column columns[MOST_COLUMNS] = {0};
    const int room = window - (SCREEN_COLUMNS - MOST_COLUMNS);
    const int width = fill_columns(columns,
                                   room < 1              ? 1
                                   : room < MOST_COLUMNS ? room
                                                         : MOST_COLUMNS,
                                   points, count);
    const char *plain = style_code(colour, STYLE_PLAIN);
    char cells[SCREEN_COLUMNS];
    for (int row = HALF_HEIGHT; row >= -HALF_HEIGHT; row--) {
        for (int i = 0; i < width; i++)
            cells[i] = row == 0 ? '-' : columns[i].height / row > 0 ? '#' : ' ';
        cells[width] = '\0';
        print_graph_row(out, row_label(row), "", "", cells);
    }
    for (int i = 0; i < width; i++)
        cells[i] = columns[i].mark != 0 ? columns[i].mark : ' ';
    cells[width] = '\0';
    print_graph_row(out, "", style_code(colour, STYLE_BAD), plain, cells);
    write_axis(cells, columns, width);
    print_graph_row(out, "move  ", style_code(colour, STYLE_FAINT), plain, cells);
}

/* ---- A player's statistics ---- */

enum {
    GRAPH_ROWS = 7, /* at most */
    GRAPH_MARGIN = 8,
    WIDEST_GAME = 3 /* in columns */
};

/* Each row is worth `step` levels, and a game's bar reaches the row nearest to its rating. */
struct rating_axis {
    double step;
    long bottom, top; /* in steps */
};

static struct rating_axis fit_axis(const double *course, int count)
{
    double least = course[0];
    double most = course[0];
    for (int i = 1; i < count; i++) {
        least = fmin(least, course[i]);
        most = fmax(most, course[i]);
    }
    struct rating_axis axis = {.step = 0.25};
    do {
        axis.step *= 2;
        axis.bottom = lround(least / axis.step);
        axis.top = lround(most / axis.step);
    } while (axis.top - axis.bottom >= GRAPH_ROWS);
    return axis;
}

static void draw_ratings(const struct surface *surface, const struct stats *stats)
{
    const int spare = surface->columns - GRAPH_MARGIN - 1;
    const int room = spare < 1 ? 1 : spare < COURSE_GAMES ? spare : COURSE_GAMES;
    const int count = stats->course_count < room ? stats->course_count : room;
    assert(count >= 1);
    const int stretch = room / count < WIDEST_GAME ? room / count : WIDEST_GAME;
    const double *course = stats->course + stats->course_count - count;
    const struct rating_axis axis = fit_axis(course, count);
    for (long row = axis.top; row >= axis.bottom; row--) {
        fprintf(surface->out, "%*.1f |", GRAPH_MARGIN - 2, (double)row * axis.step);
        for (int column = 0, drawn = 0; column < count * stretch; column++)
            if (lround(course[column / stretch] / axis.step) >= row)
                drawn += fprintf(surface->out, "%*s#", column - drawn, "");
        fputc('\n', surface->out);
    }
    fprintf(surface->out, "%s%*srated games %d to %d%s\n", style_code(surface->colour, STYLE_FAINT),
            GRAPH_MARGIN, "", stats->rated - count + 1, stats->rated,
            style_code(surface->colour, STYLE_PLAIN));
}

static void print_rating(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    if (stats->rated > 0)
        sentence_add(&words, "%s: rating %.1f of %d", stats->game->title, stats->rating, TOP_LEVEL);
    else
        sentence_add(&words, "%s: no rating yet", stats->game->title);
    if (surface->spoken && stats->course_count > 1)
        sentence_add(&words, ", from %.1f over %d games", stats->course[0], stats->course_count);
    surface_print(surface, STYLE_STRONG, words.text);
    if (!surface->spoken && stats->course_count > 1)
        draw_ratings(surface, stats);
}

static void print_results(const struct surface *surface, const struct stats *stats)
{
    const int games = results_row_games(stats->results);
    if (games == 0) {
        surface_print(surface, STYLE_PLAIN, "Finish a game against the computer to get one.");
        return;
    }
    struct sentence words = {""};
    sentence_add(&words, "Won %d, lost %d, drawn %d.", stats->results.wins, stats->results.losses,
                 stats->results.draws);
    if (games > stats->rated)
        sentence_add(&words, " Not rated: %d.", games - stats->rated);
    sentence_add(&words, " A fair opponent is `level %d`.", stats->fitting_level);
    surface_print(surface, STYLE_PLAIN, words.text);
    if (!surface->spoken)
        fputs("  Level      Won  Lost  Drawn\n", surface->out);
    for (int number = LOWEST_LEVEL; number <= TOP_LEVEL; number++) {
        const struct results_row row = stats->by_level[number];
        const enum level level = level_numbered(stats->game, number);
        if (results_row_games(row) == 0)
            continue;
        if (surface->spoken)
            fprintf(surface->out, "Level %d: won %d, lost %d, drawn %d.\n", number, row.wins,
                    row.losses, row.draws);
        else
            fprintf(surface->out, "  %2d %-6s %4d %5d %6d\n", number,
                    level_has_name(level) ? level_name(level) : "", row.wins, row.losses,
                    row.draws);
    }
}

static void print_lessons(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    sentence_add(&words, "Lessons done: %d of %d.", stats->lessons_done, stats->lessons);
    surface_print(surface, STYLE_PLAIN, words.text);
}

static void print_puzzles(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    sentence_add(&words, "Puzzles solved: %d of %d", stats->puzzles.solved, stats->puzzles.total);
    for (int i = 0; stats->puzzles.solved > 0 && i < stats->theme_count; i++)
        sentence_add(&words, "%s %s %d of %d", i == 0 ? ". By theme:" : ",",
                     stats->by_theme[i].theme, stats->by_theme[i].solved, stats->by_theme[i].total);
    sentence_add(&words, ".");
    surface_print(surface, STYLE_PLAIN, words.text);
}

static void print_mistakes(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    if (stats->mistakes > 0)
        sentence_add(&words, "Your commonest mistake is %s (%d of %d). %s", stats->commonest.phrase,
                     stats->commonest.count, stats->mistakes, stats->commonest.advice);
    else if (results_row_games(stats->results) > 0)
        sentence_add(&words, "Type `review` after a game to have your mistakes counted here.");
    if (stats->unsolved_mistakes > 0)
        sentence_add(&words, " `puzzle mine` has %d to put right.", stats->unsolved_mistakes);
    surface_print(surface, STYLE_PLAIN, words.text);
}

void stats_print(const struct surface *surface, const struct stats *stats)
{
    print_rating(surface, stats);
    print_results(surface, stats);
    print_lessons(surface, stats);
    print_puzzles(surface, stats);
    print_mistakes(surface, stats);
}

/* ---- Lists of puzzles and lessons ---- */

static struct word brief_goal(const struct goal *goal)
{
    struct word brief;
    if (goal->kind == GOAL_GAIN)
        snprintf(brief.text, sizeof brief.text, "gain %d in %d", goal->pieces, goal->within);
    else if (goal->kind == GOAL_DRAW || goal->within == 0)
        snprintf(brief.text, sizeof brief.text, "%s", goal_word(goal));
    else
        snprintf(brief.text, sizeof brief.text, "%s %s %d", goal_word(goal),
                 goal->kind == GOAL_HOLD ? "for" : "in", goal->within);
    return brief;
}

void puzzle_listing_fill(struct list *list, const struct puzzle_queue *queue,
                         const struct puzzle_filter *filter)
{
    static const struct list_column columns[] = {
        {"No. ", "", .right = true},
        {"Name", .least = 16},
        {"Difficulty", "Diff.", .right = true},
        {"Goal", .rank = 1},
        {"Themes", .least = 16, .rank = 2},
    };
    size_t solved = 0;
    list_begin(list, columns, COUNT_OF(columns));
    for (size_t i = 0; i < queue->set.count; i++) {
        const struct puzzle *puzzle = &queue->set.puzzles[i];
        if (!puzzle_filter_passes(filter, puzzle))
            continue;
        const bool done = puzzle_progress_has_solved(&queue->progress, puzzle);
        if (puzzle == queue->current)
            list->cursor = list->count;
        struct list_row *row = list_add(list);
        snprintf(row->choice, sizeof row->choice, "%zu", puzzle->number);
        list_cell(row, 0, "%s%c", row->choice, done ? '*' : ' ');
        list_cell(row, 1, "%s", puzzle->name ? puzzle->name : "");
        list_cell(row, 2, "%c", puzzle->difficulty > 0 ? '0' + puzzle->difficulty : '-');
        list_cell(row, 3, "%s", brief_goal(&puzzle->goal).text);
        list_cell(row, 4, "%s", puzzle->themes ? puzzle->themes : "");
        solved += done;
    }
    sentence_add(&list->title, "%zu puzzle%s, %zu solved%s", list->count, words_plural(list->count),
                 solved, solved > 0 ? " (*)" : "");
    sentence_add(&list->footing, "%s.", list->title.text);
}

void course_listing_fill(struct list *list, const struct course *course)
{
    static const struct list_column columns[] = {
        {"", .right = true}, {"", .least = 16}, {.title = ""}};
    list_begin(list, columns, COUNT_OF(columns));
    for (size_t i = 0; i < course->count; i++) {
        struct list_row *row = list_add(list);
        snprintf(row->choice, sizeof row->choice, "%zu", i + 1);
        list_cell(row, 0, "%s", row->choice);
        list_cell(row, 1, "%s", course->lessons[i].name);
        list_cell(row, 2, "%s", course->lessons[i].done ? "(done)" : "");
    }
    list->cursor = course_next(course);
    sentence_add(&list->title, "%s: %zu of %zu done",
                 course->file ? "Lessons" : course->lessons->game->title, course_count_done(course),
                 course->count);
    list->heading = list->title;
}

void puzzle_listing_print_json(FILE *out, const struct puzzle_queue *queue,
                               const struct puzzle_filter *filter)
{
    for (size_t i = 0; i < queue->set.count; i++) {
        const struct puzzle *puzzle = &queue->set.puzzles[i];
        if (!puzzle_filter_passes(filter, puzzle))
            continue;
        struct json json = json_begin(out);
        json_string(&json, "game", puzzle->game->name);
        json_count(&json, "number", puzzle->number);
        json_string(&json, "name", puzzle->name);
        puzzle_add_json(&json, puzzle);
        json_bool(&json, "solved", puzzle_progress_has_solved(&queue->progress, puzzle));
        json_end(&json);
    }
}
