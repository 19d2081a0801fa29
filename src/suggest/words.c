#include "suggest/words.h"

#include "base/bare_address.h"
#include "base/fold.h"
#include "base/text.h"

typedef enum {
    CLASS_LOWER,
    CLASS_UPPER,
    CLASS_DIGIT,
    CLASS_LETTER,
    CLASS_ALONE,
    CLASS_SIGN,
    CLASS_GAP
} Class;

typedef struct {
    const char *text;
    Word *next;
    char *folded; /* where the next folded byte goes */
    Gap gap;      /* the widest since the last word */
    bool spaced;  /* there has been a space since then */
    bool stopped; /* and a full stop */
    bool open;    /* the last word may still grow */
    Class last;   /* the class of its last character */
} WordSplitter;

/* The wide scripts, Thai and its neighbours put no space between words. */
static bool is_unspaced(gunichar character) {
    return g_unichar_iswide(character) ||
           g_unichar_break_type(character) == G_UNICODE_BREAK_COMPLEX_CONTEXT;
}

static Class class_of(gunichar character) {
    if (character < 0x80) {
        char byte = (char)character;
        return g_ascii_islower(byte)   ? CLASS_LOWER
               : g_ascii_isupper(byte) ? CLASS_UPPER
               : g_ascii_isdigit(byte) ? CLASS_DIGIT
               : byte == '&' || byte == '+' || byte == '#' || byte == '$' || byte == '%'
                   ? CLASS_SIGN
                   : CLASS_GAP;
    }
    switch (g_unichar_type(character)) {
    case G_UNICODE_LOWERCASE_LETTER:
        return CLASS_LOWER;
    case G_UNICODE_UPPERCASE_LETTER:
    case G_UNICODE_TITLECASE_LETTER:
        return CLASS_UPPER;
    case G_UNICODE_MODIFIER_LETTER:
        return is_unspaced(character) ? CLASS_ALONE : CLASS_GAP;
    case G_UNICODE_OTHER_LETTER:
    case G_UNICODE_SPACING_MARK:
    case G_UNICODE_NON_SPACING_MARK:
        return is_unspaced(character) ? CLASS_ALONE : CLASS_LETTER;
    case G_UNICODE_CURRENCY_SYMBOL:
        return CLASS_SIGN;
    default:
        return character >= U'🥇' && character <= U'🥉' ? CLASS_SIGN : CLASS_GAP;
    }
}

static Gap gap_of(gunichar character) {
    switch (character) {
    case '\n':
        return GAP_LINE;
    case '!':
    case '?':
    case U'。':
    case U'！':
    case U'？':
    case U'•':
        return GAP_SENTENCE;
    case ';':
    case U'…':
        return GAP_CLAUSE;
    case ':':
    case '|':
    case '=':
    case U'–':
    case U'—':
    case U'→':
    case U'：':
    case U'\u20E3':
        return GAP_COLON;
    case '(':
    case ')':
    case '[':
    case ']':
    case U'（':
    case U'）':
        return GAP_BRACKET;
    case ',':
    case '/':
    case U'，':
    case U'、':
        return GAP_COMMA;
    case '.':
        return GAP_DOT;
    case '-':
    case '\'':
    case '_':
    case '@':
    case U'’':
    case U'ʼ':
    case U'\u2010':
    case U'\u2011':
    case U'·':
        return GAP_JOINER;
    default:
        return GAP_SPACE;
    }
}

static void add_gap(WordSplitter *splitter, gunichar character) {
    Gap gap = gap_of(character);
    if (character == '-' && splitter->spaced)
        gap = GAP_COLON;
    splitter->spaced |= gap == GAP_SPACE;
    splitter->stopped |= gap == GAP_DOT;
    splitter->gap = MAX(splitter->gap, gap);
    splitter->open = false;
}

