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

bool html_is_part(const HtmlNode *node, PagePart part);
/* The surface whose site marks `node` as that part, or NULL. It lasts as long as the program. */
const char *html_part_surface(const HtmlNode *node, PagePart part);
