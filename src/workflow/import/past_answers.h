/* The rows of an import, once they are read. Their texts wait in a spool, so that memory holds only
 * a hundred bytes or so for each. */
#pragma once

#include "workflow/import/history_import.h"
#include "workflow/setup/question_list.h"

#include "model/capture.h"

enum { ROW_ID_LENGTH = 32 };

typedef struct {
    Question asked;       /* as the rows give it */
    const char *wording;  /* what its spellings share */
    const Prompt *prompt; /* set with the panel, where `is_needed` */
    bool is_needed;       /* a row that is yet to be filed asks it */
} PastQuestion;

typedef struct {
    TakenEngine taken;
    Place first;
    bool is_of_public_pages; /* by the format of every file that names it */
    bool names_model;
} PastEngine;

typedef struct {
    Micros at;
    WrittenTime written;
    PastQuestion *question;
    PastEngine *engine;
    FileRange texts;
    uint32_t file, line;
    uint32_t order;   /* among all that were read */
    uint32_t session; /* as the row numbers it, or 0 */
    bool is_failure;
    bool has_sources, has_links_in_text;
    bool is_filed;
    /* The same in every export that holds the row. Until that is settled, its answer's digest. */
    char id[ROW_ID_LENGTH + 1];
} PastRow;

typedef LIST_OF(PastRow) PastRows;

typedef struct {
    const ImportRequest *request;
    GArray *rows; /* of PastRow, oldest first, and each once */
    LIST_OF(PastQuestion *) questions;
    LIST_OF(PastEngine *) engines;
    Spool *texts;
} PastAnswers;

/* Fills the columns, engines and counts of `result`. NULL after a problem. */
PastAnswers *past_answers_read(const ImportRequest *request, ImportResult *result, Arena *arena,
                               const Job *job);
void past_answers_free(PastAnswers *answers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PastAnswers, past_answers_free)

static inline PastRows past_rows(const PastAnswers *answers) {
    return (PastRows){(PastRow *)(void *)answers->rows->data, answers->rows->len};
}

typedef struct {
    const char *answer, *sources, *model, *record;
} RowTexts;

bool past_row_texts(const PastAnswers *answers, const PastRow *row, RowTexts *texts, Arena *arena,
                    Problems *problems);

/* The last steps of the reading. */

/* Gives the rows of one file their times. False when the order of day and month is unclear. */
bool past_times_settle(PastRows rows, const DateOrder *given, Check *check);
/* Gives each engine its surface. False when any is unclear. */
bool past_engines_settle(PastAnswers *answers, ImportResult *result, Check *check);
/* Gives each row its id, and keeps in order those that have a surface and are in no earlier file.
 */
void past_rows_identify(PastAnswers *answers, ImportResult *result);
