#include "web/parts/start_table.h"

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

static const char *write_unshown(const Question *question, Arena *arena) {
    Question rest = {"", question->id, .persona = question->persona,
                     .funnel_stage = question->funnel_stage, .tags = question->tags};
    rest.traits[TRAIT_KIND] = question->traits[TRAIT_KIND];
    GString *json = g_string_new("");
    shape_write_line(json, &QUESTION_SHAPE, &rest);
    return g_strchomp(arena_take(arena, g_string_free(json, FALSE)));
}

/* Blank rows are dropped, so a tick moves with its row. */
static void carry_tick(const WebRequest *request, TextList ticks, const char *name, size_t row,
                       size_t line, StartTable *table) {
    if (text_list_has(ticks, mark_of(name, row + 1, request->arena)))
        *LIST_ADD(request->arena, table->left_out) = mark_of(name, line, request->arena);
}

static void read_questions(const WebRequest *request, TextList ticks, StartTable *table) {
    Arena *arena = request->arena;
    TextList texts = request_texts(request, "rowQuestion");
    TextList unshown = request_texts(request, "rowUnshown");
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
        carry_tick(request, ticks, START_QUESTIONS, row, table->lists.list.questions.count, table);
    }
}

static void read_rivals(const WebRequest *request, TextList ticks, StartTable *table) {
    Arena *arena = request->arena;
    TextList names = request_texts(request, "rivalName");
    TextList sites = request_texts(request, "rivalSites");
    TextList aliases = request_texts(request, "rivalAliases");
    for (size_t row = 0; row < names.count; row++) {
        ListedRival rival = {cell_at(names, row, arena),
                             trait_split(cell_at(sites, row, arena), ",; ", arena),
                             trait_split(cell_at(aliases, row, arena), ",;", arena)};
        if (!*rival.name && !rival.sites.count && !rival.aliases.count)
            continue;
        *LIST_ADD(arena, table->lists.rivals) = rival;
        carry_tick(request, ticks, START_RIVALS, row, table->lists.rivals.count, table);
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

StartTable start_table_make(const WebRequest *request, const StartLists *read) {
    StartTable table = {0};
    TextList ticks = request_texts(request, "leaveOut");
    if (request_field(request, "rowQuestion"))
        read_questions(request, ticks, &table);
    else
        table.lists.list = read->list;
    if (request_field(request, "rivalName"))
        read_rivals(request, ticks, &table);
    else
        table.lists.rivals = read->rivals;
    FOR_EACH (question, table.lists.list.questions)
        question->line = (size_t)(question - table.lists.list.questions.items) + 1;
    FOR_EACH (rival, table.lists.rivals)
        rival->line = (size_t)(rival - table.lists.rivals.items) + 1;
    return table;
}

static bool is_left_out(const StartTable *table, const char *name, size_t line, Arena *arena) {
    return table->left_out.count && text_list_has(table->left_out, mark_of(name, line, arena));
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
    return json_pack("{s:I, s:s, s:b, s:[], s:b}", "number", (json_int_t)line, "mark",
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
    size_t placed = place_problems(request, call, values);
    json_object_set_new(values, "hasMarks", json_boolean(placed));
    return values;
}
