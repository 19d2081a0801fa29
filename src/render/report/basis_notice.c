#include "render/report/basis_notice.h"

enum { SMALL_SAMPLE_BELOW = 30 };

static const char *sentences_text(TextList sentences, Arena *arena) {
    return arena_take(arena, text_list_join(sentences, " "));
}

WhoChecked who_checked(const Results *results, bool is_public, Arena *arena) {
    const SampleCheck *check = results->sample_check;
    if (!check)
        return (WhoChecked){0};
    Rate agreed = sample_check_agreed(check);
    TextList sentences = {0};
    *LIST_ADD(arena, sentences) = arena_printf(
        arena,
        /* Translators: the answers, the sample's size, then names or "a person". */
        TR_PLURAL(check->answers,
                  "A program labelled %s answer, and a random sample of %s was checked by %s.",
                  "A program labelled %s answers, and a random sample of %s was checked by %s."),
        NUMBER(check->answers), NUMBER(check->drawn),
        is_public || !check->reviewers.count ? TR("a person")
                                             : names_text(check->reviewers, arena));
    if (agreed.of)
        *LIST_ADD(arena, sentences) = arena_printf(
            arena, TR("They agreed on %s of the labels (%s of %s)."),
            percent_text(rate_value(agreed), arena), NUMBER(agreed.count), NUMBER(agreed.of));
    FOR_EACH (judge, check->judges)
        *LIST_ADD(arena, sentences) = arena_printf(
            arena, TR("The language model %s helped with %s of them, of which %s stood."),
            judge->model, NUMBER(judge->agreed.of), NUMBER(judge->agreed.count));
    if (check->drawn < MIN(check->answers, SMALL_SAMPLE_BELOW))
        *LIST_ADD(arena, sentences) =
            TR("That is a small sample, which says little about the other labels.");
    if (check->reviewed > check->drawn)
        *LIST_ADD(arena, sentences) =
            arena_strdup(arena, TR_COUNT(check->reviewed - check->drawn,
                                         "%s more answer was reviewed outside the sample.",
                                         "%s more answers were reviewed outside the sample."));
    return (WhoChecked){sentences_text(sentences, arena), check, agreed};
}

bool basis_notice_is_provisional(const View *view) {
    return view->run_context.basis == BASIS_SUGGESTED || view->run_context.provisional;
}

static void put_poor_agreement(View *view) {
    TextList names = {0}, sentences = {0};
    FOR_EACH (check, view->results->sample_check->subjects)
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
            Agreement agreement = check->agreements[i];
            if (!agreement_is_poor(agreement))
                continue;
            *LIST_ADD(view->arena, names) = check->subject->name;
            *LIST_ADD(view->arena, sentences) = arena_printf(
                view->arena, TR("For %s, review and program differ on “%s” in %s of %s answers."),
                check->subject->name, metric_title(MAIN_METRICS[i]),
                NUMBER(agreement_differences(agreement)), NUMBER(agreement_size(agreement)));
        }
    if (!names.count)
        return;
    *LIST_ADD(view->arena, sentences) =
        TR("Unreviewed answers keep the labels that the program gave when the sample was "
           "drawn, so those rates may be off.");
    page_notice(view->page,
                arena_printf(view->arena, TR("The program's labels are less reliable for %s."),
                             names_text(text_list_distinct(names, view->arena), view->arena)),
                sentences_text(sentences, view->arena));
}

static void put_audited_cycles(View *view) {
    TextList names = {0};
    FOR_EACH (cycle, view->results->trend->cycles)
        if (cycle->summary->whole.is_audited)
            *LIST_ADD(view->arena, names) = cycle->name;
    page_aside(view->page,
               TR("The latest cycle has no reviewed sample. A person checked a random sample of "
                  "the program's labels in: %s."),
               names_text(names, view->arena));
}

