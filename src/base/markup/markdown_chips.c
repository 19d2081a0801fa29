#include "base/bare_address.h"
#include "base/markup/markdown_steps.h"
#include "base/text.h"

#include <stdlib.h>

enum { LABEL_BYTES_MAX = 48, TITLE_SPACES_MIN = 2, BARE_CHIPS_MIN = 2 };

#define DIGITS "0123456789"

/* The last character before `at` that is not a space, or a line break at the start. */
static char character_before(const char *text, size_t at) {
    while (at && text[at - 1] == ' ')
        at--;
    return at ? text[at - 1] : '\n';
}

static bool is_note_number(const char *text, Span label) {
    size_t length = label.end - label.start;
    for (size_t i = label.start; i < label.end; i++)
        if (!strchr(DIGITS "[]^_", text[i]))
            return false;
    return length && strspn(text + label.start, DIGITS) < 4;
}

static bool is_host_name(const char *text, Span label) {
    size_t length = label.end - label.start;
    return memchr(text + label.start, '.', length) && !memchr(text + label.start, ' ', length) &&
           g_ascii_islower(text[label.start]);
}

/* Links with nothing between them but commas and spaces are judged together. */
typedef struct {
    Span span;
    size_t count;
    size_t hosts;  /* labels that are host names */
    bool touching; /* two have no comma between them, as no sentence would */
} LinkGroup;

static bool is_cited_link(const MarkdownRun *run) {
    return run->kind == MARKDOWN_LINK && run->url;
}

static MarkdownRun *gather(const Markdown *markdown, MarkdownRun *run, LinkGroup *group) {
    const char *text = markdown->text;
    *group = (LinkGroup){{run->span.start, run->span.start}};
    for (; run < markdown->runs.items + markdown->runs.count; run++) {
        if (run->span.start < group->span.end)
            continue;
        size_t gap = run->span.start - group->span.end;
        if (!is_cited_link(run) || strspn(text + group->span.end, ",; ") < gap)
            break;
        group->touching |= group->count && !memchr(text + group->span.end, ',', gap);
        group->hosts += is_host_name(text, run->span);
        group->span.end = run->span.end;
        group->count++;
    }
    return run;
}

static bool names_sources(const char *text, const LinkGroup *group) {
    char before = character_before(text, group->span.start);
    char after = text[group->span.end + strspn(text + group->span.end, " ")];
    if ((before == '(' && after == ')') || (before == '[' && after == ']'))
        return true;
    bool hosts = group->hosts == group->count;
    if (hosts && group->touching)
        return true;
    bool after_number = group->span.start >= 3 && g_ascii_isdigit(text[group->span.start - 3]) &&
                        (group->span.start == 3 || text[group->span.start - 4] == '\n');
    bool after_sentence = strchr(".!?", before) && !after_number;
    return after_sentence && (after == '\n' || (hosts && !g_ascii_islower(after)));
}

/* ChatGPT sets a source's card above an entry: the page's title as a plain link on a line of its
 * own, and then the entry's name in bold. */
static bool is_source_card(const Markdown *markdown, const MarkdownRun *run) {
    const char *text = markdown->text;
    const MarkdownRun *next = run + 1;
    if (next == markdown->runs.items + markdown->runs.count || next->kind != MARKDOWN_STRONG ||
        next->span.start != run->span.end + 1 || text[run->span.end] != '\n' ||
        character_before(text, run->span.start) != '\n' ||
        (run > markdown->runs.items && run[-1].span.end >= run->span.end))
        return false;
    size_t spaces = 0;
    for (size_t at = run->span.start; at < run->span.end; at++)
        spaces += text[at] == ' ';
    return spaces >= TITLE_SPACES_MIN;
}

static void relabel_source_cards(Markdown *markdown) {
    const MarkdownBlock *block = markdown->blocks.items;
    FOR_EACH (run, markdown->runs) {
        if (!is_cited_link(run) || !is_source_card(markdown, run))
            continue;
        block = markdown_block_at(block, run->span.start);
        if (block->kind == MARKDOWN_PARAGRAPH && block->span.end > run->span.end)
            run->kind = MARKDOWN_CHIP;
    }
}

static void relabel_links(Markdown *markdown) {
    for (size_t i = 0; i < markdown->runs.count;) {
        MarkdownRun *run = &markdown->runs.items[i];
        if (!is_cited_link(run)) {
            i++;
            continue;
        }
        LinkGroup group;
        const MarkdownRun *end = gather(markdown, run, &group);
        bool chips = names_sources(markdown->text, &group);
        for (; run < end; run++, i++)
            if (is_cited_link(run) && (chips || is_note_number(markdown->text, run->span)))
                run->kind = MARKDOWN_CHIP;
    }
}

/* [1], [^2_1] or [1, 2]. One that opens a line opens a reference, which the line is. */
static Span marker_at(const char *text, size_t at) {
    size_t length = strspn(text + at + 1, DIGITS "^_, ");
    if (!length || text[at + 1 + length] != ']' || strspn(text + at + 1, DIGITS) > 3)
        return (Span){0};
    bool opens_line = !at || text[at - 1] == '\n';
    return (Span){at, at + (opens_line ? strcspn(text + at, "\n") : length + 2)};
}

