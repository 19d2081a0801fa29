/* What the operations that work out results share: what is asked, how the pages look, and where
 * they go. */
#pragma once

#include "ops/bases.h"
#include "ops/context.h"
#include "ops/logo.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"

/* Each operation has fields for the part of it that it uses. */
typedef struct {
    const char *journal;
    const char *periods[PERIODS];
    TextList runs;
    const char *out;
    int format; /* a ResultFormat, or for an export a position in EXPORT_FORMAT_NAMES */
    Basis basis;
    const char *subject;
    bool pairs_unchanged;
    bool leaves_out_late;
    Language language;
    const char *title;
    bool is_public;
    bool is_brief;
    InputFile logo;
    InputFile notes;
    bool only_views;    /* no field: a page sets it to have the results, and nothing is saved */
    const char *script; /* no field: see Presentation */
} ResultsInput;

typedef struct {
    const char *out;
    TextList files;
    /* For front ends. */
    ResultsOwner *owner;
    Presentation presentation;
} SavedResults;
extern const Shape SAVED_RESULTS_SHAPE;

typedef struct {
    const char *html;
    bool is_public;
} ReportCopy;

#define RESULTS_FIELD(...) MEMBER(ResultsInput, __VA_ARGS__, .optional = true)
#define JOURNAL_FIELD                            \
    RESULTS_FIELD(journal, "input", &PATH_SHAPE, \
                  "a journal, or - for standard input (default: the run's)")
#define RUNS_FIELD RESULTS_FIELD(runs, "runs", &PATHS_SHAPE, "the runs, in any order")
#define FOLDER_FIELDS                                                      \
    RESULTS_FIELD(out, "out", &OUT_FOLDER_SHAPE,                           \
                  "the folder to make (default: a dated one in the run)"), \
        RESULTS_FIELD(format, "format", CHOICE_OF(RESULT_FORMAT_NAMES), "write only one file")

#define SUGGESTED_HELP                                                                         \
    "suggested gives a provisional result at once, with the suggested labels for what awaits " \
    "review; audited counts every answer, once a random sample of them is reviewed"
#define LABEL_BASIS_FIELD RESULTS_FIELD(basis, "basis", CHOICE_OF(LABEL_BASES), SUGGESTED_HELP)
#define ANY_BASIS_FIELD                                   \
    RESULTS_FIELD(basis, "basis", CHOICE_OF(BASIS_NAMES), \
                  SUGGESTED_HELP "; corrected adds an estimate from a reviewed random sample")
#define PAIR_FIELD                                                                         \
    RESULTS_FIELD(pairs_unchanged, "pairUnchanged", &BOOL_SHAPE,                           \
                  "compare a panel with its parent, on the questions that did not change", \
                  .label = "Pair the unchanged questions")
#define CLIENT_FIELD                               \
    RESULTS_FIELD(subject, "subject", &TEXT_SHAPE, \
                  "who stands as the client (default: the first subject)")
#define LANGUAGE_FIELD                                         \
    RESULTS_FIELD(language, "lang", CHOICE_OF(LANGUAGE_NAMES), \
                  "the pages' language (default: en)", .label = "Language")
#define PUBLIC_FIELD                                \
    RESULTS_FIELD(is_public, "public", &BOOL_SHAPE, \
                  "leave out answer text, reviewers, evidence paths and query strings")
#define BRIEF_FIELD                                                                         \
    RESULTS_FIELD(is_brief, "brief", &BOOL_SHAPE, "end the pages after the two-page brief", \
                  .label = "Only the brief")
#define WORDING_FIELDS            \
    CLIENT_FIELD, LANGUAGE_FIELD, \
        RESULTS_FIELD(title, "title", &TEXT_SHAPE, "a title of your own"), PUBLIC_FIELD
#define PRESENTATION_FIELDS                                              \
    WORDING_FIELDS, RESULTS_FIELD(logo, "logo", &FILE_SHAPE, LOGO_HELP), \
        RESULTS_FIELD(notes, "notes", &FILE_SHAPE, "your own remarks, as text or Markdown")

/* Makes the call of a report, a comparison or a trend save nothing, so that a viewer may make it.
 */
void results_only_view(OpCall *call);

ResultsOptions results_options_of(const ResultsInput *input);
/* Refuses a faulty logo or notes. */
bool results_read_presentation(OpCall *call, const ResultsInput *input, Presentation *presentation);
/* Adds the name, logo and colour of the run's agency, if there is one. */
bool results_add_agency(OpCall *call, Presentation *presentation);

/* The named runs and the call's own, which is needed where none is named. Empty after a problem. */
TextList results_run_dirs(OpCall *call, const ResultsInput *input);
/* Loads those on one panel, and makes the latest the call's run. NULL after a problem. */
const Periods *results_load_runs(OpCall *call, const ResultsInput *input);
/* `out`, or a dated folder under `parent` in the call's run. NULL when it is taken. */
const char *results_choose_folder(OpCall *call, const char *out, const char *parent);

/* Gives NULL after a problem. Where runs are named, it makes the latest the call's run. */
typedef ResultsOwner *(*ResultsBuild)(OpCall *call, const ResultsInput *input,
                                      ResultsOptions options);
/* Builds the results and saves them. What can be refused is refused before the long work. */
bool results_build_and_save(OpCall *call, const ResultsInput *input, ResultsBuild build,
                            const char *parent, SavedResults *saved);
