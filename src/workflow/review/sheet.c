#include "workflow/review/sheet.h"

#include "base/table/sheet.h"
#include "base/text.h"
#include "workflow/review/audit.h"
#include "workflow/review/retractions.h"

enum { PASSAGES_MAX = 6, PASSAGE_CONTEXT = 80 };

/* The columns that are read back. `record` holds both ids in a form that no spreadsheet takes for a
 * number or a date. */
enum { RECORD, ORDERED, POSITION, LENGTH, IDENTITY, CHECKED, FIRST_LABEL };
static const SheetColumn COLUMNS[FIRST_LABEL] = {
    {"record", "|record|enregistrement|", true},
    {"ordered", "|ordered|explicitlyordered|ranked|classe|"},
    {"position", "|position|subjectposition|rank|rang|"},
    {"length", "|length|listlength|list length|longueur|"},
    {"identity", "|identity|identitycorrect|identity correct|identite|"},
    {"checked", "|checked|reviewed|verifie|relu|", true},
};

/* Those, then one for each label that is suggested. */
static SheetColumns list_columns(Arena *arena) {
    LIST_OF(SheetColumn) columns = {0};
    for (size_t i = 0; i < FIRST_LABEL; i++)
        *LIST_ADD(arena, columns) = COLUMNS[i];
    FOR_EACH_LABEL (label)
        if (label->suggested)
            *LIST_ADD(arena, columns) =
                (SheetColumn){label->name, label->sheet_titles, label->sheet_required};
    return (SheetColumns){columns.items, columns.count};
}

/* The short columns come first, so that the labels are on the screen when the sheet opens. */
static const char *const LAST_TITLES[] = {"ordered",  "position", "length", "identity", "checked",
                                          "question", "passages", "answer", "links",    "surface",
                                          "evidence", "note",     "record"};

static ColumnLook look_of(const char *title) {
    static const char *const PROSE[] = {"question", "passages", "answer", NULL};
    static const char *const CHOSEN[] = {"ordered", "identity", "checked", NULL};
    FOR_EACH_LABEL (label)
        if (text_equal(label->name, title))
            return LOOK_YES_NO;
    if (text_equal(title, "position") || text_equal(title, "length"))
        return LOOK_NUMBER;
    return g_strv_contains(PROSE, title)    ? LOOK_PROSE
           : g_strv_contains(CHOSEN, title) ? LOOK_YES_NO
                                            : LOOK_SHORT;
}

static void add_header(SheetWriter *writer, bool sample) {
    g_autoptr(Arena) arena = arena_new();
    TextList titles = {0};
    *LIST_ADD(arena, titles) = "subject";
    *LIST_ADD(arena, titles) = "sure";
    FOR_EACH_LABEL (label)
        if (label->suggested)
            *LIST_ADD(arena, titles) = label->name;
    for (size_t i = 0; i < G_N_ELEMENTS(LAST_TITLES); i++)
        *LIST_ADD(arena, titles) = LAST_TITLES[i];
    sheet_writer_add_table(writer, sample ? "Review (sample data)" : "Review", titles, look_of);
}

typedef enum { ROWS_DISPUTED, ROWS_UNSURE, ROWS_SURE } RowKind;

typedef struct {
    const OpenRun *open_run;
    const Retractions *retractions;
    SheetWriter *writer;
    RowKind wanted; /* the rows of this pass */
    SheetSize *size;
    TextList prompt_ids; /* with none, every question */
} SheetExport;

static const char *yes_no(bool truth) {
    return truth ? "yes" : "no";
}

static const char *count_text(int64_t count, Arena *arena) {
    return count ? arena_printf(arena, "%lld", (long long)count) : NULL;
}

/* A span with the words around it, within its line. */
static Span widen(const char *text, Span span) {
    Span wide = span;
    for (size_t at = span.start; span.start - at < PASSAGE_CONTEXT; at--) {
        if (at == 0 || text[at - 1] == '\n' || text[at - 1] == ' ')
            wide.start = at;
        if (at == 0 || text[at - 1] == '\n')
            break;
    }
    for (size_t at = span.end; at - span.end < PASSAGE_CONTEXT; at++) {
        if (!text[at] || text[at] == '\n' || text[at] == ' ')
            wide.end = at;
        if (!text[at] || text[at] == '\n')
            break;
    }
    return wide;
}

