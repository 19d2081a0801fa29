/* Which brands a web page names, by the rules for answers, and what it says of the client. */
#pragma once

#include "model/roster.h"
#include "suggest/gist.h"

enum { PAGE_STATEMENTS_MAX = 400 };

typedef struct PageNamer PageNamer;

/* It borrows the roster, whose first subject is the client. */
PageNamer *page_namer_new(const Roster *roster);
void page_namer_free(PageNamer *namer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageNamer, page_namer_free)

typedef struct {
    const char *passage; /* the first sentence that names it; NULL when none does */
    bool is_doubtful;
} PageNaming;

typedef struct {
    const char *words;
    const Gist *gist;
} PageStatement;

typedef LIST_OF(PageStatement) PageStatements;

typedef struct {
    LIST_OF(PageNaming) subjects; /* one for each of the roster's */
    /* The first sentences that name the client, or that name nobody and stand under a title that
     * names it alone. All of the client's own page stands under such a title. */
    PageStatements statements;
} PageNames;

/* `text` is plain, with a line for each paragraph. The result lives in `arena`. */
PageNames page_namer_read(PageNamer *namer, const char *text, bool is_own, Arena *arena);
