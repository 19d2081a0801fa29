#include "suggest/amounts.h"

#include "base/text.h"
#include "suggest/gist_words.h"

#include <math.h>

static double digits_value(const Word *word) {
    double value = 0;
    for (uint32_t i = 0; i < word->length; i++)
        value = value * 10 + (word->folded[i] - '0');
    return value;
}

/* The one character between these digits and the digits before them, or 0. */
static gunichar separator_before(const Word *word, const Word *end, const char *text) {
    if (word >= end || word->form != FORM_NUMBER)
        return 0;
    const char *at = text + word[-1].end;
    gunichar character = text_next(&at);
    return at == text + word->start ? character : 0;
}

static bool groups_thousands(const Word *word, const Word *end, const char *text) {
    gunichar separator = separator_before(word, end, text);
    bool is_indian = separator == ',' && word->length == 2 &&
                     separator_before(word + 1, end, text) == ',' && word[1].length == 3;
    return is_indian || (separator && word->length == 3 && word[-1].length <= 3 &&
                         (separator == ',' || separator == '.' || separator == '\'' ||
                          separator == U'’' || g_unichar_isspace(separator)));
}

static const Word *read_digits(const Word *word, const Word *end, const char *text, double *value) {
    *value = digits_value(word++);
    for (; *value > 0 && groups_thousands(word, end, text); word++)
        *value = *value * pow(10, word->length) + digits_value(word);
    gunichar separator = separator_before(word, end, text);
    if (separator != '.' && separator != ',')
        return word;
    *value += digits_value(word) / pow(10, word->length);
    return word + 1;
}

/* A sign between two numbers belongs to the one that it touches. */
static bool opens_next_amount(const Word *word, const Word *end) {
    return word + 1 < end && word[1].form == FORM_NUMBER && word[1].start == word->end &&
           word->start > word[-1].end;
}

static void read_endings(Amount *amount, const Word *end) {
    const Senses *senses = senses_at(amount->end, end);
    if (senses->values[SENSE_TIMES] && amount->end->gap <= GAP_SPACE) {
        amount->value *= senses->values[SENSE_TIMES];
        senses = senses_at(++amount->end, end);
    }
    int32_t currency = senses->values[SENSE_CURRENCY];
    int32_t unit = currency ? currency : senses->values[SENSE_PERCENT];
    if (!unit || amount->end->gap > GAP_SPACE || opens_next_amount(amount->end, end))
        return;
    *amount = (Amount){amount->value, unit, currency != 0, amount->end + senses->words};
}

Amount amount_at(const Word *word, Words words, const char *text) {
    const Senses *senses = senses_at(word, words.end);
    int32_t currency = senses->values[SENSE_CURRENCY];
    Amount amount = {senses->values[SENSE_NUMBER], currency, currency != 0, word + 1};
    const Word *digits = currency ? word + senses->words : word;
    /* "USD $9" names its currency twice. */
    if (currency && digits < words.end && digits->form == FORM_SIGN)
        digits++;
    if (digits < words.end && digits->form == FORM_NUMBER)
        amount.end = read_digits(digits, words.end, text, &amount.value);
    else if (!senses->values[SENSE_NUMBER])
        return (Amount){0};
    read_endings(&amount, words.end);
    return amount;
}

enum { BEFORE_SUM_MAX = 6, AFTER_SUM_MAX = 6 };

static bool opens_clause(const Word *word, const char *text) {
    return word->gap >= GAP_COMMA && (!word->start || text[word->start - 1] != '/');
}

Words words_around_sums(Words words, const char *text) {
    Words sums = {0};
    FOR_WORDS (word, words) {
        Amount amount = amount_at(word, words, text);
        if (amount.is_money)
            sums = (Words){sums.first ? sums.first : word, word + (amount.end - word)};
    }
    if (!sums.first)
        return words;
    Words around = sums;
    /* In "Pro (about $9)" and "Pro: from $9", the name stands before the break. */
    while (around.first > words.first && sums.first - around.first < BEFORE_SUM_MAX &&
           (!opens_clause(around.first, text) ||
            (sums.first - around.first <= 2 && around.first->gap != GAP_COMMA)))
        around.first--;
    while (around.end < words.end && around.end - sums.end < AFTER_SUM_MAX &&
           !opens_clause(around.end, text))
        around.end++;
    return around;
}
