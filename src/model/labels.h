/* The table of labels: the yes-or-no things that can be said of a subject in an answer. The marks
 * of an observation, the metrics, the filters, the review sheet, the audit, the index and an
 * answer's history all take their labels from it, in its order. */
#pragma once

#include "model/review.h"

/* What an ObservationEntry keeps of an observation: its labels, and what decides where they count.
 */
typedef enum {
    MARK_MENTIONED = 1 << 0,
    MARK_RECOMMENDED = 1 << 1,
    MARK_CITED = 1 << 2,
    MARK_IDENTITY_JUDGED = 1 << 3,
    MARK_IDENTITY_CORRECT = 1 << 4,
    MARK_OVERVIEW_SOUGHT = 1 << 5,
    MARK_OVERVIEW_SHOWN = 1 << 6,
    MARK_RANKING_REVIEWED = 1 << 7,
    MARK_ORDERED = 1 << 8,
    MARK_TOP_THREE = 1 << 9,
    MARK_FACTS_REVIEWED = 1 << 10,
    MARK_COMMERCIAL = 1 << 11,
    MARK_HAS_SITES = 1 << 12, /* the subject has further domains */
    MARK_SITE_CITED = 1 << 13,
    MARK_UNREVIEWED = 1 << 14,    /* failed, or its labels are suggested */
    MARK_SOURCES_KNOWN = 1 << 15, /* always, unless its capture says otherwise */
} Mark;

/* A valid attempt enters the denominator with all the marks of `needs`, and the count with `hit`.
 */
typedef struct {
    const char *name; /* its member in JSON, and its column in the exported tables */
    unsigned needs;
    unsigned hit; /* 0 for coverage and fact accuracy, which do not count attempts */
} MetricDefinition;

/* A label that holds, or one that does not. */
typedef struct {
    const char *filter; /* as an address spells it; NULL where answers are not filtered by it */
    const char *title;
    const char *history; /* in the account of an amendment; NULL leaves it out */
    bool is_listed;      /* a list of answers shows it beside the subject */
} LabelSide;

typedef struct {
    const char *name;
    Maybe (*of)(const Observation *observation); /* unknown where nobody has judged it */
    MetricDefinition metric;                     /* whose `hit` is the label's own mark */
    Mark judged;                                 /* the mark for yes and no alike, or 0 */
    LabelSide yes, no;
    const char *index_column; /* or NULL */

    /* Only for a label that is suggested for every answer and subject, and that a reviewer
     * confirms. Under its name, it is a column of the review sheet and a member of an audit. */
    bool (*suggested)(const Suggestion *suggestion);
    void (*set)(Review *review, Maybe value);
    const char *sheet_titles; /* that its column is known by, as base/table/sheet.h writes them */
    bool sheet_required;
} Label;

typedef enum {
    LABEL_MENTIONED,
    LABEL_RECOMMENDED,
    LABEL_CITED,
    LABEL_TOP_THREE,
    LABEL_IDENTITY,
    LABEL_ORDERED,
    LABEL_FACTS_CHECKED,
    LABEL_COUNT,
} LabelId;

extern const Label LABELS[LABEL_COUNT];

#define FOR_EACH_LABEL(label) \
    for (const Label *label = LABELS; (label) < LABELS + LABEL_COUNT; (label)++)

/* Whether an answer cites is neither asked nor told where its sources are unknown. */
static inline bool label_is_asked(const Label *label, bool sources_known) {
    return sources_known || !(label->metric.needs & MARK_SOURCES_KNOWN);
}

/* The marks that an observation's labels give it. */
unsigned labels_marks(const Observation *observation);
/* The side of the label that a valid attempt with these marks is on. NULL when it does not enter
 * the label's metric. */
const LabelSide *label_side_of(const Label *label, unsigned marks);
/* The side that a filter names, and its label. NULL when there is none. `label` may be NULL. */
const LabelSide *label_side_named(const char *filter, const Label **label);
