/* What the commands that write results share: what is asked, how it is dressed, and where it goes.
 */
#pragma once

#include "cli/command.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"

/* The bases that can be compared. */
extern const char *const LABEL_BASES[];

#define INPUT_OPTION \
    { "input", "FILE", "a journal, or - for standard input (default: the run's)", OPTION_PATH }
#define OUT_OPTIONS                                                                           \
    {"out", "FOLDER", "the folder to make (default: a dated one in the run)", OPTION_PATH}, { \
        "format", "FORMAT", "write only one file", .choices = RESULT_FORMAT_NAMES             \
    }

#define SUGGESTED_HELP                                                                          \
    "suggested gives a provisional result at once, with the labeller's labels for what awaits " \
    "review"
#define LABEL_BASIS_OPTION \
    { "basis", "BASIS", SUGGESTED_HELP, .choices = LABEL_BASES }
#define ANY_BASIS_OPTION                                                                      \
    {                                                                                         \
        "basis", "BASIS", SUGGESTED_HELP "; corrected adds an estimate from `review sample`", \
            .choices = BASIS_NAMES                                                            \
    }
#define PAIR_OPTION                                                                 \
    {                                                                               \
        "pair-unchanged", NULL,                                                     \
            "compare a panel with its parent, on the questions that did not change" \
    }

#define SUBJECT_OPTION \
    { "subject", "ID", "who stands as the client (default: the first subject)" }
#define WORDING_OPTIONS                                                                       \
    SUBJECT_OPTION,                                                                           \
        {"lang", "LANGUAGE", "the pages' language (default: en)", .choices = LANGUAGE_NAMES}, \
        {"title", "TEXT", "a title of your own"}, {                                           \
        "public", NULL, "leave out answer text, reviewers, evidence paths and query strings"  \
    }
#define PRESENTATION_OPTIONS                                                                    \
    WORDING_OPTIONS,                                                                            \
        {"logo", "FILE", "a PNG, JPEG, GIF, WebP or SVG picture for the top of the page",       \
         OPTION_PATH},                                                                          \
    {                                                                                           \
        "notes", "FILE", "your own remarks, as a text or Markdown file, or typed in its place", \
            OPTION_PATH                                                                         \
    }

ResultsOptions report_options_results(const Call *call);
bool report_options_presentation(Call *call, Presentation *presentation);

/* --out, or a dated folder in the run. NULL when it is taken. */
const char *report_options_folder(Call *call, const char *default_parent);

typedef struct {
    const char *dir;
    Presentation presentation;
} ReportOptions;

/* Refuses a folder that is taken, or a faulty logo or notes, before any long work. */
bool report_options_read(Call *call, const char *default_parent, ReportOptions *report_options);
/* Saves the files, prints the headline and names them. It takes over `gathered`, which may be NULL.
 */
void report_options_save(Call *call, const ReportOptions *report_options, ResultsOwner *owner);
