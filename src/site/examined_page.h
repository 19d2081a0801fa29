/* What a stored fetch shows of its page. */
#pragma once

#include "model/fetched_page.h"
#include "site/page_reading.h"

/* All but the first two are reasons why a page was not read. */
typedef enum {
    PAGE_READ,
    PAGE_READ_IN_PART, /* cut off at the limit, so what it lacks proves nothing */
    PAGE_THIN,         /* next to no text before scripts run */
    PAGE_NOT_TEXT,     /* a PDF or a picture */
    PAGE_CHALLENGE,
    PAGE_DEAD, /* by its status, or because it says so */
    PAGE_ERROR,
    PAGE_DISALLOWED,
    PAGE_NOT_PUBLIC,
    PAGE_NO_HOST,
    PAGE_NO_REPLY,
    PAGE_COPY_LOST, /* its saved copy is missing or was changed */
    PAGE_NOT_FETCHED,
} PageState;
extern const char *const PAGE_STATE_NAMES[];

typedef struct {
    const char *subject_id;
    const char *passage; /* the first sentence that names it */
    bool is_doubtful;    /* the same letters, but probably not the company */
} NamedBrand;

typedef struct {
    const char *name; /* as link_page_name gives it */
    const FetchedPage *fetch;
    PageState state;
    LIST_OF(PageFault) faults;
    LIST_OF(NamedBrand) brands; /* in the roster's order */
} ExaminedPage;

/* Sorted by name, with each page's latest fetch. */
typedef LIST_OF(ExaminedPage) ExaminedPages;

/* NULL for a page that was never fetched. */
const ExaminedPage *examined_pages_find(ExaminedPages pages, const char *name);

/* Each of these takes NULL for such a page. */
PageState examined_page_state(const ExaminedPage *page);
/* MAYBE_NO only for a page that was read whole, and has nothing like the name. */
Maybe examined_page_names(const ExaminedPage *page, const char *subject_id);
/* The ids of the other brands that it names. Never missing. */
TextList examined_page_rivals(const ExaminedPage *page, const char *client_id, Arena *arena);
