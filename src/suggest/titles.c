#include "suggest/titles.h"

#include "suggest/leaning.h"

enum { ANCESTORS_MAX = 3 };

/* "Integrations", "Where to buy". */
static bool titles_a_detail(Words title) {
    ptrdiff_t length = title.end - title.first;
    return length && length <= TITLE_WORDS_MOST && (title.end[-1].cues & CUE(DETAIL)) &&
           ((title.first->cues & CUE(DETAIL)) || !(words_cues(title) & AWARD));
}

bool titles_mark_detail(const NameContext *at) {
    const OutlineLine *line = at->line;
    Word *colon = at->sentence.first + 1;
    while (colon < at->name.first && colon->gap < GAP_COLON)
        colon++;
    bool has_own_label = at->series.end->gap == GAP_COLON;
    return (colon <= at->name.first && colon->gap == GAP_COLON && !has_own_label &&
            titles_a_detail((Words){at->sentence.first, colon})) ||
           (line->header && titles_a_detail(line->header->words)) ||
           (line->parent && line->block->depth &&
            (titles_a_detail(line->parent->words) ||
             (line->parent->words.end[-1].cues & CUE(PLATFORM))));
}

/* "Tools to avoid", but not "To avoid fees, try these". */
bool titles_warn(const NameContext *at) {
    const OutlineLine *above = at->line->header ? at->line->header : at->line->parent;
    for (int i = 0; above && i < ANCESTORS_MAX; above = above->parent, i++) {
        const Word *last = above->words.end - 1;
        bool is_title = above->words.end - above->words.first <= TITLE_WORDS_MOST;
        if ((above->last_cues & CUE(REJECT)) || (last->cues & CUE(AVOID)) ||
            (is_title && (above->words.first->cues & CUE(AVOID))))
            return i == 0 || is_title;
        if (above->last_cues & (FAVOUR | CUE(OPTION)))
            return false;
    }
    return false;
}

bool title_introduces_options(const OutlineLine *line) {
    return line && !line->number &&
           (line->last_cues & (CUE(OPTION) | CUE(OFFER) | CUE(RANKED) | CUE(TOP)));
}
