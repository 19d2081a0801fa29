#include "render/explore/source.h"

#include "render/explore/cited_page.h"
#include "render/explore/sources.h"
#include "render/report/day_words.h"

typedef struct {
    SourceKind kind;
    const char *path;
    Source source;
    ObservationEntries known; /* the answers in the scope whose sources are */
    Slices questions;         /* of the source's answers, the most citing first */
    Slices known_questions;
    Answers answers; /* all of the report's */
} Shown;

static void say_owner(Explorer *explorer, Cells *sentences, const Shown *shown) {
    const Source *source = &shown->source;
    Arena *arena = explorer->arena;
    Cell owner = source->owner_id ? explorer_brand_cell(explorer, source->owner_id)
                                  : (Cell){TR("a third party")};
    bool is_page = shown->kind == SOURCE_PAGE;
    Cell *sentence =
        is_page
            ? explorer_say(
                  explorer, sentences, TR("It is on %s, a site of %s.%s"), source->site, owner.text,
                  source->url ? arena_printf(arena, " %s.", TR("Open the page itself")) : "")
            : explorer_say(explorer, sentences, TR("It belongs to %s."), owner.text);
    if (is_page)
        cell_link(sentence, source->site,
                  explorer_address(explorer, sources_path(explorer, SOURCE_SITE, source->site)),
                  arena);
    cell_link(sentence, owner.text, owner.links[0].address, arena);
    cell_link(sentence, TR("Open the page itself"), source->url, arena);
}

/* The last point in which it is cited, or NULL. */
static const HistoryPoint *last_cited(RateHistory history) {
    const HistoryPoint *last = NULL;
    FOR_EACH (point, history)
        last = point->rate.count ? point : last;
    return last;
}

static void say_last_cited(Explorer *explorer, Cells *sentences, const Shown *shown,
                           const HistoryPoint *last) {
    const char *day = day_words_with_year(explorer->cycles.items[last->cycle].summary->whole.last,
                                          explorer->arena);
    cell_link(explorer_say(explorer, sentences, TR("It was last seen in the cycle of %s."), day),
              day, explorer_cycle_address(explorer, last->cycle, shown->path), explorer->arena);
}

static void put_lead(Explorer *explorer, const Shown *shown, const HistoryPoint *last) {
    ObservationEntries answers = shown->source.answers;
    Rate rate = {(uint32_t)answers.count, (uint32_t)shown->known.count};
    Cells sentences = {0};
    if (rate.of)
        explorer_link_citing(explorer,
                             explorer_say(explorer, &sentences,
                                          shown->kind == SOURCE_SITE
                                              ? TR("This site is cited in %s.")
                                              : TR("This page is cited in %s."),
                                          answers_text(rate, explorer->arena)),
                             shown->source.name, answers, shown->known);
    sources_say_unknown(explorer, &sentences);
    if (!sentences.count) {
        explorer_lead_with_nothing(explorer);
        return;
    }
    if (last && !rate.count)
        say_last_cited(explorer, &sentences, shown, last);
    if (last)
        say_owner(explorer, &sentences, shown);
    explorer_lead(explorer, sentences);
}

static void put_history(Explorer *explorer, const Shown *shown, RateHistory history) {
    ChartLine line = explorer_line(explorer, TR("Cited"), history);
    FOR_EACH (point, line.points) {
        const TrendCycle *cycle = &explorer->cycles.items[point->step];
        point->address = link_to_source(cycle->address, shown->kind, shown->source.name,
                                        explorer->scope, cycle->summary->basis, explorer->arena);
    }
    line.leads = true;
    explorer_put_history(
        explorer, (LineChart){TR("The answers that cite it, out of those whose sources are known"),
                              .lines = {&line, 1}});
}

static void put_engines(Explorer *explorer, const Shown *shown) {
    const ObservationSet *set = explorer->attempts;
    Arena *arena = explorer->arena;
    Slices asked =
        slices_of(set, attempts_in_scope(set, explorer->scope, arena), PER_SURFACE, arena);
    Slices known = slices_of(set, shown->known, PER_SURFACE, arena);
    Slices citing = slices_of(set, shown->source.answers, PER_SURFACE, arena);
    Table *table = table_new(explorer->page);
    table_add_column(table, TR("Engine"), COLUMN_TEXT);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
    FOR_EACH (surface, asked) {
        table_add_cell(table, explorer_engine_cell(explorer, surface->key, shown->path));
        table_add_cell(table, explorer_citing_cell(explorer, shown->source.name,
                                                   slices_find(citing, surface->key),
                                                   slices_find(known, surface->key)));
    }
    page_heading(explorer->page, TR("Engines"));
    page_table(explorer->page, table);
}

