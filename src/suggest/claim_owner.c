#include "suggest/claim_owner.h"

#include "base/markup/markdown.h"
#include "base/text.h"

enum { PLACES_MAX = 50 };

typedef struct {
    const char *source;
    Markdown markdown;
    Suggestions suggestions;
    size_t subject;
} Reading;

/* The whole words that a stretch of the source shows as. Empty when it shows none. */
static Span find_visible(const Reading *reading, Span raw) {
    const char *text = reading->markdown.text;
    MarkdownTracer tracer = {&reading->markdown, reading->source};
    Span found = {0};
    for (size_t at = 0; text[at += strspn(text + at, " \n")];) {
        Span word = {at, at + strcspn(text + at, " \n")};
        Span traced = markdown_trace(&tracer, word);
        if (traced.start >= raw.end)
            break;
        if (traced.end > raw.start)
            found = (Span){found.end ? found.start : word.start, word.end};
        at = word.end;
    }
    return found;
}

static bool starts_sentence(const char *text, size_t at) {
    return !at || text[at - 1] == '\n' ||
           (at > 1 && text[at - 1] == ' ' && strchr(".!?", text[at - 2]));
}

static Span whole_sentences(const char *text, Span span) {
    while (!starts_sentence(text, span.start))
        span.start--;
    while (text[span.end] && !starts_sentence(text, span.end))
        span.end++;
    return span;
}

/* The subject itself if it is named there, else another that is, else OWNER_NOBODY. */
static ptrdiff_t named_in(const Reading *reading, Span span) {
    ptrdiff_t named = OWNER_NOBODY;
    for (size_t i = 0; i < reading->suggestions.subjects.count; i++)
        FOR_EACH (mention, reading->suggestions.subjects.items[i].mentions)
            if (mention->start < span.end && mention->end > span.start &&
                (named == OWNER_NOBODY || i == reading->subject))
                named = (ptrdiff_t)i;
    return named;
}

/* A name in a heading or at the start of a clause takes up a subject; "than Kestwick" does not. */
static bool leads(const Reading *reading, Span mention) {
    const char *text = reading->markdown.text;
    size_t at = mention.start - (mention.start && text[mention.start - 1] == ' ');
    return !at || !g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(text + at))) ||
           markdown_block_at(reading->markdown.blocks.items, mention.start)->kind ==
               MARKDOWN_HEADING;
}

/* The last name that leads before `end`, or an empty span. */
static Span last_lead(const Reading *reading, size_t end) {
    Span last = {0};
    FOR_EACH (suggestion, reading->suggestions.subjects)
        FOR_EACH (mention, suggestion->mentions)
            if (mention->start < end && mention->start >= last.start && leads(reading, *mention))
                last = *mention;
    return last;
}

/* The heads of its columns decide, or else its rows. */
static ptrdiff_t owner_in_table(const Reading *reading, const MarkdownBlock *first, Span claim) {
    const MarkdownBlock *last = markdown_block_at(first, claim.end - 1);
    const MarkdownBlock *head = first;
    while (head->row || head->column > first->column)
        head--;
    ptrdiff_t named = named_in(reading, claim);
    if (named != (ptrdiff_t)reading->subject && first == last &&
        named_in(reading, head->span) != OWNER_NOBODY)
        return named_in(reading, head->span);
    while (first->column)
        first--;
    return named_in(reading, (Span){first->span.start, last->span.end});
}

static bool is_bold_at(const Reading *reading, size_t at) {
    FOR_EACH (run, reading->markdown.runs)
        if (run->kind == MARKDOWN_STRONG && run->span.start == at)
            return true;
    return false;
}

/* "- Brindle is a tool" may be one of several points about it, and so is no title. */
static bool has_brand_as_title(const Reading *reading, const MarkdownBlock *block) {
    if (block->kind == MARKDOWN_HEADING)
        return named_in(reading, block->span) != OWNER_NOBODY;
    FOR_EACH (suggestion, reading->suggestions.subjects)
        FOR_EACH (mention, suggestion->mentions) {
            const char *next = reading->markdown.text + mention->end;
            if (mention->start == block->span.start)
                return block->numbered || is_bold_at(reading, mention->start) ||
                       !(next[0] == ' ' && g_ascii_islower(next[1]));
        }
    return false;
}

/* Whether `entry` names no tracked brand up to `end`, and is a peer of a tracked brand's. */
static bool is_untracked_entry(const Reading *reading, const MarkdownBlock *entry, size_t end) {
    if (!entry || named_in(reading, (Span){entry->span.start, end}) != OWNER_NOBODY)
        return false;
    FOR_EACH (peer, reading->markdown.blocks)
        if (peer->kind == entry->kind && peer->level == entry->level &&
            peer->depth == entry->depth && peer->numbered == entry->numbered &&
            has_brand_as_title(reading, peer))
            return true;
    return false;
}

static bool lies_in_untracked_entry(const Reading *reading, const MarkdownBlock *block,
                                    size_t end) {
    const MarkdownBlock *heading = NULL;
    const MarkdownBlock *item = NULL;
    for (const MarkdownBlock *at = reading->markdown.blocks.items; at <= block; at++) {
        heading = at->kind == MARKDOWN_HEADING ? at : heading;
        item = at->kind == MARKDOWN_ITEM && at->depth == 1 ? at : at->depth ? item : NULL;
    }
    return !(heading && has_brand_as_title(reading, heading)) &&
           (is_untracked_entry(reading, item, end) || is_untracked_entry(reading, heading, end));
}

static bool is_offered(const Reading *reading, const char *claim) {
    FOR_EACH (offered, reading->suggestions.subjects.items[reading->subject].claims)
        if (strstr(*offered, claim))
            return true;
    return false;
}

static ptrdiff_t owner_at(const Reading *reading, const char *claim, Span visible) {
    const MarkdownBlock *block = markdown_block_at(reading->markdown.blocks.items, visible.start);
    if (block->kind == MARKDOWN_CELL)
        return owner_in_table(reading, block, visible);
    const char *text = reading->markdown.text;
    Span sentences = whole_sentences(text, visible);
    Span lead = last_lead(reading, sentences.end);
    ptrdiff_t named = named_in(reading, sentences);
    if (named == OWNER_NOBODY && lies_in_untracked_entry(reading, block, sentences.end))
        return OWNER_UNTRACKED;
    if (named == OWNER_NOBODY)
        return named_in(reading, (Span){whole_sentences(text, lead).start, sentences.end});
    return lead.end <= sentences.start && is_offered(reading, claim) ? OWNER_NOBODY : named;
}

ptrdiff_t claim_other_owner(const char *source, const char *claim, Suggestions suggestions,
                            size_t subject, Arena *arena) {
    Reading reading = {source, markdown_parse(source, arena), suggestions, subject};
    ptrdiff_t owner = OWNER_NOBODY;
    size_t places = 0;
    /* Words that the answer has several times may be meant at any of those places. */
    for (const char *at = source; *claim && (at = strstr(at, claim)); at++) {
        size_t start = (size_t)(at - source);
        Span visible = find_visible(&reading, (Span){start, start + strlen(claim)});
        owner = visible.end && ++places < PLACES_MAX ? owner_at(&reading, claim, visible)
                                                     : OWNER_NOBODY;
        if (owner == OWNER_NOBODY || owner == (ptrdiff_t)subject)
            return OWNER_NOBODY;
    }
    return owner;
}
