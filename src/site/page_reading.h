/* What a crawler that runs no script finds in a fetched page. */
#pragma once

#include "base/list.h"

/* A longer body is not read. */
enum { PAGE_READING_BYTES_MAX = 16 * 1024 * 1024 };

typedef struct {
    const char *url; /* after redirects */
    int status;
    /* The values of headers, each NULL or missing when it was not sent. */
    const char *content_type;
    const char *mitigated; /* Cf-Mitigated */
    TextList robots_tags;  /* each X-Robots-Tag */
    TextList links;        /* each Link */
    const char *bytes;     /* may be NULL when there are none */
    size_t length;
} PageReply;

typedef enum {
    PAGE_FAULT_CHALLENGE,  /* a test for robots stands in for the page; it is then the only fault */
    PAGE_FAULT_ERROR,      /* the status is not 2xx; the only fault too */
    PAGE_FAULT_SOFT_ERROR, /* it says "not found" under a good status; the only fault too */
    PAGE_FAULT_NOINDEX,    /* or "none" */
    PAGE_FAULT_NOSNIPPET,  /* or "max-snippet:0" */
    PAGE_FAULT_SHORT_SNIPPET, /* "max-snippet:N" */
    PAGE_FAULT_CANONICAL,     /* it names another page as the one to list */
    PAGE_FAULT_THIN,          /* next to no text before scripts run */
} PageFaultKind;

/* Like "noindex". NULL-terminated. */
extern const char *const PAGE_FAULT_NAMES[];

typedef struct {
    PageFaultKind kind;
    const char *crawler; /* a token of model/crawler.h, or NULL when it holds for all */
    /* The tag, header, title or words that show it; the status for an error; the other address for
     * a canonical. It is the site's own text, and empty for a page with none. */
    const char *evidence;
    size_t snippet_length; /* the N of a short snippet */
} PageFault;

typedef struct {
    const char *title; /* or NULL */
    /* UTF-8, with a line for each paragraph, heading, item or row. NULL when the body is neither
     * HTML nor plain text, or passes a limit. */
    const char *text;
    /* Whether `text` is the page's content. Where it is not, as for an error, a challenge or a thin
     * page, a name that is missing from it proves nothing. */
    bool is_read;
    LIST_OF(PageFault) faults; /* each kind once for each crawler */
} PageReading;

PageReading page_read(const PageReply *reply, Arena *arena);

/* The fault of that kind which holds for the crawler, or with NULL for all crawlers. Of two
 * snippet lengths it is the shorter. NULL when there is none. */
const PageFault *page_reading_fault(const PageReading *reading, PageFaultKind kind,
                                    const char *token);
