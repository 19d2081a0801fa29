#include "model/labels.h"

#include "base/language.h"
#include "base/text.h"

static Maybe is_mentioned(const Observation *o) {
    return o->classification ? MAYBE_FROM(o->classification->mentioned) : MAYBE_UNKNOWN;
}

static Maybe is_recommended(const Observation *o) {
    return o->classification ? MAYBE_FROM(o->classification->recommended) : MAYBE_UNKNOWN;
}

static Maybe is_cited(const Observation *o) {
    return o->classification ? MAYBE_FROM(o->classification->citation_urls.count) : MAYBE_UNKNOWN;
}

static Maybe is_in_top_three(const Observation *o) {
    if (!o->ranking)
        return MAYBE_UNKNOWN;
    return MAYBE_FROM(o->ranking->subject_position >= 1 && o->ranking->subject_position <= 3);
}

static Maybe is_identified(const Observation *o) {
    return o->classification ? o->classification->identity_correct : MAYBE_UNKNOWN;
}

static Maybe is_ordered(const Observation *o) {
    return o->ranking ? MAYBE_FROM(o->ranking->explicitly_ordered) : MAYBE_UNKNOWN;
}

static Maybe has_facts_checked(const Observation *o) {
    return MAYBE_FROM(o->fact_checks.items);
}

static bool suggests_mentioned(const Suggestion *suggestion) {
    return suggestion->mentioned;
}

static bool suggests_recommended(const Suggestion *suggestion) {
    return suggestion->recommended;
}

static bool suggests_cited(const Suggestion *suggestion) {
    return suggestion->citation_urls.count > 0;
}

static void set_mentioned(Review *review, Maybe value) {
    review->mentioned = value == MAYBE_YES;
}

static void set_recommended(Review *review, Maybe value) {
    review->recommended = value == MAYBE_YES;
}

static void set_cited(Review *review, Maybe value) {
    review->cited = value;
}

const Label LABELS[LABEL_COUNT] = {
    [LABEL_MENTIONED] =
        {
            "mentioned",
            is_mentioned,
            .metric = {"mention", 0, MARK_MENTIONED},
            .yes = {"mentioned", "Mentioned", TR_LATER("mentioned"), .is_listed = true},
            .no = {"not_mentioned", "Not mentioned", TR_LATER("not mentioned"), .is_listed = true},
            .index_column = "mentioned",
            .suggested = suggests_mentioned,
            .set = set_mentioned,
            .sheet_titles = "|mentioned|mentionne|mention|",
            .sheet_required = true,
        },
    [LABEL_RECOMMENDED] =
        {
            "recommended",
            is_recommended,
            .metric = {"recommendation", MARK_COMMERCIAL, MARK_RECOMMENDED},
            .yes = {"recommended", "Recommended", TR_LATER("recommended"), .is_listed = true},
            .no = {"not_recommended", "Not recommended"},
            .index_column = "recommended",
            .suggested = suggests_recommended,
            .set = set_recommended,
            .sheet_titles = "|recommended|recommande|recommandation|",
            .sheet_required = true,
        },
    [LABEL_CITED] =
        {
            "cited",
            is_cited,
            .metric = {"citation", MARK_SOURCES_KNOWN, MARK_CITED},
            .yes = {"cited", "Cited", TR_LATER("cited"), .is_listed = true},
            .no = {"not_cited", "Not cited"},
            .index_column = "cited",
            .suggested = suggests_cited,
            .set = set_cited,
            .sheet_titles = "|cited|citation|",
        },
    [LABEL_TOP_THREE] =
        {
            "topThree",
            is_in_top_three,
            .metric = {"topThree", MARK_COMMERCIAL | MARK_ORDERED, MARK_TOP_THREE},
            .yes = {"top_three", "In the top three", .is_listed = true},
            .no = {"not_top_three", "Outside the top three"},
        },
    [LABEL_IDENTITY] =
        {
            "identity",
            is_identified,
            .metric = {"identityAccuracy", MARK_IDENTITY_JUDGED, MARK_IDENTITY_CORRECT},
            .judged = MARK_IDENTITY_JUDGED,
            .yes = {"identified", "Identified correctly", TR_LATER("the right company"),
                    .is_listed = true},
            .no = {"misidentified", "Misidentified", TR_LATER("the wrong company"),
                   .is_listed = true},
            .index_column = "identity_correct",
        },
    [LABEL_ORDERED] =
        {
            "ordered",
            is_ordered,
            .metric = {"rankingOrdered", MARK_COMMERCIAL | MARK_RANKING_REVIEWED, MARK_ORDERED},
            .judged = MARK_RANKING_REVIEWED,
            .index_column = "explicitly_ordered",
        },
    [LABEL_FACTS_CHECKED] =
        {
            "factsChecked",
            has_facts_checked,
            .metric = {"factsReviewed", 0, MARK_FACTS_REVIEWED},
            .yes = {"facts_checked", "Facts checked", .is_listed = true},
            .no = {"facts_unchecked", "Facts not checked"},
        },
};

unsigned labels_marks(const Observation *observation) {
    unsigned marks = 0;
#pragma GCC unroll 16
    for (LabelId id = 0; id < LABEL_COUNT; id++) {
        Maybe value = LABELS[id].of(observation);
        marks |= (value == MAYBE_YES ? LABELS[id].metric.hit : 0) |
                 (value != MAYBE_UNKNOWN ? LABELS[id].judged : 0);
    }
    return marks;
}

const LabelSide *label_side_of(const Label *label, unsigned marks) {
    if ((marks & label->metric.needs) != label->metric.needs)
        return NULL;
    return marks & label->metric.hit ? &label->yes : &label->no;
}

const LabelSide *label_side_named(const char *filter, const Label **label) {
    FOR_EACH_LABEL (each) {
        const LabelSide *side = text_equal(each->yes.filter, filter) ? &each->yes : &each->no;
        if (!filter || !text_equal(side->filter, filter))
            continue;
        if (label)
            *label = each;
        return side;
    }
    return NULL;
}
