#include "suggest/legal_form.h"

#include "suggest/lexicon.h"

enum { LEGAL_WORDS_MAX = 12 };

/* A script with no spaces puts none before a legal form either. */
static bool stands_apart(const Word *word) {
    return word->gap >= GAP_SPACE || word->form == FORM_CASELESS || word[-1].form == FORM_CASELESS;
}

static Words without_closing_form(Words name) {
    for (Word *word = name.end - MIN(name.end - name.first - 1, LEGAL_WORDS_MAX); word < name.end;
         word++)
        if (stands_apart(word) && lexicon_is_legal_form((Words){word, name.end}, LEGAL_AFTER))
            return (Words){name.first, word};
    return name;
}

static Words without_opening_form(Words name) {
    for (Word *word = name.first + MIN(name.end - name.first - 1, LEGAL_WORDS_MAX);
         word > name.first; word--)
        if (stands_apart(word) && lexicon_is_legal_form((Words){name.first, word}, LEGAL_BEFORE))
            return (Words){word, name.end};
    return name;
}

Words legal_form_drop(Words name) {
    if (name.first == name.end)
        return name;
    for (const Word *end = NULL; end != name.end;) {
        end = name.end;
        name = without_closing_form(name);
    }
    return without_opening_form(name);
}
