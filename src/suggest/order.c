#include "suggest/order.h"

enum { ANCESTORS_MAX = 2, LABEL_WORDS_MAX = 5, NAME_WORDS_MAX = 10, STATEMENT_WORDS_MAX = 200 };

#define PLACES (CUE(FIRST) | CUE(SECOND) | CUE(THIRD))

typedef LIST_OF(const OutlineLine *) ListItems;

static const OutlineLine *lines_end(const Outline *outline) {
    return outline->lines.items + outline->lines.count;
}

/* The first phrase with one of the cues; empty when there is none. */
static Words phrase_in(Words words, CueSet cues) {
    while (words.first < words.end && !(words.first->cues & cues))
        words.first++;
    Word *end = words.first;
    while (end < words.end && (end->cues & cues))
        end++;
    return (Words){words.first, end};
}

static bool is_label(const OutlineLine *line) {
    if (line->words.end - line->words.first > LABEL_WORDS_MAX)
        return false;
    FOR_WORDS (word, line->words)
        if (!word->cues && word->form != FORM_LOWER)
            return false;
    return line->cues & ~CUE(COMMON);
}

static Words row_of(const OutlineLine *cell, const Outline *outline) {
    const OutlineLine *first = cell;
    while (first > outline->lines.items && first[-1].block >= cell->block - cell->block->column)
        first--;
    return (Words){first->opening, cell->section_end};
}

/* An entry's line, and the next too when the first is only a label such as "Runner-up". */
static Words head_of(const OutlineLine *line, const Outline *outline) {
    if (line->block->kind == MARKDOWN_CELL)
        return row_of(line, outline);
    bool has_name_below = is_label(line) && line + 1 < lines_end(outline) && !line[1].number;
    return (Words){line->opening, has_name_below ? line[1].words.end : line->words.end};
}

static Order order_of(ListItems series, Words cue, const Outline *outline, Arena *arena) {
    Order order = {0};
    FOR_EACH (line, series)
        *LIST_ADD(arena, order.places) = head_of(*line, outline);
    *LIST_ADD(arena, order.cues) = words_span(cue);
    return order;
}

static bool is_bare_number(const OutlineLine *line) {
    const Word *word = line->opening + word_is(line->opening, "#");
    return (word_number(word) || (word->cues & PLACES)) && line->words.end - word <= 2;
}

/* One line for each row, from the column that `header` heads. */
static ListItems column_under(const OutlineLine *header, const Outline *outline, Arena *arena) {
    ListItems series = {0};
    const MarkdownBlock *last = header->block;
    for (const OutlineLine *line = header + 1;
         line < lines_end(outline) && line->block->kind == MARKDOWN_CELL &&
         line->block->row >= last->row;
         line++)
        if (line->header == header && line->block != last) {
            *LIST_ADD(arena, series) = line;
            last = line->block;
        }
    return series;
}

/* The items of the list that `first` opens: its siblings, or the lines that carry on its count. */
static ListItems items_from(const OutlineLine *first, const Outline *outline, Arena *arena) {
    if (first->block->kind == MARKDOWN_CELL)
        return column_under(first, outline, arena);
    ListItems series = {0};
    for (const OutlineLine *line = first; line < lines_end(outline); line++) {
        bool is_peer = line->level == first->level;
        if (is_peer && line->is_entry && line->number == (first->number ? series.count + 1 : 0))
            *LIST_ADD(arena, series) = line;
        else if (is_peer || (line->level < first->level && (!first->number || line->is_entry)))
            break;
    }
    return series;
}

/* Steps and tips are sentences; providers are short names. */
static bool lists_names(ListItems series) {
    size_t names = 0;
    FOR_EACH (line, series) {
        const Word *first = (*line)->words.first;
        const Word *word = first + 1;
        size_t lower = 0;
        for (; word->gap < GAP_COMMA && word - first <= NAME_WORDS_MAX &&
               !(word->cues & (CUE(VERB) | CUE(PROVIDES)));
             word++)
            lower +=
                word->form == FORM_LOWER && word->gap == GAP_SPACE && word->marked == first->marked;
        names += lower <= 1 && word - first <= NAME_WORDS_MAX &&
                 !(first->cues & (CUE(STEPS) | CUE(OFFER))) &&
                 !(first[1].gap == GAP_SPACE && (first[1].cues & CUE(DETERMINER)));
    }
    return names * 2 > series.count;
}

static bool opens_series(const OutlineLine *line, const Outline *outline) {
    bool follows_parent = line > outline->lines.items && line->parent == line - 1;
    if (line->block->kind == MARKDOWN_CELL)
        return !line->block->row && (follows_parent || (line->cues & CUE(RANK_COLUMN)));
    return line->number == 1 ||
           (!line->number && line->block->kind == MARKDOWN_ITEM && follows_parent);
}

/* The line that says how a list is ordered: its introduction, or the heading or prose above that.
 */
static const OutlineLine *statement_above(const OutlineLine *first, const Outline *outline) {
    const CueSet telling = CUE(RANKED) | CUE(TOP) | CUE(UNRANKED);
    const OutlineLine *above = first->parent;
    if (first > outline->lines.items && !first[-1].is_entry && (first[-1].cues & telling))
        return first - 1;
    for (int i = 0; above && i < ANCESTORS_MAX && !above->number; i++) {
        if (above->cues & telling)
            return above;
        if (!first->number || (above->last_cues & CUE(STEPS)))
            break;
        bool follows_prose =
            above > outline->lines.items && !above[-1].is_entry && (above[-1].cues & telling);
        above = follows_prose ? above - 1 : above->parent;
    }
    return NULL;
}

