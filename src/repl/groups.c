#include "repl/groups.h"

#include "repl/timekeeping.h"

extern const struct command_group course_commands;
extern const struct command_group offer_commands;
extern const struct command_group show_commands;
extern const struct command_group look_commands;
extern const struct command_group setup_commands;
extern const struct command_group clock_commands;
extern const struct command_group save_commands;
extern const struct command_group file_commands;
extern const struct command_group step_commands;
extern const struct command_group study_commands;
extern const struct command_group coach_commands;
extern const struct command_group puzzle_commands;
extern const struct command_group lesson_commands;
extern const struct command_group stats_commands;
extern const struct command_group help_commands;
extern const struct command_group edit_commands;
extern const struct command_group editor_commands;
extern const struct command_group mistake_commands;
extern const struct command_group analysis_commands;
extern const struct command_group explore_commands;
extern const struct command_group opening_commands;
extern const struct command_group drill_commands;

extern const struct task analysis_task;
extern const struct task opening_task;

/* Those after `help_commands` are no use to a newcomer, and only `help all` lists them. */
const struct command_group *const command_groups[] = {
    &course_commands,
    &offer_commands,
    &show_commands,
    &look_commands,
    &setup_commands,
    &clock_commands,
    &save_commands,
    &file_commands,
    &step_commands,
    &study_commands,
    &coach_commands,
    &lesson_commands,
    &puzzle_commands,
    &stats_commands,
    &help_commands,
    &edit_commands,
    &editor_commands,
    &mistake_commands,
    &analysis_commands,
    &explore_commands,
    &opening_commands,
    &drill_commands,
    NULL,
};

const struct task *const prompt_tasks[] = {&timekeeping_task, &analysis_task, &opening_task, NULL};
