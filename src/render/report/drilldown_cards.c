#include "render/report/drilldown_cards.h"

#include "base/text.h"
#include "render/page/answer_html.h"
#include "render/page/markup.h"
#include "render/report/method.h"

enum { CARD_SUBJECTS_MAX = 30, LINE_BYTES_MAX = 240, NAME_BYTES_MAX = 90, CLOSING_BYTES = 200 };

void card_add(Card *card, const ObservationEntry *attempt, Arena *arena) {
    FOR_EACH (held, card->attempts)
        if (*held == attempt)
            return;
    if (card->attempts.count < CARD_SUBJECTS_MAX)
        *LIST_ADD(arena, card->attempts) = attempt;
}

static void put_clipped(GString *out, const char *opening, const char *text, size_t most,
                        const char *closing) {
    markup_append_within(g_string_append(out, opening), text, most);
    g_string_append(out, closing);
}

/* "#-" names nothing, so the page stays where it is. */
void drawer_open(GString *out, const char *address, const char *title, const char *subtitle) {
    g_string_append_printf(out, "<div class=\"drawer\" id=\"%s\" tabindex=\"-1\">", address + 1);
    markup_put(out, "<a class=\"close\" href=\"#-\">", TR("Close"), "</a>\n");
    put_clipped(out, "<h2>", title, LINE_BYTES_MAX, "</h2>\n");
    if (subtitle)
        put_clipped(out, "<p class=\"aside\">", subtitle, LINE_BYTES_MAX / 2, "</p>\n");
}

void drawer_close(GString *out) {
    g_string_append(out, "</div>\n");
}

static const char *row_labels_text(const ObservationEntry *attempt, Arena *arena) {
    static const Metric SHOWN[] = {METRIC_MENTION, METRIC_RECOMMENDATION, METRIC_CITATION,
                                   METRIC_TOP_THREE, METRIC_IDENTITY_ACCURACY};
    TextList labels = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SHOWN); i++)
        if (attempt_rate(attempt, SHOWN[i]).count)
            *LIST_ADD(arena, labels) = metric_title(SHOWN[i]);
    return labels.count ? arena_take(arena, text_list_join(labels, " · ")) : TR("Not mentioned");
}

static const char *reviewer_text(const Records *records, const ObservationEntry *attempt,
                                 Arena *arena) {
    if (attempt->marks & MARK_UNREVIEWED)
        return TR("suggested by a machine, and not reviewed");
    const Observation *observation = records->read_observation(records->context, attempt, arena);
    return observation ? arena_printf(arena, TR("reviewed by %s"), observation->reviewed_by) : "";
}

static void put_labels(const Card *card, size_t end, GString *out, Arena *arena) {
    FOR_EACH (attempt, card->attempts) {
        if (out->len >= end || (*attempt)->status != STATUS_VALID)
            break;
        put_clipped(out, "<p class=\"labels\"><strong>",
                    observation_set_subject_conditions(card->records->attempts,
                                                       (*attempt)->subject_conditions)
                        ->subject_name,
                    NAME_BYTES_MAX, "</strong> ");
        markup_put(out, "", row_labels_text(*attempt, arena), "");
        put_clipped(out, " <small>", reviewer_text(card->records, *attempt, arena), NAME_BYTES_MAX,
                    "</small></p>\n");
    }
}

static GString *list_references(const Capture *capture, size_t room, Arena *arena) {
    GString *out = g_string_new("");
    TextList cited = capture_cited_urls(capture, arena);
    size_t shown = 0;
    for (; shown < cited.count && out->len + 2 * strlen(cited.items[shown]) < room; shown++) {
        size_t start = out->len;
        markup_put(out, "<li><a rel=\"noreferrer\" href=\"", cited.items[shown], "\">");
        put_clipped(out, "", cited.items[shown], NAME_BYTES_MAX, "</a></li>\n");
        if (out->len > room) {
            g_string_truncate(out, start);
            break;
        }
    }
    if (shown < cited.count)
        markup_put(out, "<li>",
                   arena_printf(arena, TR("Further sources: %s"), NUMBER(cited.count - shown)),
                   "</li>\n");
    for (size_t i = 0; i < capture->evidence_refs.count && out->len < room; i++)
        put_clipped(out, "<li>",
                    arena_printf(arena, TR("Evidence: %s"), capture->evidence_refs.items[i]),
                    LINE_BYTES_MAX / 2, "</li>\n");
    return out;
}

static void put_text(const Capture *capture, size_t room, GString *out, Arena *arena) {
    if (capture->outcome != OUTCOME_ANSWERED) {
        const char *why = capture->outcome == OUTCOME_NO_OVERVIEW
                              ? TR("Google showed no AI Overview.")
                              : arena_printf(arena, TR("No answer: %s"), capture->reason);
        put_clipped(out, "<p>", why, MIN(room, LINE_BYTES_MAX), "</p>\n");
        return;
    }
    size_t start = g_string_append(out, "<div class=\"answer-text\">")->len;
    bool may_fit = strlen(capture->text) <= room;
    if (may_fit)
        render_answer_html(capture->text, (MarkedSubjects){0}, out, arena);
    if (!may_fit || out->len - start > room)
        put_clipped(g_string_truncate(out, start), "<p class=\"raw\">", capture->text, room,
                    "</p>");
    g_string_append(out, "</div>\n");
}

void card_write(const Card *card, size_t room, GString *out, Arena *scratch) {
    const Records *records = card->records;
    const ObservationEntry *first = card->attempts.items[0];
    const Capture *capture = records->read_capture(records->context, first, scratch);
    if (!capture)
        return;
    size_t end = out->len + room - MIN(room, CLOSING_BYTES);
    drawer_open(out, card->address, observation_set_prompt(records->attempts, first)->text,
                arena_printf(scratch, "%s · %s · %s", surface_label(capture->conditions.surface),
                             TIME_TEXT(first->observed_at), capture->id));
    put_labels(card, out->len + room / 4, out, scratch);
    g_autoptr(GString) references =
        list_references(capture, (end - MIN(end, out->len)) / 3, scratch);
    put_text(capture, end - MIN(end, out->len + references->len), out, scratch);
    if (references->len)
        g_string_append_printf(out, "<ul class=\"references\">\n%s</ul>\n", references->str);
    drawer_close(out);
}