static void append_passages(GString *out, const char *title, const char *visible, Spans spans) {
    size_t shown = 0;
    size_t end = 0;
    FOR_EACH (span, spans) {
        if (shown == PASSAGES_MAX || (shown && span->end <= end))
            continue;
        Span wide = widen(visible, *span);
        g_string_append_printf(out, "%s “%.*s”", shown++ ? "" : title, (int)(wide.end - wide.start),
                               visible + wide.start);
        end = wide.end;
    }
}

static const char *describe_passages(const char *visible, const Suggestion *suggestion,
                                     Arena *arena) {
    g_autoptr(GString) out = g_string_new("");
    append_passages(out, "\nNamed:", visible, suggestion->mentions);
    append_passages(out, "\nOffered:", visible, suggestion->recommendations);
    append_passages(out, "\nRanked:", visible, suggestion->order_cues);
    return arena_strdup(arena, out->str);
}

static bool needs_identity(const Prompt *prompt, Outcome outcome) {
    return prompt_is_control(prompt) && outcome == OUTCOME_ANSWERED;
}

static const char *describe_note(const Pending *pending, const Suggestion *suggestion,
                                 Arena *arena) {
    Outcome outcome = pending->capture->outcome;
    return arena_printf(arena, "%s%s%s%s%s",
                        pending->capture->sample ? "Sample data: not a measurement. " : "",
                        suggestion->disputed ? "The rules and the judge disagree. " : "",
                        outcome == OUTCOME_NO_OVERVIEW ? "No Overview was shown. " : "",
                        capture_sources_are_unknown(pending->capture)
                            ? "Its sources are unknown, so leave cited empty. "
                            : "",
                        needs_identity(pending->prompt, outcome)
                            ? "Under identity, say whether it describes the right company."
                            : "");
}

static bool export_row(SheetExport *export, const Pending *pending, size_t subject, Arena *arena) {
    const Capture *capture = pending->capture;
    const Tracked *tracked = &export->open_run->roster->subjects.items[subject];
    const Suggestion *suggestion = &pending->suggestions.subjects.items[subject];
    bool ranks = export->open_run->panel->record_shape > 1;
    bool sure = suggestion->sure && !needs_identity(pending->prompt, capture->outcome);
    if (export->wanted != (suggestion->disputed ? ROWS_DISPUTED : sure ? ROWS_SURE : ROWS_UNSURE))
        return true;
    TextList cells = {0};
    *LIST_ADD(arena, cells) = tracked->subject.name;
    *LIST_ADD(arena, cells) = yes_no(sure);
    FOR_EACH_LABEL (label)
        if (label->suggested)
            *LIST_ADD(arena, cells) = label_is_asked(label, !capture_sources_are_unknown(capture))
                                          ? yes_no(label->suggested(suggestion))
                                          : NULL;
    const char *last[G_N_ELEMENTS(LAST_TITLES)] = {
        ranks ? yes_no(suggestion->explicitly_ordered) : NULL,
        ranks ? count_text(suggestion->subject_position, arena) : NULL,
        ranks ? count_text(suggestion->list_length, arena) : NULL,
        NULL,
        NULL,
        pending->prompt->text,
        describe_passages(pending->suggestions.visible, suggestion, arena),
        capture->text,
        arena_take(arena, text_list_join(suggestion->citation_urls, " ")),
        capture->conditions.surface,
        arena_take(arena, text_list_join(capture->evidence_refs, " ")),
        describe_note(pending, suggestion, arena),
        retractions_mark(export->retractions,
                         review_observation_id(capture->id, tracked->subject.id, arena), arena),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(last); i++)
        *LIST_ADD(arena, cells) = last[i];
    export->size->rows++;
    export->size->unsure += !sure;
    return sheet_writer_add_row(export->writer, 0, cells);
}

static bool export_capture(const Pending *pending, void *context) {
    const SheetExport *export = context;
    if (export->prompt_ids.count && !text_list_has(export->prompt_ids, pending->prompt->id))
        return true;
    if (export->size->only_drawn && !audit_has_drawn(export->open_run->audit, pending->capture->id))
        return true;
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < pending->suggestions.subjects.count; i++)
        if (pending->awaits[i] && !export_row(context, pending, i, arena))
            return false;
    return true;
}

