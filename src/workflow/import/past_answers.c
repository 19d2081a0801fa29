#include "workflow/import/past_answers.h"

#include "base/encoding.h"
#include "base/os/digest.h"
#include "base/phrase.h"
#include "base/text.h"
#include "model/plan.h"
#include "sources/common/prose.h"
#include "sources/common/same_question.h"
#include "workflow/import/export_rows.h"

enum { ROWS_MAX = 1000000, ENGINES_MAX = 200, QUESTION_BYTES_MAX = 16 * 1024 };
enum { ERROR_BYTES_MAX = 1000, TAGS_MAX = 50 };

typedef enum { NO_QUESTION, NO_TIME_GIVEN, NO_ENGINE, GAPS } Gap;
static const char *const GAP_NAMES[] = {"question", "time", "engine"};

typedef struct {
    PastAnswers *answers;
    ImportResult *result;
    const ColumnRules *rules;
    const Layout *noted;
    GHashTable *questions; /* by wording, market and language */
    GHashTable *spellings; /* the same, by all the cells that describe one */
    GHashTable *engines;
    struct {
        Place first;
        int64_t rows;
    } gaps[GAPS];
    uint32_t file;
    Arena *scratch; /* for one row */
    Check *check;
    const Job *job;
} Reading;

static const char *cell_or_empty(const ExportRow *row, Column column) {
    const char *cell = export_row_cell(row, column);
    return cell ? cell : "";
}

static void note_column(ImportResult *result, const char *field, const char *title, Arena *arena) {
    FOR_EACH (taken, result->columns)
        if (text_equal(taken->field, field) && text_equal(taken->column, title))
            return;
    *LIST_ADD(arena, result->columns) = (TakenColumn){field, title};
}

static void note_layout(Reading *reading, const Layout *layout) {
    Arena *arena = reading->check->arena;
    ImportResult *result = reading->result;
    const SheetColumn *columns = reading->rules->columns;
    for (Column column = 0; column < COLUMNS; column++)
        if (layout->positions[column] >= 0)
            note_column(result, columns[column].name,
                        layout->titles.items[layout->positions[column]], arena);
    FOR_EACH (position, layout->numbered_sources)
        note_column(result, columns[COLUMN_SOURCES].name, layout->titles.items[*position], arena);
    for (size_t i = 0; i < layout->titles.count; i++)
        if (*layout->titles.items[i] && !layout_reads(layout, i))
            *LIST_ADD(arena, result->unread_columns) = layout->titles.items[i];
    reading->noted = layout;
}

static const char *read_trait(const Reading *reading, const char *cell, Trait trait) {
    if (sheet_find_word("||n a|", cell))
        return NULL;
    const char *value = trait_parse(trait, cell, reading->check->arena);
    if (!value)
        check_report(reading->check, RULE_LIKELY_SLIP, NULL,
                     "The %s %s is unclear, and is passed over.\n%s", TRAIT_NAMES[trait],
                     QUOTE(cell), trait_remedy(trait));
    return value;
}

static void add_tag(Question *question, const char *tag, Arena *arena) {
    if (!text_equal(tag, question->traits[TRAIT_COHORT]) && question->tags.count < TAGS_MAX &&
        !text_list_has(question->tags, tag))
        *LIST_ADD(arena, question->tags) = tag;
}

static void add_topics(Question *question, const ExportRow *row, Arena *arena) {
    TextList topics = trait_split(cell_or_empty(row, COLUMN_TOPIC), ";|\n", arena);
    TextList tags = trait_split(cell_or_empty(row, COLUMN_TAGS), ",;|\n", arena);
    if (topics.count && !question->traits[TRAIT_COHORT])
        question->traits[TRAIT_COHORT] = topics.items[0];
    FOR_EACH (topic, topics)
        add_tag(question, *topic, arena);
    FOR_EACH (tag, tags)
        add_tag(question, *tag, arena);
}

