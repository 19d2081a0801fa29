#include "suggest/entry.h"

#include "suggest/leaning.h"
#include "suggest/titles.h"

enum { ENTRY_REACH = 90 };

static bool heads_cell(const NameContext *at) {
    const OutlineLine *line = at->line;
    return line->block->column <= 1 || !line->block->row ||
           (line->header && (line->header->cues & (FAVOUR | CUE(OPTION))));
}

/* A name that runs into an amount is a product card. */
static bool has_price(Words series) {
    FOR_WORDS (word, series)
        if (word_is(word, "$") || word_is(word, "€") || word_is(word, "£"))
            return true;
    return false;
}

/* "Top shops for Gifts Acme: Low prices", where a heading and an item lost the break between them.
 */
bool entry_is_flattened(const NameContext *at) {
    return at->name.end->gap == GAP_COLON && word_has_capital(at->name.end) &&
           at->name.first->gap == GAP_SPACE && !at->line->is_entry &&
           !(at->name.first[-1].cues & (CUE(COMMON) | CUE(PREPOSITION) | CUE(CONTRAST) | CUE(AND)));
}

bool entry_is_headed(const NameContext *at) {
    const OutlineLine *line = at->line;
    const Word *after = at->series.end;
    bool set_off = at->name.first->marked || after->gap >= GAP_BRACKET;
    Words label = at->label;
    if (label.first != label.end)
        return (words_cues(label) & AWARD) || after->gap == GAP_COLON ||
               (set_off && line->is_entry && title_introduces_options(line->parent));
    if (at->series.first != at->sentence.first)
        return after->gap == GAP_COLON &&
               ((at->series.first[-1].cues & CUE(OPTION)) || entry_is_flattened(at));
    if (at->series.first != line->words.first)
        return after->gap == GAP_COLON || has_price(at->series);
    if (line->block->kind == MARKDOWN_CELL)
        return heads_cell(at);
    if (line->is_entry)
        return set_off || line->number || title_introduces_options(line->parent);
    return after->gap == GAP_COLON || after->gap == GAP_LINE ||
           (at->name.first->marked && after->gap >= GAP_BRACKET);
}

/* The words that an entry has about the name at its head. */
static Words body_of(const NameContext *at) {
    Word *end = at->sentence.end;
    if (at->line->words.end - at->series.end < ENTRY_REACH)
        end = at->line->section_end;
    return (Words){at->name.end, at->name.end + MIN(end - at->name.end, ENTRY_REACH)};
}

/* What an entry says first is its judgement, and a later reproach only a drawback. */
static Words opening_of(const NameContext *at, Words body) {
    Word *end = MIN(at->series.end + 1, body.end);
    while (end < body.end && end->gap < GAP_SENTENCE)
        end++;
    return (Words){body.first, end};
}

/* An entry offers the name that heads it, unless its words reject that name. */
Stance entry_stance(const NameContext *at) {
    Words body = body_of(at);
    Leaning leaning = leaning_of(body);
    Leaning opening = leaning_of(opening_of(at, body));
    if (at->line->is_crossed || titles_warn(at) || (words_cues(at->label) & DISFAVOUR) ||
        leaning_of(at->label).faults)
        return (Stance){STANCE_WARNED, true, true};
    if (name_is_reporter(at))
        return (Stance){STANCE_REFERENCE, false, true};
    bool awarded = (words_cues(at->label) & FAVOUR) || at->line->words.first != at->line->opening;
    if (!awarded && opening.rejects)
        return (Stance){STANCE_WARNED, !leaning.favours, true};
    if (!awarded && !leaning.favours && (leaning.rejects || opening.faults))
        return (Stance){STANCE_WARNED, false, true};
    bool hedged =
        !leaning.favours &&
        (leaning.faults || (words_cues((Words){at->series.end, at->sentence.end}) & CUE(BUT)));
    if (leaning.rejects || (!awarded && (hedged || opening.faults)))
        return (Stance){STANCE_OFFERED, false, true};

    return (Stance){STANCE_OFFERED, true, true};
}

/* A few capitalised words that are no title such as "Best Options", and end before `name`. */
static bool opens_with_other_name(const OutlineLine *line, const Word *name) {
    if (!line || !line->is_entry || line->block->kind == MARKDOWN_CELL)
        return false;
    const Word *word = line->words.first;
    do {
        if (word == name || word - line->words.first == TITLE_WORDS_MOST ||
            (word->form == FORM_LOWER && word->gap >= GAP_SPACE) ||
            (word->cues & (AWARD | CUE(STEPS) | CUE(TAKE))))
            return false;
        word++;
    } while (word->gap < GAP_COMMA && word->marked == word[-1].marked);
    return word->gap > GAP_COMMA || word[-1].marked;
}

/* What an entry says of its own provider is seldom an offer of another. */
Stance entry_temper(const NameContext *at, Stance stance) {
    const OutlineLine *line = at->line;
    if (stance.kind != STANCE_OFFERED || at->series.first == line->words.first)
        return stance;
    bool is_detail = opens_with_other_name(line->parent, NULL);
    if (is_detail && stance.heads && !at->name.first->marked &&
        !(words_cues(at->label) & (FAVOUR | CUE(NEED))))
        return (Stance){STANCE_REFERENCE};
    stance.firm &= !is_detail && !opens_with_other_name(line, at->name.first);
    return stance;
}

/* Without cues only the layout speaks: a name that heads an entry, or is set in bold in one, is
 * probably an option. */
Stance entry_stance_by_layout(const NameContext *at) {
    bool is_title = at->name.first == at->line->words.first && at->name.first->marked &&
                    at->series.end[-1].marked;
    bool heads =
        entry_is_headed(at) && (at->line->is_entry || is_title || at->name.end->gap == GAP_COLON);
    if (heads || entry_is_flattened(at) || (at->line->is_entry && at->name.first->marked))
        return (Stance){STANCE_OFFERED, false, heads};
    return (Stance){STANCE_NEUTRAL};
}