/* A pass for each kind puts the doubtful rows first, with none held in memory. */
bool review_sheet_export(OpenRun *open_run, SheetWriter *writer, bool all, TextList prompt_ids,
                         SheetSize *size) {
    size_t errors = problems_errors(open_run->job->problems);
    g_autoptr(Retractions) retractions = retractions_load(open_run->run, open_run->job);
    *size = (SheetSize){.only_drawn = !all && !prompt_ids.count && audit_count_pending(open_run)};
    add_header(writer, open_run->panel->sample);
    bool ok = retractions != NULL;
    for (RowKind kind = judgements_count(open_run->judgements) ? ROWS_DISPUTED : ROWS_UNSURE;
         ok && kind <= ROWS_SURE; kind++)
        ok = review_each_pending(
            open_run, export_capture,
            &(SheetExport){open_run, retractions, writer, kind, size, prompt_ids});
    return ok && problems_errors(open_run->job->problems) == errors;
}

typedef struct {
    const Sheet *sheet;
    const CsvRow *row;
    Check *check;
} RowReader;

static void refuse(const RowReader *reader, size_t column, const char *complaint) {
    sheet_refuse_cell(reader->sheet, reader->row, column, complaint, reader->check);
}

/* Reads 2, 2.0, 2,00 and 2.00E+00; -1 for anything else. Three decimals could be a thousand. */
static int64_t parse_whole(const char *typed) {
    g_autofree char *text = text_normalize(typed, G_NORMALIZE_NFKC);
    const char *rest = text + strspn(text, "0123456789");
    if (rest == text || text[strspn(text, "0123456789.,Ee+")] ||
        (strlen(rest) == 4 && !strpbrk(rest, "Ee")))
        return -1;
    char *end = NULL;
    double number = g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
    return !*end && number < 1e9 && number == (double)(int64_t)number ? (int64_t)number : -1;
}

static Maybe read_maybe(const RowReader *reader, size_t column) {
    static const char YES[] = "|yes|y|x|true|ok|done|checked|oui|o|vrai|fait|ja|wahr|si|verdadero|";
    static const char NO[] = "|no|n|false|non|faux|nein|falsch|falso|";
    static const char *const TICKS[] = {"✓", "✔", "✔\uFE0F", "☑", "☑\uFE0F", "☒", "✅", NULL};
    const char *text = sheet_cell(reader->sheet, reader->row, column);
    int64_t number = parse_whole(text);
    /* Folding would make a yes of "yes?". */
    bool plain = !text[strcspn(text, "?~()/-")];
    if (number == 1 || g_strv_contains(TICKS, text) || (plain && sheet_find_word(YES, text)))
        return MAYBE_YES;
    if (number == 0 || text_equal(text, "☐") || (plain && sheet_find_word(NO, text)))
        return MAYBE_NO;
    if (*text)
        refuse(reader, column,
               column == CHECKED ? "which is unclear.\nWrite x once you have read the row, or else "
                                   "leave it empty."
                                 : "which is neither yes nor no.\nWrite yes or no.");
    return MAYBE_UNKNOWN;
}

static Maybe read_needed(const RowReader *reader, size_t column) {
    if (!*sheet_cell(reader->sheet, reader->row, column))
        refuse(reader, column, "but this checked row needs it.\nWrite yes or no.");
    return read_maybe(reader, column);
}

static int64_t read_count(const RowReader *reader, size_t column, Maybe ordered) {
    const char *text = sheet_cell(reader->sheet, reader->row, column);
    int64_t count = parse_whole(text);
    if (*text && count < 1)
        refuse(reader, column,
               "which is not a whole number from 1 up.\nWrite one, or leave it empty for none.");
    else if (*text && ordered != MAYBE_YES)
        refuse(reader, column,
               "but \"ordered\" is not yes.\nEmpty this cell, or write yes there for a ranking.");
    else if (!*text && ordered == MAYBE_YES && column == LENGTH)
        refuse(reader, column, "but \"ordered\" is yes.\nWrite how many entries the ranking has.");
    return MAX(count, 0);
}