static bool is_abbreviation(const Word *word) {
    return (word->length == 1 && word->form == FORM_LOWER && word->gap == GAP_DOT) ||
           (word->length <= 2 && word->form == FORM_CAPITAL && word->gap != GAP_NONE) ||
           word_is(word, "vs");
}

static Gap gap_before(const WordSplitter *splitter, Class class, size_t at) {
    const Word *last = splitter->next - 1;
    if (splitter->gap == GAP_LINE)
        return GAP_LINE;
    /* Text copied from a page may have lost the breaks between its blocks. */
    if (class == CLASS_UPPER && splitter->text[at - 1] == ')')
        return GAP_SENTENCE;
    if (!splitter->stopped || is_abbreviation(last))
        return splitter->gap;
    if (splitter->spaced)
        return MAX(splitter->gap, class == CLASS_LOWER ? GAP_CLAUSE : GAP_SENTENCE);
    return class == CLASS_UPPER ? GAP_SENTENCE : splitter->gap;
}

static bool continues(const WordSplitter *splitter, Class class) {
    Class last = splitter->last;
    return splitter->open && class < CLASS_ALONE && last < CLASS_ALONE &&
           (class == CLASS_DIGIT) == (last == CLASS_DIGIT) &&
           (class == CLASS_LETTER) == (last == CLASS_LETTER) &&
           !(class == CLASS_UPPER && last == CLASS_LOWER);
}

static void open_word(WordSplitter *splitter, Class class, size_t at) {
    static const WordForm FORMS[] = {FORM_LOWER,    FORM_CAPITAL,  FORM_NUMBER,
                                     FORM_CASELESS, FORM_CASELESS, FORM_SIGN};
    Gap gap = gap_before(splitter, class, at);
    if (class >= CLASS_LETTER || splitter->last >= CLASS_LETTER)
        gap = MAX(gap, GAP_JOINER);
    *splitter->next++ =
        (Word){splitter->folded, .start = (uint32_t)at, .gap = gap, .form = FORMS[class]};
    splitter->gap = GAP_NONE;
    splitter->spaced = splitter->stopped = false;
    splitter->open = true;
}

static void add_to_word(WordSplitter *splitter, Class class, Span bytes, size_t folded_length) {
    if (!continues(splitter, class))
        open_word(splitter, class, bytes.start);
    else if (class == CLASS_UPPER)
        splitter->next[-1].form = FORM_UPPER;
    splitter->last = class;
    splitter->folded += folded_length;
    splitter->next[-1].length += (uint32_t)folded_length;
    splitter->next[-1].end = (uint32_t)bytes.end;
}

/* The length of the path, where `at` is the slash after a host name. */
static size_t path_length(const WordSplitter *splitter, size_t at) {
    const Word *last = splitter->next - 1;
    if (!splitter->open || last->gap != GAP_DOT || last->form != FORM_LOWER)
        return 0;
    while (last->gap <= GAP_DOT)
        last--;
    bool has_scheme = last->start >= 3 && strncmp(splitter->text + last->start - 3, "://", 3) == 0;
    /* "acme.example/Rival" may be two names. */
    return has_scheme || !g_ascii_isupper(splitter->text[at + 1])
               ? bare_address_path_length(splitter->text + at, SIZE_MAX)
               : 0;
}

/* Takes one character, and gives the place of the next. */
static size_t take(WordSplitter *splitter, size_t at) {
    const char *cursor = splitter->text + at;
    gunichar character = (unsigned char)*cursor < 0x80 ? (gunichar)*cursor++ : text_next(&cursor);
    size_t end = (size_t)(cursor - splitter->text);
    size_t length =
        character == '&'   ? (size_t)(g_stpcpy(splitter->folded, "and") - splitter->folded)
        : character == '+' ? (size_t)(g_stpcpy(splitter->folded, "plus") - splitter->folded)
                           : fold_character(character, splitter->folded);
    Class class = class_of(character);
    if (!length) {
        if (splitter->open)
            splitter->next[-1].end = (uint32_t)end;
    } else if (class != CLASS_GAP) {
        add_to_word(splitter, class, (Span){at, end}, length);
    } else {
        end = MAX(end, character == '/' ? at + path_length(splitter, at) : 0);
        add_gap(splitter, character);
    }
    return end;
}

