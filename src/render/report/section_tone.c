#include "render/report/section_tone.h"

#include "base/markup/visible_line.h"
#include "render/report/day_words.h"
#include "render/report/figures.h"
#include "render/report/tone_words.h"

enum { BRAND_COLUMNS_MAX = 6, BRANDS_QUOTED_MAX = 30, BRANDS_PRINTED = 12 };

ToneBoard tone_board_in(const View *view) {
    const Results *results = view->results;
    if (!results->toned.count)
        return (ToneBoard){0};
    return tone_board_of(results->report->attempts, results->toned, view->presentation.scope,
                         results->client_id, view->arena);
}

static const char *name_of(const View *view, const BrandTone *brand) {
    return row_labels_subject(view->labels, brand->subject).text;
}

static const char *side_title(ReasonSide side) {
    return side == SIDE_FOR ? TR("Reasons for") : TR("Reasons against");
}

static const char *reason_list_title(const View *view, ReasonSide side, ReasonTopic topic) {
    return arena_printf(view->arena, TR("%s: %s"), side_title(side), reason_title(topic));
}

/* Makes the next place where their number stands open some of a brand's answers. */
static void link_count(View *view, Cell *cell, const BrandTone *brand, const char *title,
                       ObservationEntries answers) {
    if (answers.count)
        cell_link(cell, NUMBER(answers.count),
                  figure_drilldown(view, (Drilldown){title, name_of(view, brand), answers}),
                  view->arena);
}

static Quoted count_tone(Tone tone, size_t count) {
    return text_format(tone == TONE_POSITIVE  ? TR_PLURAL(count, "%s positive", "%s positive")
                       : tone == TONE_NEUTRAL ? TR_PLURAL(count, "%s neutral", "%s neutral")
                       : tone == TONE_MIXED   ? TR_PLURAL(count, "%s mixed", "%s mixed")
                                              : TR_PLURAL(count, "%s negative", "%s negative"),
                       NUMBER(count));
}

static const char *join(const View *view, TextList parts) {
    return arena_take(view->arena, text_list_join(parts, ", "));
}

Cell tone_say_counts(View *view, const BrandTone *brand) {
    TextList parts = {0};
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
        if (brand->tones[tone].answers.count)
            *LIST_ADD(view->arena, parts) =
                arena_strdup(view->arena, count_tone(tone, brand->tones[tone].answers.count).text);
    Cell cell = {
        arena_printf(view->arena,
                     TR_PLURAL(brand->mentions.count, "The tone is known for %s of %s mention: %s.",
                               "The tone is known for %s of %s mentions: %s."),
                     NUMBER(brand->toned.count), NUMBER(brand->mentions.count), join(view, parts))};
    link_count(view, &cell, brand, TR("With a tone"), brand->toned);
    link_count(view, &cell, brand, metric_title(METRIC_MENTION), brand->mentions);
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
        link_count(view, &cell, brand, tone_title(tone), brand->tones[tone].answers);
    return cell;
}

Cell tone_say_whose(View *view, const BrandTone *brand) {
    Cell cell = {arena_printf(view->arena, TR("Tones reviewed: %s. Given by a machine: %s."),
                              NUMBER(brand->reviewed.count), NUMBER(brand->machine.count))};
    link_count(view, &cell, brand, TR("Tone reviewed"), brand->reviewed);
    link_count(view, &cell, brand, TR("Tone by machine"), brand->machine);
    return cell;
}

Cell tone_say_reasons(View *view, const BrandTone *brand, ReasonSide side, size_t most) {
    CountedReasons reasons = {brand->reasons[side].items, MIN(brand->reasons[side].count, most)};
    TextList parts = {0};
    FOR_EACH (reason, reasons)
        *LIST_ADD(view->arena, parts) =
            arena_printf(view->arena, "%s (%s)", reason_title(reason->topic),
                         TR_COUNT(reason->said.answers.count, "%s answer", "%s answers"));
    Cell cell = {arena_printf(view->arena,
                              side == SIDE_FOR ? TR("In favour, as a machine read them: %s.")
                                               : TR("Against, as a machine read them: %s."),
                              join(view, parts))};
    FOR_EACH (reason, reasons)
        link_count(view, &cell, brand, reason_list_title(view, side, reason->topic),
                   reason->said.answers);
    return cell;
}