static void put_audited(View *view) {
    const Results *results = view->results;
    if (results->sample_check) {
        const char *line = who_checked(results, view->presentation.is_public, view->arena).line;
        page_aside(view->page, results->report ? "%s" : TR("Latest cycle: %s"), line);
        put_poor_agreement(view);
    } else if (results->trend) {
        put_audited_cycles(view);
    }
    if (view->run_context.provisional)
        page_notice(
            view->page,
            arena_strdup(view->arena,
                         TR_COUNT(view->run_context.provisional, "%s answer is provisional.",
                                  "%s answers are provisional.")),
            TR("Such answers were left out when the random sample was drawn, or their "
               "cycle has none. So nobody has checked how well the program labelled them."));
}

static const char *awaiting_before(const RunContext *before, Arena *arena) {
    return arena_strdup(arena,
                        TR_COUNT(before->pending, "In the cycle before, %s answer awaits review.",
                                 "In the cycle before, %s answers await review."));
}

static const char *reviewed_part_text(const RunContext *own) {
    if (own->undrawn == own->pending)
        return TR("Only reviewed answers are counted here. They are a random sample of all the "
                  "answers, so these rates are fair but less precise.");
    if (own->undrawn)
        return TR("Only reviewed answers are counted here. In some cycles they are a random "
                  "sample. In others they are not, and those rates can be far from those of all "
                  "the answers.");
    return TR("Only reviewed answers are counted here, and they are no sample of the rest: "
              "unsure answers are reviewed first, so these rates can be far from those of all the "
              "answers.");
}

static void put_before(View *view, const RunContext *before) {
    if (before->provisional && view->run_context.basis == BASIS_AUDITED)
        page_notice(
            view->page,
            arena_strdup(
                view->arena,
                TR_COUNT(before->provisional,
                         "Provisional: in the cycle before, %s answer counts by a program's "
                         "labels that no sample has checked.",
                         "Provisional: in the cycle before, %s answers count by a program's "
                         "labels that no sample has checked.")),
            TR("Every change since that cycle rests on those labels."));
    else if (before->pending && !basis_counts_all(before->basis))
        page_notice(view->page, awaiting_before(before, view->arena),
                    before->undrawn ? TR("Its reviewed answers are a random sample of them all.")
                                    : TR("Its reviewed answers are no sample of the rest."));
}

void basis_notice_put(View *view) {
    const RunContext *own = &view->run_context;
    const Comparison *comparison = view->results->comparison;
    const char *awaiting =
        !own->pending && comparison && comparison->run_contexts[BEFORE].pending
            ? awaiting_before(&comparison->run_contexts[BEFORE], view->arena)
            : arena_strdup(view->arena, TR_COUNT(own->pending, "%s answer awaits review.",
                                                 "%s answers await review."));
    if (own->basis == BASIS_AUDITED)
        put_audited(view);
    else if (own->basis == BASIS_SUGGESTED)
        page_notice(view->page, TR("Provisional: based on suggested labels."),
                    arena_printf(view->arena, "%s %s", awaiting,
                                 TR("Labels that a machine suggested, and no person has checked, "
                                    "stand in for those reviews.")));
    else if (own->pending && view->results->corrected)
        page_notice(view->page, awaiting,
                    TR("Only the corrected estimate takes them in. Every other figure counts "
                       "reviewed answers alone."));
    else if (own->pending)
        page_notice(view->page, awaiting, reviewed_part_text(own));
    if (view->results->report && comparison)
        put_before(view, &comparison->run_contexts[BEFORE]);
}

void basis_notice_put_cycles(View *view) {
    Basis basis = view->run_context.basis;
    TextList names = {0}, sampled = {0};
    FOR_EACH (cycle, view->results->trend->cycles) {
        const CycleTotals *whole = &cycle->summary->whole;
        if (whole->undrawn)
            *LIST_ADD(view->arena, sampled) = cycle->name;
        else if (basis == BASIS_AUDITED ? whole->provisional : whole->pending)
            *LIST_ADD(view->arena, names) = cycle->name;
    }
    if (sampled.count)
        page_aside(view->page, TR("Only a random sample of the answers is counted in: %s."),
                   names_text(sampled, view->arena));
    if (names.count && basis != BASIS_SUGGESTED)
        page_aside(view->page,
                   basis == BASIS_AUDITED
                       ? TR("Provisional, with labels that no sample has checked: %s.")
                       : TR("Not fully reviewed, and so no sample of their answers: %s."),
                   names_text(names, view->arena));
}