static Maybe read_identity(const RowReader *reader, const CaptureEntry *entry) {
    if (entry && needs_identity(entry->prompt, entry->outcome))
        return read_needed(reader, IDENTITY);
    if (entry && *sheet_cell(reader->sheet, reader->row, IDENTITY))
        refuse(reader, IDENTITY, "but this is not an answer to an identity control.\nEmpty it.");
    return MAYBE_UNKNOWN;
}

static Review read_review(const RowReader *reader, const OpenRun *open_run) {
    const char *record = sheet_cell(reader->sheet, reader->row, RECORD);
    const char *slash = strchrnul(record, '/');
    if (!*slash)
        refuse(reader, RECORD, "which names no answer.\nCopy it back from a new export.");
    Review review = {arena_strndup(reader->check->arena, record, (size_t)(slash - record)),
                     arena_strdup(reader->check->arena, *slash ? slash + 1 : ""),
                     .line = (uint32_t)reader->row->line};
    size_t column = FIRST_LABEL;
    FOR_EACH_LABEL (label)
        if (label->suggested)
            label->set(&review,
                       (label->sheet_required ? read_needed : read_maybe)(reader, column++));
    review.explicitly_ordered = read_maybe(reader, ORDERED);
    review.subject_position = read_count(reader, POSITION, review.explicitly_ordered);
    review.list_length = read_count(reader, LENGTH, review.explicitly_ordered);
    review.identity_correct =
        read_identity(reader, captures_find(open_run->captures, review.capture_id));
    if (review.explicitly_ordered != MAYBE_UNKNOWN && open_run->panel->record_shape == 1)
        refuse(reader, ORDERED, "but this panel's records hold no ranking.\nEmpty it.");
    return review;
}

typedef struct {
    const OpenRun *open_run;
    Check *check;
    ReviewBatch checked;
    size_t rows;
} SheetImport;

static bool take_row(const Sheet *sheet, const CsvRow *row, void *context) {
    SheetImport *import = context;
    RowReader reader = {sheet, row, import->check};
    if (sheet->header && read_maybe(&reader, CHECKED) == MAYBE_YES)
        *LIST_ADD(import->check->arena, import->checked.reviews) =
            read_review(&reader, import->open_run);
    import->rows++;
    return true;
}

static bool check_sheet(const Sheet *sheet, const SheetImport *import, Check *check) {
    if (!sheet->header)
        return check_report(
            check, RULE_SHEET_FORMAT, NULL,
            "No row near the top has the title \"record\", so this is not a review "
            "sheet.\nStart from " NAME_OPERATION(
                "review.export") ", and keep its header on top, with every column.");
    /* Sorting can move the header down among the rows. */
    FOR_EACH (row, sheet->above)
        if (g_str_has_prefix(sheet_cell(sheet, row, RECORD), "c-"))
            refuse(&(RowReader){sheet, row, check}, RECORD,
                   "but this row is above the header.\nMove the header back to the top.");
    if (!check->errors && !import->checked.reviews.count)
        check_report(check, RULE_SHEET_VALUE, "/checked",
                     "No row is marked as checked.\nPut an x under \"checked\" on each row that "
                     "you have read, and save the file.");
    return !check->errors;
}

bool review_sheet_import(OpenRun *open_run, const Spool *bytes, ReviewBatch *batch,
                         size_t *unchecked) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {open_run->job->problems, IN_FILE(batch->file), arena};
    SheetImport import = {open_run, &check, {.reviewer = batch->reviewer, .file = batch->file}};
    const Sheet *sheet =
        sheet_walk(bytes, REVIEW_SHEET_BYTES_MAX, list_columns(arena), take_row, &import, &check);
    if (!sheet || !check_sheet(sheet, &import, &check))
        return false;
    *unchecked = import.rows - import.checked.reviews.count;
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    if (!lock || !retractions_drop_stale(open_run, &import.checked, arena) ||
        !review_record(open_run, &import.checked) || !review_settle_failures(open_run))
        return false;
    batch->recorded = import.checked.recorded;
    batch->unchanged = import.checked.unchanged;
    return true;
}
