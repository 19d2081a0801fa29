/* How each engine's site marks the parts of its pages: data/pastes/markup.txt, which explains them.
 */
#pragma once

#include "base/markup/html.h"

typedef enum {
    PART_ANSWER,
    PART_TURN,
    PART_QUESTION,
    PART_OMIT,
    PART_LABEL,
    PART_SHOWN,
    PART_APART,
    PART_CITATION,
    PART_CITED,
    PART_RETRIEVED,
    PART_MORE,
    PART_SITE,
    PART_RESULTS,
    PART_MAIN,
    PART_MENU,
    PAGE_PARTS
} PagePart;

/* Applies the rules to a tree. The other functions are for such a tree only. */
void html_mark_parts(const HtmlNode *root);

bool html_is_part(const HtmlNode *node, PagePart part);
/* The surface that a marked answer, turn or question shows, or NULL. It is never freed. */
const char *html_part_surface(const HtmlNode *node);
