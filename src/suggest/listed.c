#include "suggest/listed.h"

#include "base/fold.h"
#include "base/text.h"
#include "suggest/cues.h"
#include "suggest/lexicon.h"

enum { NAME_WORDS_MAX = 5, NAME_BYTES_MAX = 60, ANSWERS_LEAST = 3 };

/* How often a word was written in each way. */
typedef struct {
    size_t lowercase;
    size_t within_sentence; /* with a capital all the same */
    size_t set_apart;       /* as a name or a label, and not as the start of a sentence */
    size_t before_colon;
} Usage;

struct NameFinder {
    Counter *brands;     /* by folded first word; `text` is what their names all begin with */
    GHashTable *usages;  /* by folded word */
    GHashTable *tracked; /* folded first words */
    Interner *spellings; /* of words as they are written, so that each is folded once */
    GPtrArray *usage_of_spelling;
    Arena *arena;
};

static char *fold_first_word(const char *text) {
    char *folded = fold_text(text);
    folded[strcspn(folded, " ")] = '\0';
    return folded;
}

NameFinder *name_finder_new(TextList tracked) {
    NameFinder *finder = g_new(NameFinder, 1);
    *finder = (NameFinder){counter_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           interner_new(),
                           g_ptr_array_new(),
                           arena_new()};
    FOR_EACH (name, tracked)
        g_hash_table_add(finder->tracked, fold_first_word(*name));
    return finder;
}

void name_finder_free(NameFinder *finder) {
    if (!finder)
        return;
    counter_free(finder->brands);
    g_hash_table_unref(finder->usages);
    g_hash_table_unref(finder->tracked);
    interner_free(finder->spellings);
    g_ptr_array_unref(finder->usage_of_spelling);
    arena_free(finder->arena);
    g_free(finder);
}

typedef struct {
    const char *start;
    const char *end;
    bool has_capital;
    bool has_digit;
} Token;

static bool joins_word(const char *at) {
    return *at && strchr("-.&+", *at) && g_unichar_isalnum(g_utf8_get_char(at + 1));
}

/* `start` is at a letter or a digit. */
static Token read_token(const char *start) {
    Token token = {start, start};
    while (g_ascii_islower(*token.end))
        token.end++;
    for (const char *next = token.end; *token.end && *token.end != ' '; token.end = next) {
        gunichar character = text_next(&next);
        /* Text that lost its line breaks runs sentences together: "gamers.ASUS". */
        bool ends_sentence = character == '.' && g_unichar_isupper(g_utf8_get_char(next));
        if (!g_unichar_isalnum(character) && (!joins_word(token.end) || ends_sentence))
            break;
        token.has_capital |= g_unichar_isupper(character);
        token.has_digit |= g_unichar_isdigit(character);
    }
    return token;
}

static bool starts_token(const char *at) {
    return (unsigned char)*at < 0x80 ? g_ascii_isalnum(*at) : g_unichar_isalnum(text_next(&at));
}

/* The run of capitalised words and model numbers at `first`. `name_end` is set to its end without
 * the model numbers. */
static const char *read_run(Token first, const char **name_end) {
    Token last = first;
    bool numbered = false;
    *name_end = first.end;
    for (int words = 1; *last.end == ' ' && starts_token(last.end + 1); words++) {
        Token next = read_token(last.end + 1);
        if (!next.has_capital && !next.has_digit)
            break;
        numbered |= next.has_digit || words >= NAME_WORDS_MAX;
        *name_end = numbered ? *name_end : next.end;
        last = next;
    }
    return last.end;
}

static bool closes_label(const char *at) {
    at += strspn(at, " ");
    at += g_str_has_prefix(at, "\u00a0") ? 2 : g_str_has_prefix(at, "\u202f") ? 3 : 0;
    return *at == ':' || *at == '(' || g_str_has_prefix(at, "–") || g_str_has_prefix(at, "—") ||
           g_str_has_prefix(at, "- ");
}

/* Cuts `kept` to the whole words that `name` also begins with. */
static void keep_shared_words(char *kept, const char *name) {
    size_t shared = strcspn(kept, " ");
    for (size_t i = 0;; i++) {
        if ((!kept[i] || kept[i] == ' ') && (!name[i] || name[i] == ' '))
            shared = MAX(shared, i);
        if (!kept[i] || g_ascii_tolower(kept[i]) != g_ascii_tolower(name[i]))
            break;
    }
    kept[shared] = '\0';
}

static void add_name(NameFinder *finder, Token first, const char *end,
                     const ObservationEntry *answer) {
    if (end - first.start > NAME_BYTES_MAX || first.end - first.start < 2 ||
        g_ascii_isdigit(*first.start))
        return;
    g_autofree char *name = g_strndup(first.start, (gsize)(end - first.start));
    g_autofree char *key = fold_first_word(name);
    keep_shared_words((char *)counter_add(finder->brands, key, name, 0, answer)->text, name);
}

