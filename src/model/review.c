#include "model/review.h"

#include "base/link.h"
#include "base/text.h"

const char *review_observation_id(const char *capture_id, const char *subject_id, Arena *arena) {
    size_t length = strlen(capture_id);
    char *id = arena_alloc(arena, length + strlen(subject_id) + 2);
    stpcpy(stpcpy(stpcpy(id, capture_id), "/"), subject_id);
    return id;
}

const char *review_capture_id(const char *observation_id, Arena *arena) {
    return arena_strndup(arena, observation_id, strcspn(observation_id, "/"));
}

Capture *review_capture_of(const Observation *observation, Arena *arena) {
    Capture *capture = ARENA_NEW(arena, Capture, 1);
    *capture = (Capture){.id = observation->id,
                         .context.confirmed.country = observation->conditions.country,
                         .session_id = observation->session_id,
                         .prompt_id = observation->prompt_id,
                         .evidence_refs = observation->evidence_refs,
                         .observed_at = observation->observed_at,
                         .conditions = observation->conditions,
                         .reason = observation->error_reason,
                         .outcome = outcome_of_status(observation->status,
                                                      observation->overview_present == MAYBE_NO),
                         .text = observation->raw_response};
    FOR_EACH (url, observation->source_urls) {
        Destination destination = link_resolve(*url, NULL, arena);
        *LIST_ADD(arena, capture->sources) =
            (CaptureSource){.url = destination.url, .host = destination.host, .cited = true};
    }
    return capture;
}

static const char *describe_failure(const Capture *capture, Arena *arena) {
    if (capture->outcome == OUTCOME_FAILED || capture->outcome == OUTCOME_UNAVAILABLE)
        return capture->reason;
    return arena_printf(arena, "%s: %s", OUTCOME_NAMES[capture->outcome], capture->reason);
}

Observation review_start(const Capture *capture, const Tracked *tracked, const Panel *panel,
                         Arena *arena) {
    const Prompt *prompt = panel_find_prompt(panel, capture->prompt_id);
    const Subject *subject = &tracked->subject;
    Observation observation = {
        .id = review_observation_id(capture->id, subject->id, arena),
        .sample_id = arena_printf(arena, "%s/%s/%s", capture->session_id, prompt->id, subject->id),
        .session_id = capture->session_id,
        .panel_version = panel->version,
        .prompt_id = prompt->id,
        .prompt_text = prompt->text,
        .language = prompt->language,
        .market = prompt->market,
        .observed_at = capture->observed_at,
        .conditions = capture_conditions(capture),
        .subject = {subject->id, subject->name, prompt->subject_kind, tracked->domain},
        .status = outcome_status(capture->outcome),
        .raw_response = capture->text,
        .evidence_refs = capture->evidence_refs,
        .source_urls = capture_cited_urls(capture, arena),
        .prompt = prompt,
        .domain = tracked->domain,
    };
    if (observation.status != STATUS_VALID)
        observation.error_reason = describe_failure(capture, arena);
    else if (text_equal(capture->conditions.surface, SURFACE_OVERVIEWS))
        observation.overview_present = MAYBE_FROM(capture->outcome == OUTCOME_ANSWERED);
    return observation;
}

void review_apply(const Review *review, Observation *observation, Arena *arena) {
    TextList cited = review->cited == MAYBE_NO ? (TextList){0} : observation->source_urls;
    observation->classification = ARENA_NEW(arena, Classification, 1);
    *observation->classification =
        (Classification){review->mentioned, review->recommended,
                         tracked_citations(&(Tracked){.domain = observation->domain}, cited, arena),
                         review->identity_correct};
    observation->fact_checks = review->fact_checks;
    TextList evidence = observation->ranking
                            ? observation->ranking->evidence_refs
                            : text_list_distinct(observation->evidence_refs, arena);
    observation->ranking = NULL;
    if (review->explicitly_ordered == MAYBE_UNKNOWN)
        return;
    observation->ranking = ARENA_NEW(arena, Ranking, 1);
    *observation->ranking = (Ranking){review->explicitly_ordered == MAYBE_YES,
                                      review->subject_position, review->list_length, evidence};
}

Review review_of_observation(const Observation *observation) {
    const Classification *labels = observation->classification;
    Review review = {.subject_id = observation->subject.id,
                     .mentioned = labels->mentioned,
                     .recommended = labels->recommended,
                     .cited = MAYBE_FROM(labels->citation_urls.count > 0),
                     .identity_correct = labels->identity_correct,
                     .fact_checks = observation->fact_checks};
    if (observation->ranking) {
        review.explicitly_ordered = MAYBE_FROM(observation->ranking->explicitly_ordered);
        review.subject_position = observation->ranking->subject_position;
        review.list_length = observation->ranking->list_length;
    }
    return review;
}

Review review_of_suggestion(const Suggestion *suggestion) {
    return (Review){.mentioned = suggestion->mentioned,
                    .recommended = suggestion->recommended,
                    .explicitly_ordered = MAYBE_FROM(suggestion->explicitly_ordered),
                    .subject_position = suggestion->subject_position,
                    .list_length = suggestion->list_length};
}

bool review_same_labels(Review a, Review b) {
    return a.mentioned == b.mentioned && a.recommended == b.recommended && a.cited == b.cited &&
           a.identity_correct == b.identity_correct &&
           a.explicitly_ordered == b.explicitly_ordered &&
           a.subject_position == b.subject_position && a.list_length == b.list_length;
}
