#include "render/method.h"

static const Term METRIC_TERMS[METRICS] = {
    [METRIC_COVERAGE] = {"Questions",
                         "Questions with a valid observation, out of the panel's questions that "
                         "apply to the row."},
    [METRIC_MENTION] = {"Mentioned",
                        "Answers that name the subject, out of all valid observations."},
    [METRIC_OWN_SITE_CITATION] = {"Any own site cited",
                                  "Answers that cite the subject's main domain or one of its "
                                  "further domains, out of all valid answers."},
    [METRIC_CITATION] = {"Cited", "Answers with a source link on the subject's own domain, out of "
                                  "all valid observations. An answer can cite a subject without "
                                  "naming or recommending it."},
    [METRIC_RECOMMENDATION] = {"Recommended",
                               "Answers that put the subject forward for the buyer's need, out of "
                               "the valid observations of commercial questions."},
    [METRIC_IDENTITY_ACCURACY] = {"Identified correctly",
                                  "Answers that describe the right company, out of the answers to "
                                  "identity controls that were judged."},
    [METRIC_OVERVIEW_TRIGGER] = {"Overview shown",
                                 "Searches on which Google showed an AI Overview, out of all valid "
                                 "searches."},
    [METRIC_MENTION_GIVEN_OVERVIEW] = {"Mentioned when shown",
                                       "Overviews that name the subject, out of those shown."},
    [METRIC_CITATION_GIVEN_OVERVIEW] = {"Cited when shown",
                                        "Overviews that cite the subject, out of those shown."},
    [METRIC_RECOMMENDATION_GIVEN_OVERVIEW] = {"Recommended when shown",
                                              "Overviews that recommend the subject, out of those "
                                              "shown for commercial questions."},
    [METRIC_RANKING_REVIEWED] = {"Reviewed for order",
                                 "Answers checked for a ranking, out of the valid observations of "
                                 "commercial questions."},
    [METRIC_RANKING_ORDERED] = {"Explicitly ordered",
                                "Answers that rank providers, out of those reviewed for order. "
                                "Bullets, or the order of a paragraph, are not a ranking."},
    [METRIC_TOP_THREE] = {"In the top three", "Lists that put the subject first, second or third, "
                                              "out of the explicitly ordered lists."},
    [METRIC_FACTS_REVIEWED] = {"Reviewed for facts",
                               "Answers checked for claims about the subject, out of all valid "
                               "observations."},
    [METRIC_FACT_ACCURACY] = {"Claims correct",
                              "Correct claims, out of those found correct or incorrect. An "
                              "unverifiable claim counts as neither, and a claim made in two "
                              "answers counts twice."},
};

static const Term BASIC_TERMS[] = {
    {"Observation", "One attempt at one question on one surface, judged for one subject. It is "
                    "valid when the result was captured and reviewed. An answer judged for three "
                    "subjects makes three observations."},
    {"Not measured", "No observation was eligible for the figure. That is not a rate of zero."},
};

static const char *const LIMITS[] = {
    "The figures describe these questions, on these dates, under the stated conditions. The "
    "questions were chosen for the panel, so they measure neither demand nor market share.",
    "The same question can get a different answer each time. A rate that rests on few "
    "observations can move a long way by chance.",
    "Labels are the judgement of the reviewer named in each record. The records were checked for "
    "consistency, which does not prove that the evidence behind them is authentic.",
    "An API may answer differently from the public product, and a question's intended market "
    "need not be the place it was asked from.",
    "Appearing in an answer is not a visit, a lead or a sale. Google's and Bing's own reports "
    "count other things, so their figures are not comparable with these.",
};

const char *metric_title(Metric metric) {
    return METRIC_TERMS[metric].name;
}

void method_put_definitions(Page *page, const bool shown[METRICS]) {
    Terms terms = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(BASIC_TERMS); i++)
        *LIST_ADD(page_arena(page), terms) = BASIC_TERMS[i];
    for (Metric metric = 0; metric < METRICS; metric++)
        if (shown[metric])
            *LIST_ADD(page_arena(page), terms) = METRIC_TERMS[metric];
    page_heading(page, "Definitions");
    page_terms(page, terms);
}

void method_put_limits(Page *page, TextList particular) {
    TextList limits = {0};
    FOR_EACH (limit, particular)
        *LIST_ADD(page_arena(page), limits) = *limit;
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++)
        *LIST_ADD(page_arena(page), limits) = LIMITS[i];
    page_heading(page, "Limits of the method");
    page_list(page, limits);
}