/* Most of any text is the rest of a lower-case word. */
static size_t take_lower_case(WordSplitter *splitter, size_t at, size_t end) {
    if (!splitter->open || splitter->last > CLASS_UPPER)
        return at;
    const char *text = splitter->text;
    char *folded = splitter->folded;
    size_t start = at;
    while (at < end && text[at] >= 'a' && text[at] <= 'z')
        *folded++ = text[at++];
    if (at > start)
        add_to_word(splitter, CLASS_LOWER, (Span){start, at}, at - start);
    return at;
}

static size_t take_until(WordSplitter *splitter, size_t at, size_t end) {
    while (at < end)
        at = take_lower_case(splitter, take(splitter, at), end);
    return at;
}

static void mark(Words words, const Markdown *markdown) {
    Word *word = words.first;
    FOR_EACH (run, markdown->runs) {
        if (run->kind != MARKDOWN_STRONG && run->kind != MARKDOWN_LINK)
            continue;
        for (; word < words.end && word->start < run->span.end; word++)
            word->marked = word->start >= run->span.start;
    }
}

/* A word cannot begin at a lower-case letter that follows a letter. */
static size_t most_words(const char *text, size_t length) {
    size_t count = 1;
    for (size_t i = 1; i < length; i++)
        count += (text[i] != ' ') &
                 (((unsigned)(text[i] - 'a') > 25) | ((unsigned)((text[i - 1] | 0x20) - 'a') > 25));
    return count;
}

Words words_of_markdown(const Markdown *markdown, Arena *arena) {
    const Word blank = {"", .gap = GAP_LINE, .form = FORM_SIGN};
    /* Each skipped Markdown run can split a word in two, and no byte folds to more than four. */
    size_t most = most_words(markdown->text, markdown->length) + markdown->runs.count;
    Word *first = ARENA_NEW(arena, Word, most + 2) + 1;
    first[-1] = blank;
    WordSplitter splitter = {markdown->text, first,
                             arena_alloc(arena, markdown->length * 4 + FOLD_BYTES_MAX), GAP_LINE};
    size_t at = 0;
    FOR_EACH (run, markdown->runs) {
        if (run->kind != MARKDOWN_CHIP && run->kind != MARKDOWN_IMAGE &&
            run->kind != MARKDOWN_STRUCK)
            continue;
        at = take_until(&splitter, at, run->span.start);
        at = MAX(at, run->span.end);
        add_gap(&splitter, ' ');
    }
    take_until(&splitter, at, markdown->length);
    *splitter.next = blank;
    Words words = {first, splitter.next};
    mark(words, markdown);
    return words;
}

Words words_of_text(const char *text, Arena *arena) {
    return words_of_markdown(&(Markdown){text, strlen(text)}, arena);
}

Letters words_letters(Words words) {
    if (words.first == words.end)
        return LETTERS("");
    const Word *last = words.end - 1;
    return (Letters){words.first->folded,
                     (size_t)(last->folded - words.first->folded) + last->length};
}

size_t letters_count(Letters letters) {
    size_t count = 0;
    for (size_t i = 0; i < letters.length; i++)
        count += (letters.bytes[i] & 0xC0) != 0x80;
    return count;
}

unsigned word_number(const Word *word) {
    if (word->form != FORM_NUMBER || word->length > 2)
        return 0;
    unsigned first = (unsigned)(word->folded[0] - '0');
    return word->length == 1 ? first : first * 10 + (unsigned)(word->folded[1] - '0');
}

CueSet words_cues(Words words) {
    CueSet cues = 0;
    FOR_WORDS (word, words)
        cues |= word->cues;
    return cues;
}
