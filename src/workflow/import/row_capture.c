#include "workflow/import/row_capture.h"

#include "base/bare_address.h"
#include "base/phrase.h"
#include "base/table/sheet.h"
#include "base/text.h"
#include "sources/common/markers.h"
#include "sources/common/unknown_sources.h"
#include "sources/paste/paste.h"

enum { SOURCES_MAX = 1000, MODEL_LETTERS_MAX = 200, REASON_LETTERS_MAX = 200 };

typedef LIST_OF(FoundSource) FoundSources;

static bool is_link(const char *at) {
    return g_ascii_strncasecmp(at, "http://", 7) == 0 ||
           g_ascii_strncasecmp(at, "https://", 8) == 0;
}

/* A comma or a semicolon may also be part of a link. */
static size_t entry_length(const char *entry) {
    const char *at = entry;
    for (bool in_link = false; *at && !strchr("\n|", *at); at++) {
        if (strchr(",;", *at) && (!in_link || strchr(" \"'", at[1]) || is_link(at + 1)))
            break;
        in_link = is_link(at) || (in_link && *at != ' ');
    }
    return (size_t)(at - entry);
}

/* Its links, whatever stands around them; else the entry itself, where that is an address. A bare
 * domain becomes a link with no path, since only a link counts as a citation. */
static void read_entry(char *entry, FoundSources *found, Arena *arena) {
    size_t before = found->count;
    for (const char *at = entry; *at && found->count < SOURCES_MAX;) {
        size_t length = is_link(at) ? bare_address_length(at, LINK_BYTES_MAX) : 0;
        if (length)
            *LIST_ADD(arena, *found) = (FoundSource){arena_strndup(arena, at, length)};
        at += MAX(length, 1);
    }
    char *bare = g_strstrip(g_strdelimit(entry, "[]\"'", ' '));
    const char *dot = strchr(bare, '.'), *path = strchr(bare, '/');
    if (found->count == before && dot && g_ascii_isalnum(dot[1]) && !strchr(bare, ' ') &&
        strspn(bare, "0123456789.") < strlen(bare))
        *LIST_ADD(arena, *found) =
            (FoundSource){arena_printf(arena, "https://%s", bare), .shown = path ? NULL : bare};
}

static FoundSources read_sources(const char *cell, Arena *arena) {
    FoundSources found = {0};
    while (*cell && found.count < SOURCES_MAX) {
        size_t length = entry_length(cell);
        read_entry(arena_strndup(arena, cell, length), &found, arena);
        cell += length + (cell[length] != '\0');
    }
    return found;
}

static const FoundSource *look_up(const char *number, void *context) {
    const FoundSources *found = context;
    guint64 position = 0;
    return found->count && g_ascii_string_to_unsigned(number, 10, 1, found->count, &position, NULL)
               ? &found->items[position - 1]
               : NULL;
}

/* The markers [1], [2]… stand for the cell's sources in their order. */
static void add_listed_sources(Builder *builder, const char *cell) {
    Capture *capture = builder->capture;
    FoundSources found = read_sources(cell, builder->arena);
    bool lacks_pages = false;
    FOR_EACH (source, found) {
        source->cited = true;
        const CaptureSource *added = builder_add_source(builder, *source);
        lacks_pages |= added && source->shown;
    }
    if (found.count && strchr(capture->text, '[')) {
        g_autoptr(GString) text = g_string_new("");
        markers_write_numbered(&(Prose){builder, text}, capture->text, look_up, &found);
        capture->text =
            text_is_blank(text->str) ? capture->text : arena_strdup(builder->arena, text->str);
    }
    if (lacks_pages)
        builder_add_limitation(builder,
                               "The export names sites that were cited, and not their pages.");
    else if (!capture->sources.count && !sheet_find_word("||0|none|", cell))
        builder_note_sources_unknown(builder, "The export's cell of sources holds no link.");
}

static void add_answer(Builder *builder, const PastRow *row, const RowTexts *texts) {
    Capture *capture = builder->capture;
    capture->outcome = OUTCOME_ANSWERED;
    capture->text = texts->answer;
    if (!row->has_sources)
        builder_note_sources_unknown(builder, "The export does not give the answer's sources.");
    else if (row->has_links_in_text)
        paste_add_links(builder, capture->text);
    else
        add_listed_sources(builder, texts->sources);
    if (strchr(capture->text, '['))
        unknown_sources_judge_paste(capture, true, builder->arena);
}

static Locale requested_locale(const Question *asked) {
    const char *market = asked->traits[TRAIT_MARKET];
    bool is_code = market && g_ascii_isupper(market[0]) && g_ascii_isupper(market[1]) && !market[2];
    return (Locale){is_code ? market : NULL, asked->traits[TRAIT_LANGUAGE]};
}

Capture row_capture(const PastRow *row, const RowTexts *texts, Arena *arena) {
    const TakenEngine *engine = &row->engine->taken;
    Capture capture = capture_blank();
    capture.prompt_id = row->question->prompt->id;
    capture.observed_at = moment_from(row->at, arena);
    capture.source = (Supplier){IMPORT_ADAPTER, row->id};
    capture.conditions.surface = engine->surface;
    if (!text_is_blank(texts->model))
        capture.conditions.model = text_shorten(texts->model, MODEL_LETTERS_MAX, arena);
    else if (row->engine->names_model)
        capture.conditions.model = text_shorten(engine->name, MODEL_LETTERS_MAX, arena);
    capture.context.requested = requested_locale(&row->question->asked);
    g_auto(Builder) builder = builder_start(&capture, arena);
    if (!row->is_failure)
        add_answer(&builder, row, texts);
    else if (text_is_blank(texts->answer))
        capture.reason = PHRASE("The export has no answer for this attempt.");
    else
        capture.reason = arena_printf(arena, "In place of an answer, the export has: %s",
                                      text_shorten(texts->answer, REASON_LETTERS_MAX, arena));
    if (row->written.lacks_clock)
        builder_add_limitation(&builder, "The export gives only the day, so the time is its first "
                                         "instant in UTC.");
    else if (row->written.lacks_zone)
        builder_add_limitation(&builder, "The export's time has no zone, and is taken to be UTC.");
    return capture;
}