/* Some of a brand's answers, and what their list is called. */
typedef struct {
    const char *title;
    ObservationEntries answers;
} Part;

static Cell share_cell(View *view, const BrandTone *brand, Part part, Part whole) {
    if (!whole.answers.count)
        return unmeasured_cell();
    Rate rate = {(uint32_t)part.answers.count, (uint32_t)whole.answers.count};
    Cell cell = {fraction_text(rate, view->arena), .bar_count = 1, .bars = {rate_value(rate)},
                 .shades = true};
    link_count(view, &cell, brand, part.title, part.answers);
    link_count(view, &cell, brand, whole.title, whole.answers);
    return cell;
}

static Cell tone_cell(View *view, const BrandTone *brand, Tone tone) {
    return share_cell(view, brand, (Part){tone_title(tone), brand->tones[tone].answers},
                      (Part){TR("With a tone"), brand->toned});
}

static Cell reason_cell(View *view, const BrandTone *brand, ReasonSide side, ReasonTopic topic) {
    const CountedReason *reason = brand_tone_reason(brand, side, topic);
    return share_cell(view, brand,
                      (Part){reason_list_title(view, side, topic),
                             reason ? reason->said.answers : (ObservationEntries){0}},
                      (Part){TR("Read for reasons"), brand->judged});
}

static void add_count(View *view, Table *table, const BrandTone *brand, Part part) {
    Cell cell = count_cell(part.answers.count, view->arena);
    link_count(view, &cell, brand, part.title, part.answers);
    table_add_cell(table, cell);
}

void tone_put_table(View *view, ToneBoard board) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("Brand"), COLUMN_TEXT);
    table_add_column(table, metric_title(METRIC_MENTION), COLUMN_NUMBER);
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
        table_add_column(table, tone_title(tone), COLUMN_NUMBER);
    table_add_columns(table, TITLES(TR("Tone reviewed"), TR("Tone by machine")), COLUMN_NUMBER);
    ToneBoard shown = {board.items, MIN(board.count, view->rows_max)};
    FOR_EACH (brand, shown) {
        table_add_cell(table, (Cell){name_of(view, brand),
                                     .is_strong = view_leads_with(view, brand->subject)});
        add_count(view, table, brand, (Part){metric_title(METRIC_MENTION), brand->mentions});
        for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
            table_add_cell(table, tone_cell(view, brand, tone));
        add_count(view, table, brand, (Part){TR("Tone reviewed"), brand->reviewed});
        add_count(view, table, brand, (Part){TR("Tone by machine"), brand->machine});
    }
    view_put_list(view, table, board.count, shown.count, BRANDS_PRINTED);
}

/* The first brand's in its own order, and then those that only others are given. */
static size_t list_topics(ToneBoard board, ReasonSide side, ReasonTopic *topics) {
    bool listed[REASON_TOPIC_COUNT] = {0};
    size_t count = 0;
    FOR_EACH (brand, board) {
        FOR_EACH (reason, brand->reasons[side]) {
            if (!listed[reason->topic])
                topics[count++] = reason->topic;
            listed[reason->topic] = true;
        }
    }
    return count;
}

void tone_put_reasons(View *view, ToneBoard board, ReasonSide side) {
    ToneBoard shown = {board.items, MIN(board.count, BRAND_COLUMNS_MAX)};
    ReasonTopic topics[REASON_TOPIC_COUNT];
    size_t count = list_topics(shown, side, topics);
    Table *table = table_new(view->page);
    table_add_column(table, side_title(side), COLUMN_TEXT);
    FOR_EACH (brand, shown)
        table_add_column(table, name_of(view, brand), COLUMN_NUMBER);
    for (size_t i = 0; i < count; i++) {
        table_add_text(table, reason_title(topics[i]));
        FOR_EACH (brand, shown)
            table_add_cell(table, reason_cell(view, brand, side, topics[i]));
    }
    page_table(view->page, table);
    if (count && shown.count < board.count)
        page_aside(view->page, TR("Only the first %d brands fit here."), BRAND_COLUMNS_MAX);
}

