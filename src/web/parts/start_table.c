#include "web/parts/start_table.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "ops/input.h"

/* A form holds only so many fields. A longer list is shown in part, and taken as it was read. */
enum { EDITABLE_MAX = 2000, SHOWN_OF_LONG_LIST = 50 };
enum { QUESTION_CELLS = 7, RIVAL_CELLS = 5 };

#define NO_MARKET "unspecified"

static const char *const TRAIT_FIELDS[TRAIT_KIND] = {"rowTopic", "rowIntent", "rowLanguage",
                                                     "rowMarket"};

static const char *cell_at(TextList column, size_t row, Arena *arena) {
    return row < column.count ? g_strstrip(arena_strdup(arena, column.items[row])) : "";
}

static const char *mark_of(const char *table, size_t line, Arena *arena) {
    return arena_printf(arena, "%s %zu", table, line);
}

/* The table shows only some of what a file can say of a question. The rest travels as JSON. */
static Question read_unshown(const char *json, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const Question *question =
        shape_read_file(&QUESTION_SHAPE, json, strlen(json), &(Check){ignored, .arena = arena});
    return question ? *question : (Question){0};
}

static const char *question_json(const Question *question, Arena *arena) {
    GString *json = g_string_new("");
    shape_write_line(json, &QUESTION_SHAPE, question);
    return g_strchomp(arena_take(arena, g_string_free(json, FALSE)));
}

static const char *write_unshown(const Question *question, Arena *arena) {
    Question rest = {"", question->id, .persona = question->persona,
                     .funnel_stage = question->funnel_stage, .tags = question->tags};
    rest.traits[TRAIT_KIND] = question->traits[TRAIT_KIND];
    return question_json(&rest, arena);
}

/* Blank rows are dropped, so a tick moves with its row. */
static void carry_tick(const WebRequest *request, TextList ticks, const char *name, size_t old_line,
                       size_t line, StartTable *table) {
    if (text_list_has(ticks, mark_of(name, old_line, request->arena)))
        *LIST_ADD(request->arena, table->left_out) = mark_of(name, line, request->arena);
}

static void read_questions(const WebRequest *request, TextList ticks, StartTable *table) {
    Arena *arena = request->arena;
    TextList texts = request_texts(request, "rowQuestion");
    TextList unshown = request_texts(request, "rowUnshown");
    TextList origins = request_texts(request, "rowOrigin");
    TextList traits[TRAIT_KIND];
    for (Trait trait = 0; trait < TRAIT_KIND; trait++)
        traits[trait] = request_texts(request, TRAIT_FIELDS[trait]);
    for (size_t row = 0; row < texts.count; row++) {
        if (text_is_blank(texts.items[row]))
            continue;
        Question question = read_unshown(cell_at(unshown, row, arena), arena);
        question.text = cell_at(texts, row, arena);
        for (Trait trait = 0; trait < TRAIT_KIND; trait++)
            question.traits[trait] = cell_at(traits[trait], row, arena);
        *LIST_ADD(arena, table->lists.list.questions) = question;
        *LIST_ADD(arena, table->question_origins.of_rows) = cell_at(origins, row, arena);
        carry_tick(request, ticks, START_QUESTIONS, row + 1, table->lists.list.questions.count,
                   table);
    }
}

static void read_rivals(const WebRequest *request, TextList ticks, StartTable *table) {
    Arena *arena = request->arena;
    TextList names = request_texts(request, "rivalName");
    TextList sites = request_texts(request, "rivalSites");
    TextList aliases = request_texts(request, "rivalAliases");
    TextList origins = request_texts(request, "rivalOrigin");
    for (size_t row = 0; row < names.count; row++) {
        ListedRival rival = {cell_at(names, row, arena),
                             trait_split(cell_at(sites, row, arena), ",; ", arena),
                             trait_split(cell_at(aliases, row, arena), ",;", arena)};
        if (!*rival.name && !rival.sites.count && !rival.aliases.count)
            continue;
        *LIST_ADD(arena, table->lists.rivals) = rival;
        *LIST_ADD(arena, table->rival_origins.of_rows) = cell_at(origins, row, arena);
        carry_tick(request, ticks, START_RIVALS, row + 1, table->lists.rivals.count, table);
    }
}