static void add_question_columns(Explorer *explorer G_GNUC_UNUSED, Table *table,
                                 const void *items G_GNUC_UNUSED) {
    table_add_column(table, TR("Question"), COLUMN_PROSE);
    table_add_column(table, TR("Answers that cite it"), COLUMN_NUMBER);
}

static void add_question(Explorer *explorer, Table *table, const void *items, size_t row) {
    const Shown *shown = items;
    const Slice *question = &shown->questions.items[row];
    const Prompt *prompt = observation_set_prompt(explorer->attempts, question->attempts.items[0]);
    table_add_cell(table, explorer_question_cell(explorer, prompt));
    table_add_cell(table, explorer_citing_cell(explorer, shown->source.name, question->attempts,
                                               slices_find(shown->known_questions, question->key)));
}

static void add_answer_columns(Explorer *explorer G_GNUC_UNUSED, Table *table,
                               const void *items G_GNUC_UNUSED) {
    table_add_column(table, TR("Answer to"), COLUMN_PROSE);
    table_add_columns(table, TITLES(TR("Engine"), TR("Brands mentioned")), COLUMN_TEXT);
}

static const SubjectConditions *key_of(const Explorer *explorer, const ObservationEntry *attempt) {
    return observation_set_subject_conditions(explorer->attempts, attempt->subject_conditions);
}

static void add_answer(Explorer *explorer, Table *table, const void *items, size_t row) {
    const Shown *shown = items;
    const ObservationEntry *first = shown->source.answers.items[row];
    ObservationEntries answer = answers_find(&shown->answers, first);
    TextList brands = {0};
    FOR_EACH (attempt, answer)
        if ((*attempt)->marks & MARK_MENTIONED)
            *LIST_ADD(explorer->arena, brands) = key_of(explorer, *attempt)->subject_name;
    Cell opens = {observation_set_prompt(explorer->attempts, first)->text};
    cell_link(&opens, opens.text, drilldowns_add_answer(explorer->view->drilldowns, first),
              explorer->arena);
    table_add_cell(table, opens);
    table_add_cell(
        table, (Cell){explorer_engine_name(explorer, key_of(explorer, first)->conditions.surface),
                      day_words(first->observed_at, explorer->arena)});
    table_add_cell(table, brands.count ? (Cell){names_text(brands, explorer->arena)}
                                       : quiet_cell(TR("none that is tracked")));
}

static int compare_sizes(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const Slice *)right)->attempts.count, ((const Slice *)left)->attempts.count);
}

static void put_citing(Explorer *explorer, Shown *shown) {
    const ObservationSet *set = explorer->attempts;
    shown->questions = slices_of(set, shown->source.answers, PER_QUESTION, explorer->arena);
    shown->known_questions = slices_of(set, shown->known, PER_QUESTION, explorer->arena);
    shown->answers = answers_of(set, explorer->arena);
    g_qsort_with_data(shown->questions.items, (int)shown->questions.count, sizeof(Slice),
                      compare_sizes, NULL);
    page_heading(explorer->page, TR("Questions"));
    explorer_put_listing(
        explorer, (Listing){shown->questions.count, shown, add_question_columns, add_question});
    page_heading(explorer->page, TR("The answers that cite it"));
    explorer_put_listing(
        explorer, (Listing){shown->source.answers.count, shown, add_answer_columns, add_answer});
}

void explore_source(Explorer *explorer, SourceKind kind, const char *name) {
    Arena *arena = explorer->arena;
    Shown shown = {kind, sources_path(explorer, kind, name),
                   source_named(explorer->results->citations, kind, name, explorer->scope, arena),
                   sources_known(explorer)};
    RateHistory history = source_history_of(explorer->cycles, explorer->scope, kind, name, arena);
    const HistoryPoint *last = last_cited(history);
    put_lead(explorer, &shown, last);
    if (kind == SOURCE_PAGE)
        cited_page_put(explorer, &shown.source);
    if (last)
        put_history(explorer, &shown, history);
    if (!shown.source.answers.count)
        return;
    put_engines(explorer, &shown);
    if (kind == SOURCE_SITE)
        sources_put_pages(explorer, TR("Its cited pages"), &shown.source);
    put_citing(explorer, &shown);
}
