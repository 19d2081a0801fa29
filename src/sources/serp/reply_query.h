/* What a vendor's saved reply says was asked, and which of a panel's questions that is. */
#pragma once

#include "sources/common/adapter.h"

/* Any text is NULL where the reply does not say. */
typedef struct {
    const Adapter *adapter;
    const char *words;
    const char *country;
    const char *language;
    const char *error;     /* the vendor's own words for a failure */
    bool is_unfinished;    /* the search was still under way */
    const char *token;     /* with which SerpApi's Overview had yet to be fetched */
    const char *fetches;   /* the token that this reply is the Overview of */
    const char *search_id; /* SerpApi's */
} ReplyQuery;

/* Reads it into the check's arena. False, after a problem, for what is no vendor's reply. */
bool reply_query_read(const char *text, ReplyQuery *query, Check *check);

/* A panel's questions by their words. It borrows the panel. */
typedef struct QuestionFinder QuestionFinder;

QuestionFinder *question_finder_new(const Panel *panel);
void question_finder_free(QuestionFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(QuestionFinder, question_finder_free)

/* The one question with those words whose market and language the reply does not contradict. Of
 * several, it is the one that agrees exactly in more. NULL after a problem. */
const Prompt *question_finder_match(const QuestionFinder *finder, const ReplyQuery *query,
                                    Check *check);