StartLists start_lists_of_panel(const Panel *panel, Arena *arena) {
    StartLists lists = {0};
    FOR_EACH (prompt, panel->prompts)
        *LIST_ADD(arena, lists.list.questions) = (Question){
            prompt->text,
            prompt->id,
            {prompt->cohort, INTENT_NAMES[prompt->intent], prompt->language, prompt->market},
            .tags = prompt->tags};
    return lists;
}

static void number_rows(StartLists *lists) {
    FOR_EACH (question, lists->list.questions)
        question->line = (size_t)(question - lists->list.questions.items) + 1;
    FOR_EACH (rival, lists->rivals)
        rival->line = (size_t)(rival - lists->rivals.items) + 1;
}

static TextList words_of(const WebRequest *request, const char *name) {
    const char *text = request_text(request, name);
    return trait_split(text ? text : "", " ", request->arena);
}

StartTable start_table_make(const WebRequest *request, const StartLists *read) {
    StartTable table = {.question_origins.all = words_of(request, "questionsRead"),
                        .rival_origins.all = words_of(request, "rivalsRead")};
    TextList ticks = request_texts(request, "leaveOut");
    if (request_field(request, "rowQuestion"))
        read_questions(request, ticks, &table);
    else
        table.lists.list = read->list;
    if (request_field(request, "rivalName"))
        read_rivals(request, ticks, &table);
    else
        table.lists.rivals = read->rivals;
    number_rows(&table.lists);
    return table;
}

static bool is_left_out(const StartTable *table, const char *name, size_t line, Arena *arena) {
    return table->left_out.count && text_list_has(table->left_out, mark_of(name, line, arena));
}

/* An entry that a list repeats gets another digest each time. */
static void add_origin(TextList *origins, GHashTable *counts, const char *entry, Arena *arena) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, entry)) + 1;
    g_hash_table_insert(counts, (char *)entry, GUINT_TO_POINTER(count));
    *LIST_ADD(arena, *origins) =
        arena_strndup(arena, digest_of_text(arena_printf(arena, "%u %s", count, entry)).hex, 12);
}

static TextList origins_of_questions(QuestionList list, Arena *arena) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    TextList origins = {0};
    FOR_EACH (question, list.questions)
        add_origin(&origins, counts, question_json(question, arena), arena);
    return origins;
}

static TextList origins_of_rivals(ListedRivals rivals, Arena *arena) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    TextList origins = {0};
    FOR_EACH (rival, rivals) {
        g_autofree char *sites = text_list_join(rival->sites, " ");
        g_autofree char *aliases = text_list_join(rival->aliases, ",");
        add_origin(&origins, counts, arena_printf(arena, "%s\n%s\n%s", rival->name, sites, aliases),
                   arena);
    }
    return origins;
}

/* Where a row comes from, counted from 1: the form, the list, or both. */
typedef struct {
    size_t in_form, in_list;
} RowSource;
typedef LIST_OF(RowSource) RowSources;

/* In the order of the list, and then the rows that were typed into the table. `now` has the list's
 * digests in `all`, and gets those of the rows. */
static RowSources choose_rows(RowOrigins form, RowOrigins *now, Arena *arena) {
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (origin, form.all)
        g_hash_table_insert(rows, (char *)*origin, NULL);
    for (size_t i = 0; i < form.of_rows.count; i++)
        g_hash_table_insert(rows, (char *)form.of_rows.items[i], GSIZE_TO_POINTER(i + 1));
    RowSources sources = {0};
    for (size_t i = 0; i < now->all.count; i++) {
        size_t row = GPOINTER_TO_SIZE(g_hash_table_lookup(rows, now->all.items[i]));
        if (row || !g_hash_table_contains(rows, now->all.items[i]))
            *LIST_ADD(arena, sources) = (RowSource){row, i + 1};
    }
    for (size_t i = 0; i < form.of_rows.count; i++)
        if (!*form.of_rows.items[i])
            *LIST_ADD(arena, sources) = (RowSource){i + 1, 0};
    FOR_EACH (source, sources)
        *LIST_ADD(arena, now->of_rows) = source->in_list ? now->all.items[source->in_list - 1] : "";
    return sources;
}

static bool differ(const WebRequest *request, const char *name, const char *other) {
    return !text_equal(request_text(request, name), request_text(request, other));
}