static Cell extract_cell(const View *view, const Quotation *quote) {
    const SubjectConditions *key = observation_set_subject_conditions(
        view->results->report->attempts, quote->attempt->subject_conditions);
    Cell cell = {
        arena_printf(view->arena, TR("“%s”"), markdown_visible_line(quote->text, view->arena)),
        arena_printf(view->arena, "%s, %s",
                     row_labels_surface_name(view->labels, key->conditions.surface),
                     day_words_with_year(quote->attempt->observed_at, view->arena))};
    if (view->drilldowns)
        cell_link(&cell, cell.note, drilldowns_add_answer(view->drilldowns, quote->attempt),
                  view->arena);
    return cell;
}

typedef struct {
    const char *group;
    const char *title;
    Cell count;
    const QuotedAnswers *said;
} ExtractRow;

static void add_extracts(const View *view, Table *table, ExtractRow row, size_t quotes) {
    size_t count = MIN(row.said->quotes.count, quotes);
    for (size_t i = 0; i < MAX(count, 1); i++) {
        table_add_text(table, row.group);
        table_add_text(table, i ? NULL : row.title);
        table_add_cell(table, i ? (Cell){0} : row.count);
        table_add_cell(table, count ? extract_cell(view, &row.said->quotes.items[i])
                                    : quiet_cell(TR("no extract")));
    }
}

static void put_brand_extracts(View *view, const BrandTone *brand, size_t quotes) {
    Table *table = table_new(view->page);
    table_add_column(table, TR("What is said"), COLUMN_GROUP);
    table_add_column(table, TR("Kind"), COLUMN_TEXT);
    table_add_column(table, TR("Answers"), COLUMN_NUMBER);
    table_add_column(table, TR("Extract"), COLUMN_PROSE);
    for (ReasonSide side = 0; side < REASON_SIDES; side++)
        FOR_EACH (reason, brand->reasons[side])
            add_extracts(view, table,
                         (ExtractRow){side_title(side), reason_title(reason->topic),
                                      reason_cell(view, brand, side, reason->topic), &reason->said},
                         quotes);
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
        if (brand->tones[tone].answers.count)
            add_extracts(view, table,
                         (ExtractRow){TR("Tone"), tone_title(tone), tone_cell(view, brand, tone),
                                      &brand->tones[tone]},
                         quotes);
    page_table(view->page, table);
}

void tone_put_extracts(View *view, ToneBoard board, size_t quotes, bool opens_client) {
    ToneBoard shown = {board.items, MIN(board.count, BRANDS_QUOTED_MAX)};
    FOR_EACH (brand, shown) {
        if (!brand->toned.count && !brand->reasons[SIDE_FOR].count &&
            !brand->reasons[SIDE_AGAINST].count)
            continue;
        const char *title =
            arena_printf(view->arena, TR("What is said about %s"), name_of(view, brand));
        bool is_open = opens_client && view_leads_with(view, brand->subject);
        (is_open ? page_subheading : page_open_section)(view->page, title);
        put_brand_extracts(view, brand, quotes);
        if (!is_open)
            page_close_section(view->page);
    }
    if (shown.count < board.count)
        page_aside(view->page, TR("Only the first %d brands fit here."), BRANDS_QUOTED_MAX);
}

void tone_put_method(View *view) {
    page_aside(view->page,
               TR("These are counts of answers over all engines, with no range. A mention that has "
                  "no tone is left out, and is never taken as neutral. Reasons are always a "
                  "machine's, and are counted among the mentions that it read."));
}

void tone_put(View *view) {
    ToneBoard board = tone_board_in(view);
    if (!tone_board_is_measured(board)) {
        page_open_only(view->page, ON_SCREEN);
        page_subheading(view->page, TR("Tone and reasons"));
        page_paragraph(view->page, TR("Not measured: neither a reviewer nor a judge has given the "
                                      "tone of a mention."));
        page_close_only(view->page);
        return;
    }
    page_subheading(view->page, TR("Tone and reasons"));
    tone_put_table(view, board);
    tone_put_reasons(view, board, SIDE_FOR);
    tone_put_reasons(view, board, SIDE_AGAINST);
    tone_put_method(view);
    if (!view->presentation.is_public)
        tone_put_extracts(view, board, 1, false);
}
