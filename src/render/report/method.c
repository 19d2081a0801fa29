#include "render/report/method.h"

#include "base/language.h"

static const Term METRIC_TERMS[METRICS] = {
    [METRIC_COVERAGE] = {TR_LATER("Questions"),
                         TR_LATER(
                             "Questions with a valid answer, out of those that apply to the row.")},
    [METRIC_MENTION] = {TR_LATER("Mentioned"),
                        TR_LATER("Answers that name the brand, out of all valid answers.")},
    [METRIC_OWN_SITE_CITATION] =
        {TR_LATER("Any own site cited"),
         TR_LATER("Answers that cite the brand's main domain or one of its further domains, out of "
                  "the valid answers whose sources are known.")},
    [METRIC_CITATION] =
        {TR_LATER("Cited"),
         TR_LATER(
             "Answers with a source link on the brand's own domain, out of the valid answers whose "
             "sources are known. An answer can cite a brand without naming or recommending it.")},
    [METRIC_RECOMMENDATION] = {TR_LATER("Recommended"),
                               TR_LATER("Answers that put the brand forward for the buyer's need, "
                                        "out of the valid answers of commercial questions.")},
    [METRIC_IDENTITY_ACCURACY] =
        {TR_LATER("Identified correctly"),
         TR_LATER("Answers that describe the right company, out of the answers to "
                  "identity controls that were judged.")},
    [METRIC_OVERVIEW_TRIGGER] =
        {TR_LATER("Overview shown"),
         TR_LATER("Searches on which Google showed an AI Overview, out of all valid "
                  "searches.")},
    [METRIC_MENTION_GIVEN_OVERVIEW] = {TR_LATER("Mentioned when shown"),
                                       TR_LATER(
                                           "Overviews that name the brand, out of those shown.")},
    [METRIC_CITATION_GIVEN_OVERVIEW] =
        {TR_LATER("Cited when shown"),
         TR_LATER("Overviews that cite the brand, out of those shown whose sources are known.")},
    [METRIC_RECOMMENDATION_GIVEN_OVERVIEW] =
        {TR_LATER("Recommended when shown"),
         TR_LATER(
             "Overviews that recommend the brand, out of those shown for commercial questions.")},
    [METRIC_RANKING_REVIEWED] =
        {TR_LATER("Judged for order"),
         TR_LATER(
             "Answers checked for a ranking, out of the valid answers of commercial questions.")},
    [METRIC_RANKING_ORDERED] = {TR_LATER("Explicitly ordered"),
                                TR_LATER(
                                    "Answers that rank providers, out of those read for an order. "
                                    "Bullets, or the order of a paragraph, are not a ranking.")},
    [METRIC_TOP_THREE] = {TR_LATER("In the top three"),
                          TR_LATER("Lists that put the brand first, second or third, out of the "
                                   "explicitly ordered lists.")},
    [METRIC_FACTS_REVIEWED] =
        {TR_LATER("Reviewed for facts"),
         TR_LATER("Answers checked for claims about the brand, out of all valid answers.")},
    [METRIC_FACT_ACCURACY] = {TR_LATER("Claims correct"),
                              TR_LATER(
                                  "Correct claims, out of those found correct or incorrect. An "
                                  "unverifiable claim counts as neither, and a claim made in two "
                                  "answers counts twice.")},
};

/* No printed table counts them. */
static const Term OBSERVATION_TERM = {
    TR_LATER("Observation"),
    TR_LATER("One attempt at one question on one engine, judged for one brand. It is "
             "valid when the result was captured and labelled. An answer judged for three "
             "brands makes three observations.")};

static const Term BASIC_TERMS[] = {
    {TR_LATER("Not measured"),
     TR_LATER("No answer was eligible for the figure. That is not a rate of zero.")},
    {TR_LATER("Range"), TR_LATER("An approximate 95% range: how much a figure depends on which "
                                 "questions and sessions happened to be used. Repeats of one "
                                 "question count for less than different questions do.")},
};

static const char *const LIMITS[] = {
    TR_LATER(
        "The figures describe these questions, on these dates, under the stated conditions. The "
        "questions were chosen for this study, so they measure neither demand nor market share."),
    TR_LATER("The same question can get a different answer each time. A rate that rests on few "
             "answers can move a long way by chance."),
    TR_LATER("Ranges leave out engine updates, the day of asking, questions that move together and "
             "reviewer error. Among dozens of ranges, some will miss. A range that includes zero "
             "does not show that nothing changed."),
    TR_LATER("The records were checked for consistency, which does not prove that the evidence "
             "behind them is authentic."),
    TR_LATER(
        "An API may answer differently from the public product, and a question's intended market "
        "need not be the place it was asked from."),
    TR_LATER(
        "Appearing in an answer is not a visit, a lead or a sale. Google's and Bing's own reports "
        "count other things, so their figures are not comparable with these."),
};

const char *metric_title(Metric metric) {
    return TR(METRIC_TERMS[metric].name);
}

static void add_term(Page *page, Terms *terms, Term term) {
    *LIST_ADD(page_arena(page), *terms) = (Term){TR(term.name), TR(term.text)};
}

void method_put(Page *page, const bool shown[METRICS], Basis basis, TextList particular) {
    Terms terms = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(BASIC_TERMS); i++)
        add_term(page, &terms, BASIC_TERMS[i]);
    for (Metric metric = 0; metric < METRICS; metric++)
        if (shown[metric])
            add_term(page, &terms, METRIC_TERMS[metric]);
    TextList limits = {0};
    FOR_EACH (limit, particular)
        *LIST_ADD(page_arena(page), limits) = *limit;
    *LIST_ADD(page_arena(page), limits) =
        basis == BASIS_SUGGESTED
            ? TR("Where an answer awaits review, its labels and its order are a machine's "
                 "suggestions.")
        : basis == BASIS_AUDITED
            ? TR("An answer counts by its review where it has one, and else by the labels that a "
                 "program gave it when the sample was drawn. Rankings, identity and facts come "
                 "from reviewed answers alone.")
            : TR("Labels are the judgement of the reviewer named in each record.");
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++)
        *LIST_ADD(page_arena(page), limits) = TR(LIMITS[i]);
    page_heading(page, TR("Method"));
    page_open_box(page, "small-print");
    page_subheading(page, TR("Definitions"));
    page_terms(page, terms);
    page_open_only(page, ON_SCREEN);
    page_terms(page, (Terms){&(Term){TR(OBSERVATION_TERM.name), TR(OBSERVATION_TERM.text)}, 1});
    page_close_only(page);
    page_subheading(page, TR("Limits of the method"));
    page_list(page, limits);
    page_close_box(page);
}