static Usage *usage_of(NameFinder *finder, Token token) {
    uint32_t number =
        interner_add_bytes(finder->spellings, token.start, (size_t)(token.end - token.start), NULL);
    if (number < finder->usage_of_spelling->len)
        return finder->usage_of_spelling->pdata[number];
    g_autofree char *key = fold_first_word(interner_text(finder->spellings, number));
    Usage *usage = g_hash_table_lookup(finder->usages, key);
    if (!usage) {
        usage = g_new0(Usage, 1);
        g_hash_table_insert(finder->usages, g_steal_pointer(&key), usage);
    }
    g_ptr_array_add(finder->usage_of_spelling, usage);
    return usage;
}

/* Addresses are in lower case anyway, so they do not show that a word is an ordinary one. */
static bool is_in_address(Token token) {
    return memchr(token.start, '.', (size_t)(token.end - token.start)) ||
           (*token.end && strchr("/@_=", *token.end));
}

static bool follows_word(const char *at, const char *text) {
    return at - text > 1 && at[-1] == ' ' &&
           (at[-2] == ',' || g_unichar_islower(g_utf8_get_char(g_utf8_prev_char(at - 1))));
}

static bool goes_on_as_sentence(const char *at) {
    return *at == ' ' && g_unichar_islower(g_utf8_get_char(at + 1));
}

static bool is_before_colon(const char *at) {
    while (g_unichar_isspace(g_utf8_get_char(at)) && *at != '\n')
        at = g_utf8_next_char(at);
    return *at == ':';
}

typedef enum { PLACE_PROSE, PLACE_LEAD, PLACE_BOLD_LEAD, PLACE_HIDDEN } TextPlace;

static void mark_lead(char *places, const char *text, Span span, TextPlace place) {
    const char *at = text + span.start;
    while (at < text + span.end && !g_unichar_isalpha(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    if (at < text + span.end)
        places[at - text] = (char)place;
}

/* A TextPlace for each byte of the visible text. */
static const char *mark_places(const Markdown *markdown, Arena *arena) {
    char *places = arena_alloc(arena, markdown->length + 1);
    FOR_EACH (block, markdown->blocks)
        if (block->kind == MARKDOWN_ITEM || block->kind == MARKDOWN_HEADING ||
            (block->kind == MARKDOWN_CELL && block->row && block->column < 2))
            mark_lead(places, markdown->text, block->span, PLACE_LEAD);
    FOR_EACH (run, markdown->runs)
        if (run->kind == MARKDOWN_STRONG)
            mark_lead(places, markdown->text, run->span, PLACE_BOLD_LEAD);
    FOR_EACH (run, markdown->runs)
        if (run->kind == MARKDOWN_CHIP || run->kind == MARKDOWN_IMAGE)
            memset(places + run->span.start, PLACE_HIDDEN, run->span.end - run->span.start);
    return places;
}

void name_finder_read(NameFinder *finder, const Markdown *markdown,
                      const ObservationEntry *answer) {
    const char *places = mark_places(markdown, finder->arena);
    for (const char *at = markdown->text; *at;) {
        TextPlace place = (TextPlace)places[at - markdown->text];
        if (place == PLACE_HIDDEN || !starts_token(at)) {
            text_next(&at);
            continue;
        }
        Token token = read_token(at);
        Usage *usage = usage_of(finder, token);
        if (!token.has_capital) {
            usage->lowercase += !is_in_address(token);
            at = token.end;
            continue;
        }
        const char *name_end = NULL;
        at = read_run(token, &name_end);
        usage->within_sentence += follows_word(token.start, markdown->text);
        if (place == PLACE_PROSE && !closes_label(at))
            continue;
        usage->set_apart += place == PLACE_BOLD_LEAD || at != token.end || !goes_on_as_sentence(at);
        usage->before_colon += is_before_colon(at);
        add_name(finder, token, name_end, answer);
    }
    arena_reset(finder->arena);
}

/* A label such as "Pricing:" comes back under each entry of a list, and a name heads just one. */
static bool may_owe_capital_to_place(const Counted *brand, const Usage *usage) {
    bool is_everyday =
        !strchr(brand->text, ' ') && lexicon_everyday((Letters){brand->key, strlen(brand->key)});
    return !usage->within_sentence &&
           (!usage->set_apart || is_everyday || usage->before_colon * 2 > (size_t)brand->count * 3);
}

static bool is_ordinary(const NameFinder *finder, const Counted *brand, const Cues *cues) {
    const Usage *usage = g_hash_table_lookup(finder->usages, brand->key);
    return usage->lowercase * 10 >= brand->count || may_owe_capital_to_place(brand, usage) ||
           cues_of_phrase(cues, words_of_text(brand->text, finder->arena)) != 0;
}

CountedList name_finder_finish(NameFinder *finder) {
    const Cues *cues = cues_shared();
    CountedList ranked = counter_rank(finder->brands, finder->arena);
    CountedList kept = {ranked.items};
    FOR_EACH (brand, ranked)
        if ((*brand)->count >= ANSWERS_LEAST &&
            !g_hash_table_contains(finder->tracked, (*brand)->key) &&
            !is_ordinary(finder, *brand, cues))
            kept.items[kept.count++] = *brand;
    return kept;
}