/* In "top 27-inch screens", 27 is not the length of the list. */
static bool counts_something_else(Words cue, size_t count) {
    FOR_WORDS (word, cue)
        if (word_number(word))
            return word_number(word) != count;
    return false;
}

static Order judge_series(const OutlineLine *first, const Outline *outline, Arena *arena) {
    bool is_table = first->block->kind == MARKDOWN_CELL;
    bool is_rank_column =
        is_table && (first->cues & CUE(RANK_COLUMN)) && first->words.end - first->words.first <= 2;
    const OutlineLine *statement = is_rank_column ? first : statement_above(first, outline);
    if (!statement || statement->words.end - statement->words.first > STATEMENT_WORDS_MAX ||
        (statement->cues & CUE(UNRANKED)) || (statement->last_cues & CUE(STEPS)))
        return (Order){0};
    ListItems series = items_from(first, outline, arena);
    if (series.count < 2 || (!is_table && !lists_names(series)))
        return (Order){0};
    bool numbered =
        is_table ? is_bare_number(series.items[0]) || series.items[0]->number : first->number;
    if (!numbered && (is_rank_column || !(statement->cues & CUE(RANKED))))
        return (Order){.doubtful = !is_rank_column};
    CueSet kind = is_rank_column                  ? CUE(RANK_COLUMN)
                  : statement->cues & CUE(RANKED) ? CUE(RANKED)
                                                  : CUE(TOP);
    Words cue = phrase_in(statement->words, kind);
    if (counts_something_else(cue, series.count))
        return (Order){.doubtful = true};
    Order order = order_of(series, cue, outline, arena);
    order.doubtful = !numbered;
    return order;
}

static Order find_ranked_list(const Outline *outline, Arena *arena) {
    bool doubtful = false;
    FOR_EACH (line, outline->lines) {
        Order order = opens_series(line, outline) ? judge_series(line, outline, arena) : (Order){0};
        if (order.places.count)
            return order;
        doubtful |= order.doubtful;
    }
    return (Order){.doubtful = doubtful};
}

/* Words that give a place: a medal, "#2", "winner", "runner-up". */
typedef struct {
    Words words;
    unsigned place;
} Award;

static Award award_at(Word *word, const Outline *outline) {
    const Sentence *sentence = outline_sentence(outline, word);
    if (word == sentence->line->opening && word_is(word, "#") && sentence->line->number)
        return (Award){{word, word + 2}, sentence->line->number};
    CueSet cue = word->cues & PLACES;
    if (!cue || (word->gap <= GAP_SPACE && (word[-1].cues & cue)))
        return (Award){0};
    return (Award){phrase_in((Words){word, sentence->words.end}, cue), cue & CUE(FIRST)    ? 1
                                                                       : cue & CUE(SECOND) ? 2
                                                                                           : 3};
}

typedef LIST_OF(Award) Awards;

/* A first place, and each next place that follows it. A later first place replaces one that has
 * no second yet, unless only the earlier is a medal or a number. */
static Awards find_awards(const Outline *outline, Arena *arena) {
    Awards awards = {0};
    FOR_WORDS (word, outline->words) {
        Award award =
            word->form == FORM_SIGN || (word->cues & PLACES) ? award_at(word, outline) : (Award){0};
        if (award.place == awards.count + 1)
            *LIST_ADD(arena, awards) = award;
        else if (award.place == 1 && awards.count > 1 && word->form == FORM_SIGN)
            break;
        else if (award.place == 1 && awards.count == 1 &&
                 (word->form == FORM_SIGN ||
                  (awards.items[0].words.first->form != FORM_SIGN &&
                   (word_has_capital(word) || !word_has_capital(awards.items[0].words.first)))))
            awards.items[0] = award;
    }
    return awards;
}

/* Where one sentence gives two places, the boundary is the last punctuation between them. */
static Word *boundary_between(const Award *earlier, const Award *later) {
    Word *word = later->words.first;
    while (word > earlier->words.end && word->gap < GAP_COMMA &&
           !(word->cues & (CUE(AND) | CUE(BUT))))
        word--;
    return word > earlier->words.end || word->gap >= GAP_COMMA || word->cues ? word
                                                                             : later->words.first;
}

static Order find_awarded_order(const Outline *outline, Arena *arena) {
    Awards awards = find_awards(outline, arena);
    Order order = {0};
    for (size_t i = 0; awards.count > 1 && i < awards.count; i++) {
        const Award *award = &awards.items[i];
        const Sentence *sentence = outline_sentence(outline, award->words.first);
        bool opens = award->words.first <= sentence->line->words.first;
        Words place = opens ? head_of(sentence->line, outline) : sentence->words;
        if (i && order.places.items[i - 1].end > place.first) {
            bool shared = award->words.first->sentence == award[-1].words.first->sentence;
            order.places.items[i - 1].end = place.first =
                shared ? boundary_between(award - 1, award) : place.first;
        }
        *LIST_ADD(arena, order.places) = place;
        *LIST_ADD(arena, order.cues) = words_span(award->words);
        order.in_prose |= !opens;
    }
    order.doubtful = order.in_prose;
    return order;
}

Order order_find(const Outline *outline, Arena *arena) {
    Order list = find_ranked_list(outline, arena);
    if (list.places.count)
        return list;
    Order awarded_order = find_awarded_order(outline, arena);
    if (awarded_order.places.count && (words_cues(outline->words) & CUE(UNRANKED)))
        return (Order){.doubtful = true};
    return awarded_order.places.count ? awarded_order : list;
}
