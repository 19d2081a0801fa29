/* What a command is, and what it is handed. Each command's file defines a Command, and commands.c
 * lists them; parsing and help come from those tables alone.
 *
 * Most commands name an operation, from which comes all that they leave out: the name, the summary,
 * the details, the options, and each option's help, choices and flags. An operation that no command
 * names gets one that leaves out everything. */
#pragma once

#include "base/job.h"
#include "base/json/writer.h"
#include "base/text.h"
#include "ops/table.h"

typedef enum {
    OPTION_REQUIRED = 1,
    OPTION_REPEATS = 2,
    OPTION_PATH = 4,
    OPTION_OPTIONAL = 8, /* even where its field is not, as the command may run another operation */
} OptionFlag;

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help; NULL for a switch */
    const char *help;
    unsigned flags;
    const char *const *choices; /* NULL-terminated, or NULL for any value */
    const char *field; /* that it fills, by default the one of its name; it may fill none */
} Option;

/* A NULL-terminated table. */
#define OPTIONS(...) ((const Option[]){__VA_ARGS__, {NULL}})

#define DIR_OPTION                                                                               \
    {                                                                                            \
        "dir", "RUN",                                                                            \
            "the run's folder, or a client's for its latest run (default: the run that you are " \
            "in)",                                                                               \
            OPTION_PATH                                                                          \
    }
#define FOLDER_OPTION(what) \
    { "dir", "FOLDER", what " (default: where you are)", OPTION_PATH }
#define ENV_FILE_OPTION \
    { "env-file", "FILE", "a file of NAME=key lines, kept outside the run", OPTION_PATH }
#define PANEL_OPTION \
    { "panel", "PANEL", "a panel file, v1 or v2 (default: the run's, else v2)", OPTION_PATH }

/* A flag that keeps working, and that the help lists apart from the options. */
typedef struct {
    const char *name;
    const char *now; /* the option that it stands for, or NULL for the operand */
} EarlierFlag;
#define EARLIER(...) ((const EarlierFlag[]){__VA_ARGS__, {NULL}})

typedef struct Call Call;

typedef struct {
    const char *name; /* one word, or two */
    const char *summary;
    const char *details;
    const char *example;  /* without the program's name */
    const char *operands; /* as the help shows them, or NULL */
    size_t operands_least;
    size_t operands_most;
    const Option *options;
    /* Only for a command with no operation. It has failed when it has reported an error. */
    void (*run)(Call *call);
    const char *refusal; /* the last line after status 1, where the usual one would mislead */
    const char *partial_refusal; /* the same, only where the operation still has a result */
    const Operation *operation;
    const char *operand_field; /* that the operands fill, or NULL */
    /* Sets what the options alone do not, in `call->op`, before it runs. May be NULL. */
    void (*prepare)(Call *call);
    /* Words the result for a person. With NULL, its members are listed. */
    void (*say)(Call *call, const void *result);
    const EarlierFlag *earlier; /* may be NULL */
} Command;

#define ONE_OPERAND(shown, field) \
    .operands = (shown), .operands_least = 1, .operands_most = 1, .operand_field = (field)

typedef struct {
    const Option *option;
    const char *value;
} Given;

struct Call {
    const char *program; /* as it was called */
    const Command *command;
    LIST_OF(Given) given;
    TextList operands;
    Job job;
    Problems *problems;
    Arena *arena;
    bool json;
    size_t problems_shown;
    JsonWriter result; /* further members of the object that --json prints */
    OpCall *op;        /* NULL for a command with no operation */
};

typedef LIST_OF(const Command *) Commands;

typedef struct {
    const char *title;
    Commands commands;
} CommandGroup;

typedef LIST_OF(CommandGroup) CommandGroups;

/* Every command, complete, under the headings of the help. */
CommandGroups command_groups(Arena *arena);
/* The options that every command takes. */
extern const Option *const COMMON_OPTIONS;

typedef LIST_OF(const Option *) Options;

/* In the order of the help. */
Commands commands_all(Arena *arena);
/* The word that follows `prefix` in each command's name that starts with it, each once. */
TextList commands_words_after(const char *prefix, Arena *arena);
/* Its own, then the common ones. */
Options command_options(const Command *command, Arena *arena);
