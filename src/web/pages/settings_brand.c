/* One brand's form. Its preview is a GET of the same page, and only what was previewed is saved. */
#include "base/os/digest.h"
#include "base/text.h"
#include "ops/input.h"
#include "ops/subject/save.h"
#include "web/pages/settings.h"
#include "workflow/client/history.h"

static const char *const LISTS[] = {"aliases", "otherDomains", "notPhrases"};

static bool removes(const WebRequest *request) {
    return text_equal(request_text(request, "show"), "remove") || request_text(request, "remove");
}

/* Commas part names, as they do on Start. A phrase may hold one, and so may a name already saved.
 */
static const char *separators_in(const WebRequest *request, const char *list, const char *line) {
    if (text_equal(list, "otherDomains"))
        return ",; ";
    const char *id = request_text(request, "id");
    const Tracked *saved = id ? roster_find(request->open_run->roster, id) : NULL;
    return text_equal(list, "aliases") && !(saved && text_list_has(saved->aliases, line)) ? ",;"
                                                                                          : "";
}

static OpCall *prepare(WebRequest *request, const Operation *operation) {
    OpCall *call = request_prepare(
        request, operation,
        FORM_NAMES("aliases", NULL, "otherDomains", NULL, "notPhrases", NULL, "remove", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        const char *typed = request_text(request, LISTS[i]);
        g_auto(GStrv) lines = g_strsplit_set(typed ? typed : "", "\r\n", -1);
        for (char **line = lines; *line; line++) {
            g_auto(GStrv) items =
                g_strsplit_set(*line, separators_in(request, LISTS[i], *line), -1);
            for (char **item = items; *item; item++)
                if (!text_is_blank(*item))
                    op_set_text(call, LISTS[i], g_strstrip(*item));
        }
    }
    OP_SET(call, "remove", bool) = removes(request);
    return call;
}

/* Of all that a preview depends on. */
static const char *digest_form(const WebRequest *request) {
    static const char *const NAMES[] = {"name",    "domain",       "kind",
                                        "aliases", "otherDomains", "notPhrases"};
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const char *typed = request_text(request, NAMES[i]);
        for (const char *at = typed; at && *at; at++)
            if (*at != '\r')
                g_string_append_c(text, *at);
        g_string_append_c(text, '\x1f');
    }
    return arena_strdup(request->arena, digest_of_text(text->str).hex);
}

static json_t *describe_matches(const WebRequest *request, MatchGroup matches, const char *heading,
                                bool gains) {
    json_t *extracts = json_array();
    FOR_EACH (extract, matches.extracts)
        json_array_append_new(
            extracts,
            json_pack(
                "{s:s, s:o, s:o, s:o, s:o}", "address",
                request_address(request, "answer/%s", request_escape(request, extract->capture_id)),
                "question", template_text(extract->question), "before",
                template_text(extract->before), "match", template_text(extract->match), "after",
                template_text(extract->after)));
    return json_pack("{s:s, s:b, s:o}", "heading", heading, "gains", gains, "extracts", extracts);
}

static json_t *describe_groups(const WebRequest *request, const SubjectMatches *found) {
    json_t *groups = json_array();
    size_t count = (size_t)found->gained_names.answers;
    if (count)
        json_array_append_new(groups, describe_matches(request, found->gained_names,
                                                       TR_COUNT(count, "Named in %s more answer",
                                                                "Named in %s more answers"),
                                                       true));
    count = (size_t)found->lost_names.answers;
    if (count)
        json_array_append_new(groups,
                              describe_matches(request, found->lost_names,
                                               TR_COUNT(count, "No longer named in %s answer",
                                                        "No longer named in %s answers"),
                                               false));
    count = (size_t)found->gained_links.answers;
    if (count)
        json_array_append_new(groups, describe_matches(request, found->gained_links,
                                                       TR_COUNT(count, "Linked in %s more answer",
                                                                "Linked in %s more answers"),
                                                       true));
    count = (size_t)found->lost_links.answers;
    if (count)
        json_array_append_new(groups,
                              describe_matches(request, found->lost_links,
                                               TR_COUNT(count, "No longer linked in %s answer",
                                                        "No longer linked in %s answers"),
                                               false));
    return groups;
}

static size_t count_other_cycles(const WebRequest *request) {
    g_autoptr(History) history = history_of_run(request->open_run->run, request->job);
    size_t count = 0;
    FOR_EACH (cycle, history->cycles)
        count += !cycle->missing;
    return count - 1;
}

static bool moves_site(const WebRequest *request, const Tracked *tracked) {
    const char *typed = request_text(request, "domain");
    return typed && !text_equal(tracked->domain, subject_check_typed_domain(
                                                     typed, &(Check){.arena = request->arena}));
}

/* The answers whose label the change contradicts, and does not itself alter. */
static json_t *describe_kept_labels(const WebRequest *request, const SubjectMatches *found) {
    size_t reviewed = found->contradicted.count, frozen = (size_t)found->frozen;
    return json_pack(
        "{s:s?, s:b, s:s?}", "reviewed",
        reviewed ? TR_COUNT(reviewed, "Review again the %s answer whose review says otherwise",
                            "Review again the %s answers whose reviews say otherwise")
                 : NULL,
        "reviewsAgain", !request->is_post || request_text(request, "reviewAgain"), "frozen",
        frozen ? TR_COUNT(frozen,
                          "%s unreviewed answer keeps the label that it had when the sample was "
                          "drawn, until you review it.",
                          "%s unreviewed answers keep the labels that they had when the sample was "
                          "drawn, until you review them.")
               : NULL);
}

