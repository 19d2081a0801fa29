/* Hand over: the random sample, and the files to take away, which pages/download.c makes. */
#include "web/pages/handover.h"
#include "base/text.h"
#include "web/parts/choice_words.h"
#include "web/parts/previous_cycle.h"
#include "web/parts/sample_card.h"
#include "workflow/report/best_basis.h"
#include "workflow/review/sample.h"
#include "workflow/run/backlog.h"

static json_t *describe_bases(const WebRequest *request) {
    Basis best = best_basis(request->open_run);
    const bool offered[] = {[BASIS_REVIEWED] = true,
                            [BASIS_SUGGESTED] = best == BASIS_SUGGESTED,
                            [BASIS_AUDITED] = best == BASIS_AUDITED,
                            [BASIS_CORRECTED] = best == BASIS_AUDITED};
    int named = request_choice(request, "basis", BASIS_NAMES);
    Basis chosen = named >= 0 && offered[named] ? (Basis)named : best;
    json_t *bases = json_array();
    for (Basis basis = 0; BASIS_NAMES[basis]; basis++)
        if (offered[basis])
            json_array_append_new(bases,
                                  json_pack("{s:s, s:s, s:b}", "name", BASIS_NAMES[basis], "words",
                                            basis_title(basis), "chosen", basis == chosen));
    return bases;
}

static json_t *describe_languages(const WebRequest *request) {
    const char *code = request_text(request, "lang");
    code = code ? code : request_recall(request, HANDOVER_LANGUAGE_COOKIE);
    Language chosen = code ? language_named(code) : language_in_use();
    json_t *languages = json_array();
    for (Language language = LANGUAGE_ENGLISH; LANGUAGE_NAMES[language]; language++)
        json_array_append_new(languages,
                              json_pack("{s:s, s:s, s:b}", "code", LANGUAGE_NAMES[language], "name",
                                        language_title(language), "chosen", language == chosen));
    return languages;
}

/* The cookie has the digest, a space and the run's address. */
static const char *last_digest(const WebRequest *request) {
    const char *kept = request_recall(request, HANDOVER_DIGEST_COOKIE);
    const char *space = kept ? strchr(kept, ' ') : NULL;
    return space && text_equal(space + 1, request->handle->base)
               ? arena_strndup(request->arena, kept, (size_t)(space - kept))
               : NULL;
}

void handover_show(WebRequest *request) {
    PreviousCycle previous = previous_cycle_of(request);
    const Backlog *backlog = backlog_of(request->open_run);
    bool has_records = backlog->answered || backlog->uncaptured;
    request_show(
        request, "handover", TR("Hand over"),
        json_pack("{s:b, s:o, s:o, s:o, s:b, s:b, s:b, s:o}", "hasRecords", has_records,
                  "sampleCard", backlog->answered ? sample_card_describe(request) : json_null(),
                  "bases", describe_bases(request), "languages", describe_languages(request),
                  "hasPrevious", previous.exists, "mayPair", previous.has_parent_panel,
                  "bundleIsPartial", backlog->pending && !sample_is_reviewed(request->open_run),
                  "digest", template_text(last_digest(request))));
}

const Route ROUTE_HANDOVER = {"handover", TR_LATER("Hand over"), .role = ROLE_VIEWER,
                              .get = handover_show, .post = sample_card_post};