/* A language or a market that was changed on the first page fills its column anew. */
static void follow_questions(const WebRequest *request, const StartTable *form, QuestionList read,
                             StartTable *table) {
    bool is_new[TRAIT_KIND] = {[TRAIT_LANGUAGE] = differ(request, "language", "languageRead"),
                               [TRAIT_MARKET] = differ(request, "market", "marketRead")};
    RowSources sources =
        choose_rows(form->question_origins, &table->question_origins, request->arena);
    FOR_EACH (source, sources) {
        Question listed =
            source->in_list ? read.questions.items[source->in_list - 1] : (Question){0};
        Question *row = LIST_ADD(request->arena, table->lists.list.questions);
        *row = source->in_form ? form->lists.list.questions.items[source->in_form - 1] : listed;
        for (Trait trait = 0; trait < TRAIT_KIND; trait++)
            row->traits[trait] = is_new[trait] ? listed.traits[trait] : row->traits[trait];
        carry_tick(request, form->left_out, START_QUESTIONS, source->in_form,
                   table->lists.list.questions.count, table);
    }
}

static void follow_rivals(const WebRequest *request, const StartTable *form, ListedRivals read,
                          StartTable *table) {
    RowSources sources = choose_rows(form->rival_origins, &table->rival_origins, request->arena);
    FOR_EACH (source, sources) {
        *LIST_ADD(request->arena, table->lists.rivals) =
            source->in_form ? form->lists.rivals.items[source->in_form - 1]
                            : read.items[source->in_list - 1];
        carry_tick(request, form->left_out, START_RIVALS, source->in_form,
                   table->lists.rivals.count, table);
    }
}

StartTable start_table_follow(const WebRequest *request, const StartLists *read) {
    StartTable form = start_table_make(request, &(StartLists){0});
    StartTable table = {.question_origins.all = origins_of_questions(read->list, request->arena),
                        .rival_origins.all = origins_of_rivals(read->rivals, request->arena)};
    follow_questions(request, &form, read->list, &table);
    follow_rivals(request, &form, read->rivals, &table);
    number_rows(&table.lists);
    return table;
}

void start_table_fill(const StartTable *table, OpCall *call) {
    FOR_EACH (question, table->lists.list.questions)
        if (!is_left_out(table, START_QUESTIONS, question->line, call->arena))
            OP_SET(call, "table", Question) = *question;
    FOR_EACH (rival, table->lists.rivals)
        if (!is_left_out(table, START_RIVALS, rival->line, call->arena))
            OP_SET(call, "rivalTable", ListedRival) = *rival;
}

static json_t *joined(TextList texts) {
    g_autofree char *text = text_list_join(texts, ", ");
    return template_text(text);
}

static json_t *describe_row(const StartTable *table, const char *name, size_t line, Arena *arena) {
    RowOrigins origins =
        text_equal(name, START_RIVALS) ? table->rival_origins : table->question_origins;
    return json_pack("{s:I, s:o, s:s, s:b, s:[], s:b}", "number", (json_int_t)line, "origin",
                     template_text(cell_at(origins.of_rows, line - 1, arena)), "mark",
                     mark_of(name, line, arena), "leftOut", is_left_out(table, name, line, arena),
                     "faults", "wrong", false);
}

static json_t *describe_question(const StartTable *table, const Question *question, Arena *arena) {
    const char *const *traits = question->traits;
    const char *market = text_equal(traits[TRAIT_MARKET], NO_MARKET) ? NULL : traits[TRAIT_MARKET];
    json_t *row = describe_row(table, START_QUESTIONS, question->line, arena);
    json_object_update_new(
        row, json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "text", template_text(question->text),
                       "topic", template_text(traits[TRAIT_COHORT]), "language",
                       template_text(traits[TRAIT_LANGUAGE]), "market", template_text(market),
                       "tags", joined(question->tags), "unshown",
                       template_text(write_unshown(question, arena))));
    json_object_set_new(row, "cells", json_integer(QUESTION_CELLS));
    for (const char *const *intent = INTENT_NAMES; *intent; intent++)
        json_object_set_new(row, *intent, json_boolean(text_equal(*intent, traits[TRAIT_INTENT])));
    return row;
}

static json_t *describe_rival(const StartTable *table, const ListedRival *rival, Arena *arena) {
    json_t *row = describe_row(table, START_RIVALS, rival->line, arena);
    json_object_update_new(row,
                           json_pack("{s:o, s:o, s:o}", "name", template_text(rival->name), "sites",
                                     joined(rival->sites), "aliases", joined(rival->aliases)));
    json_object_set_new(row, "cells", json_integer(RIVAL_CELLS));
    return row;
}