static PastQuestion *add_question(Reading *reading, const ExportRow *row) {
    Arena *arena = reading->check->arena;
    Question asked = {question_normalize(cell_or_empty(row, COLUMN_QUESTION), arena),
                      .line = row->line};
    const char *market = asked.traits[TRAIT_MARKET] =
        read_trait(reading, cell_or_empty(row, COLUMN_COUNTRY), TRAIT_MARKET);
    const char *language = asked.traits[TRAIT_LANGUAGE] =
        read_trait(reading, cell_or_empty(row, COLUMN_LANGUAGE), TRAIT_LANGUAGE);
    const char *wording = arena_take(arena, same_question_key(asked.text));
    char *key =
        arena_printf(arena, "%s\n%s\n%s", wording, market ? market : "", language ? language : "");
    PastQuestion *question = g_hash_table_lookup(reading->questions, key);
    if (!question) {
        question = *LIST_ADD(arena, reading->answers->questions) =
            ARENA_NEW(arena, PastQuestion, 1);
        *question = (PastQuestion){asked, wording};
        g_hash_table_insert(reading->questions, key, question);
    }
    add_topics(&question->asked, row, arena);
    return question;
}

static PastQuestion *find_question(Reading *reading, const ExportRow *row) {
    const char *cells = arena_printf(
        reading->scratch, "%s\xFF%s\xFF%s\xFF%s\xFF%s", cell_or_empty(row, COLUMN_QUESTION),
        cell_or_empty(row, COLUMN_COUNTRY), cell_or_empty(row, COLUMN_LANGUAGE),
        cell_or_empty(row, COLUMN_TOPIC), cell_or_empty(row, COLUMN_TAGS));
    PastQuestion *question = g_hash_table_lookup(reading->spellings, cells);
    if (!question) {
        question = add_question(reading, row);
        g_hash_table_insert(reading->spellings, arena_strdup(reading->check->arena, cells),
                            question);
    }
    return question;
}

static PastEngine *find_engine(Reading *reading, const ExportRow *row) {
    Arena *arena = reading->check->arena;
    const char *name = cell_or_empty(row, COLUMN_ENGINE);
    PastEngine *engine = g_hash_table_lookup(reading->engines, name);
    if (!engine) {
        engine = *LIST_ADD(arena, reading->answers->engines) = ARENA_NEW(arena, PastEngine, 1);
        *engine = (PastEngine){{arena_strdup(arena, name)}, reading->check->place, true};
        g_hash_table_insert(reading->engines, (char *)engine->taken.name, engine);
    }
    engine->is_of_public_pages &= row->layout->is_of_public_pages;
    engine->taken.rows++;
    return engine;
}

/* What a script writes in place of an answer that did not come. */
static bool is_no_answer(const char *answer) {
    if (strlen(answer) > ERROR_BYTES_MAX)
        return text_is_blank(answer);
    answer += *answer == '[';
    size_t word = strspn(answer, "APIEORapieor ");
    g_autofree char *opening = g_strndup(answer, word);
    return text_is_blank(answer) || text_equal(answer, "-") ||
           (strlen(answer) < 12 && *answer && g_ascii_isalpha(*answer) &&
            sheet_find_word("|n a|nan|null|none|undefined|no response|", answer)) ||
           (strchr(":]", answer[word]) && sheet_find_word("|error|api error|", opening));
}

static const char *join_sources(const ExportRow *row, Arena *arena) {
    if (!row->layout->numbered_sources.count)
        return export_row_cell(row, COLUMN_SOURCES);
    TextList cells = {0};
    FOR_EACH (position, row->layout->numbered_sources)
        if (*position < row->cells.count && row->cells.items[*position])
            *LIST_ADD(arena, cells) = row->cells.items[*position];
    return g_strchomp(arena_take(arena, text_list_join(cells, "\n")));
}

