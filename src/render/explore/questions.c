#include "render/explore/questions.h"

enum { NAMED_BRANDS_MAX = CELL_LINKS_MAX / 2, RIVAL_LINES_MAX = 3 };

static bool is_client(const Explorer *explorer, const BrandMentions *brand) {
    return view_leads_with(explorer->view, brand->subject);
}

static const char *name_of(const Explorer *explorer, const BrandMentions *brand) {
    return explorer_brand_name(explorer, brand->subject->subject_id);
}

static Cell engine_cell(Explorer *explorer, ObservationEntries attempts) {
    Rate mentions = attempts_rate(attempts, METRIC_MENTION);
    uint32_t cited = attempts_rate(attempts, METRIC_CITATION).count;
    if (!mentions.of)
        return quiet_cell(attempts.count ? TR("failed") : TR("no answer"));
    Cell cell = {fraction_text(mentions, explorer->arena),
                 cited ? arena_printf(explorer->arena, TR("cited in %s"), NUMBER(cited)) : NULL,
                 .shades = true, .bar_count = 1, .bars = {rate_value(mentions)}};
    explorer_link(explorer, &cell, cell.text, attempts,
                  (Subset){SUBSET_DENOMINATOR, METRIC_MENTION});
    if (cited)
        explorer_link(explorer, &cell, NUMBER(cited), attempts,
                      (Subset){SUBSET_COUNT, METRIC_CITATION});
    return cell;
}

static Cell rivals_cell(Explorer *explorer, const QuestionDetail *question) {
    TextList names = {0};
    Cell cell = {0};
    size_t measured = 0, mentioned = 0;
    FOR_EACH (brand, question->brands) {
        measured += !is_client(explorer, brand);
        if (is_client(explorer, brand) || !brand->mentions.count || mentioned++ >= NAMED_BRANDS_MAX)
            continue;

        *LIST_ADD(explorer->arena, names) =
            arena_printf(explorer->arena, "%s\u00a0(%s)", name_of(explorer, brand),
                         NUMBER(brand->mentions.count));
        explorer_link_brand(explorer, &cell, brand->subject->subject_id);
        explorer_link(explorer, &cell, NUMBER(brand->mentions.count), brand->attempts,
                      (Subset){SUBSET_COUNT, METRIC_MENTION});
    }
    if (!mentioned)
        return quiet_cell(measured ? TR("none") : TR("not measured"));
    if (mentioned > NAMED_BRANDS_MAX)
        *LIST_ADD(explorer->arena, names) = arena_strdup(
            explorer->arena, TR_COUNT(mentioned - NAMED_BRANDS_MAX, "and %s more", "and %s more"));
    cell.text = arena_take(explorer->arena, text_list_join(names, ", "));
    return cell;
}

static Cell topic_cell(Explorer *explorer, const TopicDetail *topic) {
    Cell cell = explorer_topic_cell(explorer, topic->name, "questions");
    if (!topic->mentions.of)
        return cell;
    cell.note = answers_text(topic->mentions, explorer->arena);
    /* A number might also be found in the topic's name, unless that is a link and so comes first.
     */
    if (cell.links[0].words)
        explorer_link_rate(explorer, &cell, topic->own, METRIC_MENTION);
    else
        explorer_link(explorer, &cell, cell.note, topic->own,
                      (Subset){SUBSET_DENOMINATOR, METRIC_MENTION});
    return cell;
}

static bool has_rivals(const Explorer *explorer) {
    FOR_EACH (row, explorer->results->report->summary)
        if (!view_leads_with(explorer->view, row->group.key.subject_conditions))
            return true;
    return false;
}

static void put_list(Explorer *explorer, const QuestionList *list) {
    bool names_rivals = has_rivals(explorer);
    Table *table = table_new(explorer->page);
    table_add_column(table, TR("Topic"), COLUMN_GROUP);
    table_add_column(table, TR("Question"), COLUMN_PROSE);
    FOR_EACH (surface, list->surfaces)
        table_add_column(table, explorer_engine_name(explorer, *surface), COLUMN_NUMBER);
    if (names_rivals)
        table_add_column(table, TR("Rivals mentioned (answers)"), COLUMN_TEXT);
    size_t rows = 0;
    FOR_EACH (topic, list->topics) {
        Cell group = topic_cell(explorer, topic);
        for (size_t i = 0; i < topic->questions.count && rows++ < EXPLORE_ROWS_MAX; i++) {
            const QuestionDetail *question = &topic->questions.items[i];
            table_add_cell(table, group);
            table_add_cell(table, explorer_question_cell(explorer, question->prompt));
            FOR_EACH (surface, list->surfaces)
                table_add_cell(table,
                               engine_cell(explorer, slices_find(question->surfaces, *surface)));
            if (names_rivals)
                table_add_cell(table, rivals_cell(explorer, question));
        }
    }
    page_heading(explorer->page, TR("Weakest first"));
    page_paragraph(
        explorer->page,
        TR("Each cell counts the answers that mention %s. Open a question for its history "
           "and its answers."),
        explorer->client);
    page_table(explorer->page, table);
    explorer_put_rest(explorer, list->count);
}

static void say_weakest_topic(Explorer *explorer, Cells *sentences, const QuestionList *list) {
    const TopicDetail *weakest = list->topics.items;
    size_t measured = 0, tied = 0;
    FOR_EACH (topic, list->topics) {
        measured += topic->mentions.of > 0;
        tied += rate_compare(topic->mentions, weakest->mentions) == 0;
    }
    if (tied == measured)
        return;
    Cell *sentence =
        explorer_say(explorer, sentences, TR("It is mentioned in %s on %s, %s."),
                     answers_text(weakest->mentions, explorer->arena), weakest->name,
                     tied == 1 ? TR("its weakest topic")
                               : arena_printf(explorer->arena, TR("one of its %s weakest topics"),
                                              NUMBER(tied)));
    explorer_link_rate(explorer, sentence, weakest->own, METRIC_MENTION);
}