/* Null after a problem. */
static json_t *describe_preview(WebRequest *request, const Tracked *tracked) {
    OpCall *call = prepare(request, &OPERATION_SUBJECT_PREVIEW);
    /* A form that was refused, say for its signature, keeps its preview. */
    g_autoptr(Problems) repeated = problems_new();
    if (problems_errors(request->problems))
        call->problems = repeated;
    if (!op_run(call))
        return json_null();
    const SubjectMatches *found = call->result;
    size_t others = count_other_cycles(request);
    bool corrects = tracked && (removes(request) || moves_site(request, tracked)) &&
                    (found->observations || others);
    const char *reviewer = request_text(request, "reviewer");
    return json_pack(
        "{s:o, s:s?, s:s, s:o, s:s?, s:b, s:b, s:b, s:o, s:s}", "groups",
        describe_groups(request, found), "answers",
        found->answers ? TR_COUNT((size_t)found->answers, "%s answer", "%s answers") : NULL,
        "named", NUMBER((size_t)found->named), "kept",
        removes(request) ? json_null() : describe_kept_labels(request, found), "others",
        others ? TR_COUNT(others, "Do the same in the client's %s other cycle",
                          "Do the same in the client's %s other cycles")
               : NULL,
        "removes", removes(request), "corrects", corrects, "signs",
        (corrects || found->contradicted.count) && !request->person, "reviewer",
        template_text(reviewer ? reviewer : request_recall(request, "reviewer")), "digest",
        digest_form(request));
}

static json_t *lines_of(TextList list, Arena *arena) {
    return template_text(arena_take(arena, text_list_join(list, "\n")));
}

/* What was typed, and else what is saved. */
static json_t *describe_fields(const WebRequest *request, const Tracked *tracked) {
    Arena *arena = request->arena;
    Tracked saved = tracked ? *tracked : (Tracked){0};
    json_t *fields = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o}", "name", template_text(saved.subject.name), "domain",
        template_text(saved.subject.domain), "kind", template_text(saved.subject.kind), "aliases",
        lines_of(saved.aliases, arena), "otherDomains", lines_of(saved.other_domains, arena),
        "notPhrases", lines_of(saved.not_phrases, arena));
    FOR_EACH (sent, request->fields)
        if (json_object_get(fields, sent->name))
            json_object_set_new(fields, sent->name, template_text(sent->value));
    return fields;
}

/* Null when there is only one, and so nothing to choose. */
static json_t *describe_kinds(const WebRequest *request, const char *chosen) {
    TextList kinds = subjects_kinds(request->open_run->panel, request->arena);
    if (kinds.count < 2)
        return json_null();
    json_t *options = json_array();
    FOR_EACH (kind, kinds)
        json_array_append_new(options, json_pack("{s:o, s:b}", "name", template_text(*kind),
                                                 "chosen", text_equal(*kind, chosen)));
    return json_pack("{s:o}", "options", options);
}

void settings_brand_get(WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    const char *id = request_text(request, "id");
    const Tracked *tracked = id ? roster_find(open_run->roster, id) : NULL;
    if (id && !tracked && (!request_field(request, "name") || removes(request))) {
        settings_return(request, TR("That brand is no longer tracked in this cycle."));
        return;
    }
    json_t *fields = describe_fields(request, tracked);
    bool previews = request->is_post || request_text(request, "show");
    const Subject *own = open_run->panel->identity_subject;
    /* Whoever is told of another's change may overrule it by sending the form again. */
    json_t *preview = previews ? describe_preview(request, tracked) : json_null();
    const char *based_on = request_text(request, "basedOn");
    if (tracked && (!based_on || problems_has_rule(request->problems, RULE_REVIEW_CONFLICT)))
        based_on = subject_stamp(tracked, request->arena);
    json_t *brand = tracked ? json_pack("{s:o, s:s, s:o, s:s, s:b}", "id", template_text(id), "key",
                                        request_escape(request, id), "name",
                                        template_text(tracked->subject.name), "basedOn", based_on,
                                        "inPanel", own && text_equal(own->id, id))
                            : json_null();
    request_show(
        request, "settings_brand", tracked ? tracked->subject.name : TR("Add a brand"),
        json_pack("{s:o, s:o, s:o, s:o, s:b}", "brand", brand, "kinds",
                  describe_kinds(request, json_string_value(json_object_get(fields, "kind"))),
                  "fields", fields, "preview", preview, "allCycles",
                  !request->is_post || request_text(request, "allCycles")));
}

void settings_brand_post(WebRequest *request) {
    if (!removes(request) &&
        !text_equal(request_text(request, "previewed"), digest_form(request))) {
        problems_add(request->problems, RULE_LIKELY_SLIP, NOWHERE, "%s\n%s",
                     TR("Nothing is saved yet, as the form has changed since its preview."),
                     TR("Check the matches again, and then save."));
        return;
    }
    OpCall *call = prepare(request, &OPERATION_SUBJECT_SAVE);
    if (!op_run(call))
        return;
    size_t others = (size_t)((const SubjectsResult *)call->result)->other_cycles;
    if (request_text(request, "reviewer"))
        request_remember(request, "reviewer", request_text(request, "reviewer"));
    const char *name = request_text(request, "name");
    const char *done = removes(request)
                           ? arena_printf(request->arena, TR("%s is no longer tracked."), name)
                           : arena_printf(request->arena, TR("%s is saved."), name);
    size_t pending = (size_t)((const SubjectsResult *)call->result)->pending;
    if (pending && request_text(request, "reviewAgain"))
        done =
            arena_printf(request->arena, "%s %s", done,
                         TR_COUNT(pending, "%s answer awaits review.", "%s answers await review."));
    settings_return(request,
                    !others ? done
                            : arena_printf(request->arena, "%s %s", done,
                                           TR_COUNT(others, "The same was done in %s other cycle.",
                                                    "The same was done in %s other cycles.")));
}
