#include "render/report/limitations.h"

#include "base/text.h"
#include "render/report/row_labels.h"

static bool hides_model(const Conditions *conditions) {
    return text_equal(conditions->model, MODEL_NOT_DISCLOSED);
}

static bool hides_context(const Conditions *conditions) {
    return conditions->context == CONTEXT_UNKNOWN;
}

static bool hides_location(const Conditions *conditions) {
    return !conditions->country;
}

/* NULL when there is none. */
static const char *name_surfaces(const Comparison *comparison, bool (*hides)(const Conditions *),
                                 Arena *arena) {
    TextList surfaces = {0};
    FOR_EACH (row, comparison->summary)
        if (hides(&row->key.subject_conditions->conditions))
            *LIST_ADD(arena, surfaces) =
                surface_label(row->key.subject_conditions->conditions.surface);
    FOR_EACH (row, comparison->unpaired)
        if (hides(&row->group.key.subject_conditions->conditions))
            *LIST_ADD(arena, surfaces) =
                surface_label(row->group.key.subject_conditions->conditions.surface);
    return surfaces.count
               ? names_text(text_list_sorted(text_list_distinct(surfaces, arena), arena), arena)
               : NULL;
}

const char *limitation_of_panels(const Comparison *comparison, Arena *arena) {
    const Panel *earlier = observation_set_panel(comparison->attempts[BEFORE]),
                *later = comparison->panel;
    if (text_equal(earlier->version, later->version))
        return NULL;
    size_t alike = 0;
    FOR_EACH (prompt, later->prompts)
        alike += panel_find_alike(earlier, prompt) != NULL;
    return arena_printf(
        arena,
        TR("The later period is on the next version of the questions. Only unchanged questions "
           "are paired: %s of the %s before, and of the %s now."),
        NUMBER(alike), NUMBER(earlier->prompts.count), NUMBER(later->prompts.count));
}

const char *limitation_of_late_answers(const Comparison *comparison, Arena *arena) {
    size_t count = comparison ? comparison->late_answers : 0;
    return count ? arena_strdup(arena,
                                TR_COUNT(count,
                                         "The comparison leaves out %s late answer of the earlier "
                                         "cycle, given after the later one began.",
                                         "The comparison leaves out %s late answers of the earlier "
                                         "cycle, given after the later one began."))
                 : NULL;
}

TextList limitations_of(const Comparison *comparison, Arena *arena) {
    const char *model = name_surfaces(comparison, hides_model, arena);
    const char *context = name_surfaces(comparison, hides_context, arena);
    const char *location = name_surfaces(comparison, hides_location, arena);
    const char *all[] = {
        TR("The changes are descriptive: they do not show why the answers changed. Answers vary "
           "from one session to the next even when nothing was done."),
        TR("Top three is compared only on questions with an explicitly ordered list in both "
           "periods, so read it beside how often lists were reviewed and ordered."),
        TR("Fact accuracy is not compared, because the claims and their references differ between "
           "periods."),
        limitation_of_panels(comparison, arena),
        limitation_of_late_answers(comparison, arena),
        comparison->run_contexts[AFTER].basis == BASIS_SUGGESTED ||
                comparison->run_contexts[AFTER].provisional ||
                comparison->run_contexts[BEFORE].provisional
            ? TR("This is provisional: answers that await review carry a machine's suggested "
                 "labels.")
            : NULL,
        comparison->run_contexts[AFTER].basis == BASIS_AUDITED
            ? TR("The changes are in a program's labels, wherever nobody reviewed the answer. "
                 "Their ranges leave out its mistakes.")
            : NULL,
        model ? arena_printf(arena,
                             TR("The model is not disclosed on %s, so it may have changed between "
                                "the periods."),
                             model)
              : NULL,
        context ? arena_printf(arena,
                               TR("The session context is unknown on %s, so an account or earlier "
                                  "messages may have shaped the answers."),
                               context)
                : NULL,
        location ? arena_printf(arena,
                                TR("The observed location is unknown on %s, so the periods may "
                                   "have been served for different places."),
                                location)
                 : NULL,
    };
    TextList limitations = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i])
            *LIST_ADD(arena, limitations) = all[i];
    return limitations;
}