/* False for a problem that is about no row in sight. */
static bool put_beside_row(const Problem *problem, json_t *worded, json_t *values) {
    json_t *rows = problem->place.file ? json_object_get(values, problem->place.file) : NULL;
    json_t *row = json_array_get(rows, problem->place.line - 1);
    if (!row)
        return false;
    /* Here a row is mended in place, and not by another operation. */
    if (strchr(problem->remedy, NAME_OPERATION("")[0]))
        json_object_set_new(worded, "remedy", json_null());
    json_array_append(json_object_get(row, "faults"), worded);
    json_object_set_new(row, "marked", json_true());
    if (rule_gravity(problem->rule) != GRAVITY_WARNING)
        json_object_set_new(row, "wrong", json_true());
    return true;
}

/* Gives the number that are beside a row. */
static size_t place_problems(WebRequest *request, const OpCall *call, json_t *values) {
    g_autoptr(json_t) worded = request_describe_problems(call->problems, call->operation);
    size_t placed = 0;
    for (size_t i = 0; i < problems_count(call->problems); i++) {
        const Problem *problem = problems_get(call->problems, i);
        if (put_beside_row(problem, json_array_get(worded, i), values))
            placed++;
        else
            problems_add(request->problems, problem->rule, problem->place, "%s\n%s", problem->what,
                         problem->remedy);
    }
    return placed;
}

static const char *summarise(const StartTable *table, QuestionList kept, Arena *arena) {
    TextList topics = {0};
    size_t controls = 0, rivals = 0;
    FOR_EACH (question, kept.questions) {
        if (!text_is_blank(question->traits[TRAIT_COHORT]))
            *LIST_ADD(arena, topics) = question->traits[TRAIT_COHORT];
        controls += text_equal(question->traits[TRAIT_INTENT], INTENT_NAMES[INTENT_IDENTITY]);
    }
    FOR_EACH (rival, table->lists.rivals)
        rivals += !is_left_out(table, START_RIVALS, rival->line, arena);
    return arena_printf(arena, "%s · %s · %s · %s",
                        TR_COUNT(kept.questions.count, "%s question", "%s questions"),
                        TR_COUNT(controls, "%s about the brand", "%s about the brand"),
                        TR_COUNT(text_list_distinct(topics, arena).count, "%s topic", "%s topics"),
                        TR_COUNT(rivals, "%s rival", "%s rivals"));
}

json_t *start_table_describe(WebRequest *request, StartTable *table, const OpCall *call) {
    Arena *arena = request->arena;
    QuestionList *list = &table->lists.list;
    QuestionList kept = call->result ? ((const StartedRun *)call->result)->table : *list;
    FOR_EACH (question, kept.questions) {
        Question *row = &list->questions.items[question->line - 1];
        memcpy(row->traits, question->traits, TRAIT_KIND * sizeof *row->traits);
    }
    bool is_long = list->questions.count > EDITABLE_MAX;
    json_t *questions = json_array(), *rivals = json_array();
    FOR_EACH (question, list->questions)
        if (!is_long || question->line <= SHOWN_OF_LONG_LIST)
            json_array_append_new(questions, describe_question(table, question, arena));
    FOR_EACH (rival, table->lists.rivals)
        json_array_append_new(rivals, describe_rival(table, rival, arena));
    Question blank = {"", .line = list->questions.count + 1};
    if (!is_long)
        json_array_append_new(questions, describe_question(table, &blank, arena));
    json_array_append_new(
        rivals,
        describe_rival(table, &(ListedRival){.line = table->lists.rivals.count + 1}, arena));
    json_t *values =
        json_pack("{s:o, s:o, s:b, s:s, s:b}", START_QUESTIONS, questions, START_RIVALS, rivals,
                  "isLong", is_long, "summary", summarise(table, kept, arena), "refused",
                  problems_errors(call->problems) > 0);
    g_autofree char *questions_read = text_list_join(table->question_origins.all, " ");
    g_autofree char *rivals_read = text_list_join(table->rival_origins.all, " ");
    json_object_set_new(values, "questionsRead", template_text(is_long ? NULL : questions_read));
    json_object_set_new(values, "rivalsRead", template_text(rivals_read));
    size_t placed = place_problems(request, call, values);
    json_object_set_new(values, "hasMarks", json_boolean(placed));
    return values;
}