static bool keep_texts(const Reading *reading, const ExportRow *row, PastRow *kept) {
    g_autoptr(GString) texts = g_string_new(cell_or_empty(row, COLUMN_ANSWER));
    encoding_unify_line_ends(texts);
    kept->is_failure = is_no_answer(texts->str);
    g_strlcpy(kept->id, digest_of_text(texts->str).hex, sizeof kept->id);
    const ptrdiff_t *positions = row->layout->positions;
    kept->has_links_in_text = positions[COLUMN_SOURCES] == positions[COLUMN_ANSWER];
    const char *sources = kept->has_links_in_text ? "" : join_sources(row, reading->scratch);
    kept->has_sources = sources != NULL;
    const char *rest[] = {sources ? sources : "", cell_or_empty(row, COLUMN_MODEL), row->record};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        g_string_append(g_string_append_c(texts, '\0'), rest[i]);
    kept->texts = (FileRange){spool_length(reading->answers->texts), texts->len};
    return spool_add(reading->answers->texts, texts->str, texts->len, reading->job->problems);
}

static bool has_gap(Reading *reading, const ExportRow *row) {
    static const Column NEEDED[GAPS] = {COLUMN_QUESTION, COLUMN_TIME, COLUMN_ENGINE};
    for (Gap gap = 0; gap < GAPS; gap++) {
        if (!text_is_blank(export_row_cell(row, NEEDED[gap])))
            continue;
        if (!reading->gaps[gap].rows++)
            reading->gaps[gap].first = reading->check->place;
        return true;
    }
    return false;
}

static bool check_limits(const Reading *reading, const ExportRow *row) {
    const PastAnswers *answers = reading->answers;
    const char *excess =
        answers->rows->len >= ROWS_MAX                                     ? "1,000,000 rows"
        : answers->engines.count > ENGINES_MAX                             ? "200 engines"
        : answers->questions.count > SHAPE_ITEMS_MAX                       ? "100,000 questions"
        : strlen(cell_or_empty(row, COLUMN_QUESTION)) > QUESTION_BYTES_MAX ? "16 KiB in a question"
        : strlen(cell_or_empty(row, COLUMN_ANSWER)) > ANSWER_BYTES_MAX     ? "2 MiB in an answer"
                                                                           : NULL;
    return !excess || check_report(reading->check, RULE_LIMIT, NULL,
                                   "An import takes at most %s.\nCheck that each column is the "
                                   "right one, or bring the rows in parts.",
                                   excess);
}

/* 0 for anything but a session's number, which pandas writes like "2.0". */
static uint32_t read_session(const char *cell) {
    char *end = NULL;
    double number = g_ascii_strtod(cell, &end);
    return !*end && number >= 1 && number <= PLAN_SESSIONS_MAX ? (uint32_t)number : 0;
}

static bool take_row(const ExportRow *row, void *context) {
    Reading *reading = context;
    arena_reset(reading->scratch);
    reading->check->place.line = row->line;
    reading->result->rows++;
    if (row->layout != reading->noted)
        note_layout(reading, row->layout);
    if (!job_may_go_on(reading->job) || !check_limits(reading, row))
        return false;
    if (has_gap(reading, row))
        return true;
    GArray *rows = reading->answers->rows;
    PastRow kept = {.file = reading->file, .line = (uint32_t)row->line, .order = rows->len};
    if (!written_time_parse(export_row_cell(row, COLUMN_TIME), &kept.written)) {
        check_report(
            reading->check, RULE_TIMESTAMP, NULL,
            "%s is not a day or a time.\nWrite it like 2026-09-10 or 2026-09-10 "
            "10:00:00+02:00, or name another column with " NAME_FIELD_AS("map", "time=COLUMN") ".",
            QUOTE(export_row_cell(row, COLUMN_TIME)));
        return reading->check->errors < PROBLEM_LINES_MAX;
    }
    kept.session = read_session(cell_or_empty(row, COLUMN_SESSION));
    kept.question = find_question(reading, row);
    kept.engine = find_engine(reading, row);
    if (!keep_texts(reading, row, &kept))
        return false;
    g_array_append_val(rows, kept);
    return true;
}

