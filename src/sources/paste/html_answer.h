/* Finds the answer in a saved page, among the navigation and the question. */
#pragma once

#include "base/markup/html.h"

typedef struct {
    const HtmlNode *answer;
    const HtmlNode *question; /* or NULL */
    const char *surface;      /* when the markup is unmistakably one engine's */
    bool marked;              /* the page itself marks this element as the answer */
    bool has_surroundings;    /* it is a whole page, with navigation or a main part */
} PageAnswer;

/* Refuses a page with several turns, and search results in which no answer is marked. */
bool html_find_answer(const HtmlNode *root, PageAnswer *found, Check *check);
