#include "base/language_guess.h"

#ifdef GEOLOOP_HAS_CLD2

#include <algorithm>
#include <cstdio> /* CLD2's header needs it first. */
#include <cstring>
#include <mutex>

#include <cld2/public/compact_lang_det.h>
#include <cld2/public/encodings.h>

namespace {

const char *detect(const char *text, int flags, bool *is_reliable) {
    const CLD2::CLDHints hints = {nullptr, nullptr, CLD2::UNKNOWN_ENCODING, CLD2::UNKNOWN_LANGUAGE};
    CLD2::Language languages[3];
    int percents[3];
    double scores[3];
    int letters = 0;
    int valid = 0;
    CLD2::Language found = CLD2::ExtDetectLanguageSummaryCheckUTF8(
        text, static_cast<int>(std::min<size_t>(strlen(text), 1 << 30)), true, &hints, flags,
        languages, percents, scores, nullptr, &letters, is_reliable, &valid);
    const char *code = CLD2::LanguageCode(found);
    /* CLD2 has two codes that ISO 639 does not, and "xx-…" for a script alone. */
    if (found == CLD2::HEBREW || found == CLD2::JAVANESE)
        return found == CLD2::HEBREW ? "he" : "jv";
    return found == CLD2::UNKNOWN_LANGUAGE || strncmp(code, "xx", 2) == 0 ? nullptr : code;
}

} // namespace

LanguageGuess language_guess(const char *text) {
    /* CLD2 writes a global of its own at every call. */
    static std::mutex mutex;
    const std::lock_guard<std::mutex> lock(mutex);
    bool is_reliable = false;
    const char *code = detect(text, 0, &is_reliable);
    if (code && is_reliable)
        return {code, true};
    return {detect(text, CLD2::kCLDFlagBestEffort, &is_reliable), false};
}

#else

LanguageGuess language_guess(const char * /* text */) {
    return {nullptr, false};
}

#endif