void explore_questions(Explorer *explorer) {
    QuestionList list = question_list_of(explorer->results, explorer->scope, explorer->arena);
    if (!list.answered) {
        explorer_lead_with_nothing(explorer);
        return;
    }
    Cells sentences = {0};
    if (list.answered == 1)
        explorer_say(explorer, &sentences,
                     list.never ? TR("%s is never mentioned on the one question that was answered.")
                                : TR("%s is mentioned on the one question that was answered."),
                     explorer->client);
    else if (!list.never)
        explorer_say(explorer, &sentences,
                     TR("%s is mentioned at least once on each of the %s answered."),
                     explorer->client, TR_COUNT(list.answered, "%s question", "%s questions"));
    else if (list.never == list.answered)
        explorer_say(explorer, &sentences, TR("%s is not mentioned on any of the %s answered."),
                     explorer->client, TR_COUNT(list.answered, "%s question", "%s questions"));
    else
        explorer_say(explorer, &sentences, TR("%s is never mentioned on %s of the %s answered."),
                     explorer->client, NUMBER(list.never),
                     TR_COUNT(list.answered, "%s question", "%s questions"));
    say_weakest_topic(explorer, &sentences, &list);
    if (list.silent.count)
        explorer_say(explorer, &sentences, TR("No answer came from %s."),
                     explorer_engine_names(explorer, list.silent));
    explorer_lead(explorer, sentences);
    put_list(explorer, &list);
}

static void say_best_rival(Explorer *explorer, Cells *sentences, const QuestionDetail *question) {
    const BrandMentions *best = NULL;
    TextList names = {0};
    FOR_EACH (brand, question->brands) {
        if (is_client(explorer, brand) || (best && rate_compare(brand->mentions, best->mentions)))
            continue;
        best = best ? best : brand;
        *LIST_ADD(explorer->arena, names) = name_of(explorer, brand);
    }
    if (!best)
        return;
    if (!best->mentions.count) {
        explorer_say(explorer, sentences, TR("No tracked rival is mentioned."));
    } else if (names.count > 1) {
        explorer_say(explorer, sentences, TR("The rivals mentioned most, equally often, are %s."),
                     names_text(names, explorer->arena));
    } else {
        Cell *sentence =
            explorer_say(explorer, sentences, TR("The rival mentioned most is %s, in %s."),
                         names.items[0], fraction_text(best->mentions, explorer->arena));
        explorer_link_brand(explorer, sentence, best->subject->subject_id);
        explorer_link_rate(explorer, sentence, best->attempts, METRIC_MENTION);
    }
}

static void put_history(Explorer *explorer, const QuestionDetail *question) {
    const Prompt *prompt = question->prompt;

    TextList ids = {0};
    *LIST_ADD(explorer->arena, ids) = explorer->results->client_id;
    FOR_EACH (brand, question->brands)
        if (!is_client(explorer, brand) && brand->mentions.count && ids.count <= RIVAL_LINES_MAX)
            *LIST_ADD(explorer->arena, ids) = brand->subject->subject_id;
    LineChart chart = {TR("The answers to this question that mention each brand")};
    FOR_EACH (id, ids) {
        ChartLine *line = LIST_ADD(explorer->arena, chart.lines);
        *line = explorer_line(
            explorer, explorer_brand_name(explorer, *id),
            mention_history_of(explorer->cycles, explorer->scope, prompt, *id, explorer->arena));
        FOR_EACH (point, line->points) {
            const TrendCycle *cycle = &explorer->cycles.items[point->step];
            point->address = link_to_mentions(cycle->address, *id, prompt, explorer->scope,
                                              cycle->summary->basis, explorer->arena);
        }
        line->leads = id == ids.items;
    }
    explorer_put_history(explorer, chart);
}

static void add_brand_columns(Explorer *explorer, Table *table, const void *items) {
    const QuestionDetail *question = items;
    table_add_column(table, TR("Brand"), COLUMN_TEXT);
    explorer_add_metric_columns(table, explorer_metrics(explorer, question->attempts));
}

static void add_brand(Explorer *explorer, Table *table, const void *items, size_t row) {
    const QuestionDetail *question = items;
    const BrandMentions *brand = &question->brands.items[row];
    Metrics metrics = explorer_metrics(explorer, question->attempts);
    table_add_cell(table, explorer_brand_cell(explorer, brand->subject->subject_id));
    FOR_EACH (metric, metrics) {
        Cell cell = explorer_rate_cell(explorer, brand->attempts, *metric);
        cell.is_muted = !is_client(explorer, brand);
        table_add_cell(table, cell);
    }
}

void explore_question(Explorer *explorer, const QuestionDetail *question) {
    Cells sentences = {0};
    if (question->mentions.of) {
        explorer_say_mentions(explorer, &sentences, explorer->results->client_id, question->own);
        say_best_rival(explorer, &sentences, question);
        explorer_lead(explorer, sentences);
    } else {
        explorer_lead_with_nothing(explorer);
    }
    if (explorer->client)
        put_history(explorer, question);
    if (!question->brands.count)
        return;
    page_heading(explorer->page, TR("Brands"));
    explorer_put_listing(explorer,
                         (Listing){question->brands.count, question, add_brand_columns, add_brand});
}
