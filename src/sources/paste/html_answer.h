/* Finds the answer in a saved page, among the navigation and the question. */
#pragma once

#include "base/list.h"
#include "base/markup/html.h"

typedef enum {
    PAGE_MARKED,   /* the page marks the blocks as its answer */
    PAGE_TURN,     /* it marks only what holds the answer, with the site's own words */
    PAGE_UNMARKED, /* a whole page of no known site */
    PAGE_FRAGMENT, /* a copied selection */
    PAGE_SITE,     /* an engine's page with no answer to be found */
    PAGE_RESULTS,  /* search results with no answer to be found */
} PageKind;

typedef struct {
    PageKind kind;
    LIST_OF(const HtmlNode *) blocks; /* of the answer; without a marked one, the best guess */
    const HtmlNode *scope;            /* holds the blocks and their lists of sources */
    const HtmlNode *question;         /* or NULL */
    const char *surface;              /* when the markup is unmistakably one engine's */
} PageAnswer;

/* Marks the tree's parts, and refuses a page with several turns. The list is in `arena`. */
bool html_find_answer(const HtmlNode *root, PageAnswer *found, Arena *arena, Check *check);
