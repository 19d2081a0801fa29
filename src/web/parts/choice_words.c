#include "web/parts/choice_words.h"

#include "base/text.h"

const char *basis_title(Basis basis) {
    static const char *const TITLES[] = {
        [BASIS_REVIEWED] = TR_LATER("Reviewed answers only"),
        [BASIS_SUGGESTED] = TR_LATER("Provisional, with suggestions"),
        [BASIS_AUDITED] = TR_LATER("All answers, checked by a sample"),
        [BASIS_CORRECTED] = TR_LATER("With the corrected estimate")};
    return TR(TITLES[basis]);
}

/* A language that is added later is named in English until it has a row here. */
const char *language_title(Language language) {
    static const char *const NAMES[] = {TR_LATER("English"), TR_LATER("French"), TR_LATER("German"),
                                        TR_LATER("Spanish"), NULL};
    const char *title = LANGUAGE_TITLES[language];
    return g_strv_contains(NAMES, title) ? TR(title) : title;
}