/* 【6†source】 */
static Span dagger_marker_at(const char *text, size_t at) {
    if (strncmp(text + at, "【", strlen("【")) != 0)
        return (Span){0};
    size_t reach = strnlen(text + at, LABEL_BYTES_MAX * 2);
    const char *close = memmem(text + at, reach, "】", strlen("】"));
    size_t length = close ? (size_t)(close - text) - at : 0;
    if (!memmem(text + at, length, "†", strlen("†")) || memchr(text + at, '\n', length))
        return (Span){0};
    return (Span){at, at + length + strlen("】")};
}

/* `at` is the colon after the scheme. */
static Span address_at(const char *text, size_t at, size_t to) {
    size_t scheme = at >= 5 && text[at - 1] == 's' ? 5 : 4;
    size_t length = at < scheme ? 0 : bare_address_length(text + at - scheme, to - at);
    return length ? (Span){at - scheme, at - scheme + length} : (Span){0};
}

typedef struct {
    Markdown *markdown;
    Arena *arena;
    size_t reference_end;
    size_t counted;     /* chips such as "Acme +2" */
    LIST_OF(Span) bare; /* names after a sentence, which are chips only among other chips */
} ChipScan;

static Span chip_at(ChipScan *chips, size_t at, Span within) {
    const char *text = chips->markdown->text;
    size_t earliest = MAX(within.start, chips->reference_end);
    if (text[at] == '.') {
        Span bare = markdown_bare_chip_at(text, at, earliest);
        if (bare.end && bare.end <= within.end)
            *LIST_ADD(chips->arena, chips->bare) = bare;
        return (Span){0};
    }
    if (text[at] != '+')
        return text[at] == '[' ? marker_at(text, at) : dagger_marker_at(text, at);
    Span counted = markdown_counted_chip_at(text, at, earliest);
    if (counted.end > within.end)
        return (Span){0};
    chips->counted += counted.end != 0;
    return counted;
}

/* Adds the runs that the text of one block shows, between `from` and `to`, where no link is. */
static void scan(ChipScan *chips, size_t from, size_t to) {
    static const bool TELLS[256] = {['['] = 1, [':'] = 1, ['+'] = 1, ['.'] = 1, [0xE3] = 1};
    Markdown *markdown = chips->markdown;
    Arena *arena = chips->arena;
    const char *text = markdown->text;
    for (size_t at = from; at < to; at++) {
        if (!TELLS[(unsigned char)text[at]] || (at < chips->reference_end && text[at] != ':'))
            continue;
        bool is_address = text[at] == ':';
        Span found = is_address ? address_at(text, at, to) : chip_at(chips, at, (Span){from, to});
        if (!found.end || found.start < from)
            continue;
        MarkdownRun *run = LIST_ADD(arena, markdown->runs);
        *run = (MarkdownRun){is_address ? MARKDOWN_LINK : MARKDOWN_CHIP, found};
        if (is_address) {
            run->span.end = at = MIN(found.end, to);
            run->url = arena_strndup(arena, text + found.start, at - found.start);
        } else {
            chips->reference_end = found.end;
        }
    }
}

static void add_written_runs(Markdown *markdown, Arena *arena) {
    size_t parsed = markdown->runs.count;
    size_t next = 0;
    ChipScan chips = {markdown, arena};
    FOR_EACH (block, markdown->blocks) {
        size_t from = block->span.start;
        chips.reference_end = 0;
        for (; next < parsed && markdown->runs.items[next].span.start <= block->span.end; next++) {
            MarkdownRun run = markdown->runs.items[next];
            if (run.kind < MARKDOWN_CODE)
                continue;
            scan(&chips, from, run.span.start);
            from = MAX(from, run.span.end);
        }
        if (block->kind != MARKDOWN_PREFORMATTED)
            scan(&chips, from, block->span.end);
    }
    if (chips.counted || chips.bare.count >= BARE_CHIPS_MIN)
        FOR_EACH (bare, chips.bare)
            *LIST_ADD(arena, markdown->runs) = (MarkdownRun){MARKDOWN_CHIP, *bare};
}

static int compare_runs(const void *a, const void *b) {
    const MarkdownRun *left = a;
    const MarkdownRun *right = b;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    if (left->span.end != right->span.end)
        return left->span.end > right->span.end ? -1 : 1;
    return (int)left->kind - (int)right->kind;
}

void markdown_find_chips(Markdown *markdown, Arena *arena) {
    relabel_source_cards(markdown);
    relabel_links(markdown);
    size_t parsed = markdown->runs.count;
    add_written_runs(markdown, arena);
    if (markdown->runs.count > parsed)
        qsort(markdown->runs.items, markdown->runs.count, sizeof(MarkdownRun), compare_runs);
}