static void read_file(Reading *reading, const ExportFile *file) {
    Check *check = reading->check;
    const ImportRequest *request = reading->answers->request;
    ExportReader reader = {reading->rules, request->list, take_row, reading};
    size_t first = reading->answers->rows->len;
    int64_t before = reading->result->rows;
    check->place = IN_FILE(file->name);
    if (!export_rows_read(file->bytes, &reader, check))
        return;
    check->place.line = 0;
    if (reading->result->rows == before)
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "The file holds no row.\nCheck that it is the right one.");
    if (reader.legacy)
        *LIST_ADD(check->arena, reading->result->assumed) = arena_printf(
            check->arena, "%s is not UTF-8, and was read as Windows-1252: check the accents.",
            QUOTE(file->name));
    PastRows rows = past_rows(reading->answers);
    if (rows.count > first)
        past_times_settle((PastRows){rows.items + first, rows.count - first}, request->date_order,
                          check);
}

static void note_gaps(const Reading *reading) {
    Arena *arena = reading->check->arena;
    for (Gap gap = 0; gap < GAPS; gap++) {
        int64_t rows = reading->gaps[gap].rows;
        if (!rows)
            continue;
        *LIST_ADD(arena, reading->result->left_out) =
            (LeftOut){arena_printf(arena, PHRASE("The %s is empty."), GAP_NAMES[gap]), rows};
        problems_add(reading->job->problems, RULE_EXPORT_SKIPPED, reading->gaps[gap].first,
                     "This row has no %s, and is left out: %s in all.\n"
                     "If those are answers, fill that in and bring the file in again.",
                     GAP_NAMES[gap], COUNTED((size_t)rows, "row"));
    }
}

PastAnswers *past_answers_read(const ImportRequest *request, ImportResult *result, Arena *arena,
                               const Job *job) {
    size_t errors = problems_errors(job->problems);
    Check check = {job->problems, .arena = arena, .now = job->now};
    ColumnRules rules = {.fixed = {[COLUMN_TIME] = request->at, [COLUMN_ENGINE] = request->surface},
                         .titles = &result->titles};
    if (!column_rules_make(&rules, request->map, &check))
        return NULL;
    g_autoptr(PastAnswers) answers = g_new(PastAnswers, 1);
    *answers =
        (PastAnswers){request, g_array_new(FALSE, FALSE, sizeof(PastRow)), .texts = spool_new()};
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) questions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) engines = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {answers,         result,    &rules,  NULL,
                       questions,       spellings, engines, .scratch = scratch,
                       .check = &check, .job = job};
    for (; reading.file < request->files.count && !job_is_stopped(job); reading.file++)
        read_file(&reading, &request->files.items[reading.file]);
    note_gaps(&reading);
    result->unread_columns = text_list_distinct(result->unread_columns, arena);
    if (!job_may_go_on(job) || problems_has_rule(job->problems, RULE_LIMIT) ||
        !past_engines_settle(answers, result, &check) || problems_errors(job->problems) != errors)
        return NULL;
    past_rows_identify(answers, result);
    return g_steal_pointer(&answers);
}

void past_answers_free(PastAnswers *answers) {
    g_array_unref(answers->rows);
    spool_free(answers->texts);
    g_free(answers);
}

bool past_row_texts(const PastAnswers *answers, const PastRow *row, RowTexts *texts, Arena *arena,
                    Problems *problems) {
    char *text = arena_alloc(arena, row->texts.length + 1);
    if (spool_read_at(answers->texts, text, row->texts.length, row->texts.offset) < 0)
        return fs_fail(problems, "read", "a temporary file");
    texts->answer = text;
    texts->sources = strchr(texts->answer, '\0') + 1;
    texts->model = strchr(texts->sources, '\0') + 1;
    texts->record = strchr(texts->model, '\0') + 1;
    return true;
}
