#include "sources/serp/vendor.h"

#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/same_question.h"
#include "sources/common/service.h"

void vendor_check_settings(const Engine *engine, const Panel *panel, const OwnedMember *owned,
                           Check *check) {
    g_autoptr(json_t) extra = service_extra(engine);
    for (; owned->member; owned++)
        if (json_object_get(extra, owned->member))
            check_report(check, RULE_ENGINE_SETTINGS, NULL,
                         NAME_FIELD("extra") " cannot set %s, which has a setting of its own.\n"
                                             "Take it out, and use " NAME_FIELD("%s") ".",
                         QUOTE(owned->member), owned->field);
    FOR_EACH (prompt, panel->prompts)
        if (strstr(prompt->text, TEXT_NUL))
            check_report(check, RULE_ENGINE_SETTINGS, NULL,
                         "The question %s holds U+0000, which no search box takes.\n"
                         "Start a run from a panel without it.",
                         prompt->id);
    if (engine->model)
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "A public page chooses its own model, so %s cannot be asked for.\n"
                     "Leave " NAME_FIELD("model") " out, or take it away with " NAME_FIELD_AS(
                         "model", "default") ".",
                     QUOTE(engine->model));
    if (engine->pages > 1 && !text_equal(engine->surface, SURFACE_OVERVIEWS))
        check_report(check, RULE_ENGINE_SETTINGS, NULL,
                     "%s has no pages of search results.\n"
                     "Use " NAME_FIELD_AS("pages", "1") ", or " NAME_FIELD_AS(
                         "surface", SURFACE_OVERVIEWS) ".",
                     engine->surface);
}

char *vendor_question_key(const char *text) {
    g_autofree char *key = same_question_key(text);
    return g_utf8_casefold(key, -1);
}

bool vendor_same_question(const char *echo, const Prompt *prompt) {
    if (!echo)
        return false;
    g_autofree char *echoed = vendor_question_key(echo);
    g_autofree char *asked = vendor_question_key(prompt->text);
    return text_equal(echoed, asked);
}

bool vendor_admit_form(const Reply *reply, bool recognised, const char *vendor, Check *check) {
    return recognised || reply->http_status ||
           check_report(
               check, RULE_CAPTURE_UNREADABLE, NULL,
               "This is not a whole reply from %s.\nSave its JSON again, or check " NAME_FIELD(
                   "from") ". "
                           "If the request failed, give its status with " NAME_FIELD(
                               "httpStatus") ".",
               vendor);
}

bool vendor_admit_question(const Reply *reply, const char *asked, Check *check) {
    return !asked || vendor_same_question(asked, reply->prompt) ||
           check_report(
               check, RULE_PANEL_MISMATCH, NULL,
               "This reply answers %s, and the question %s is %s.\n"
               "Name its own question with " NAME_FIELD("prompt") ", or ask again word for word.",
               QUOTE(asked), reply->prompt->id, QUOTE(reply->prompt->text));
}

bool vendor_admit_surface(const Reply *reply, const char *surface, const Adapter *adapter,
                          Check *check) {
    if (!reply->surface || text_equal(surface, reply->surface))
        return true;
    if (surface)
        return check_report(
            check, RULE_CAPTURE_UNREADABLE, NULL,
            "This reply is from %s, and not from %s.\nLeave " NAME_FIELD("surface") " out.",
            surface, QUOTE(reply->surface));
    g_autofree char *known = text_list_join(text_list_from(adapter->surfaces), " or ");
    return g_strv_contains(adapter->surfaces, reply->surface) ||
           check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                        "A %s reply cannot be from %s.\nUse " NAME_FIELD_AS("surface", "%s") ".",
                        adapter->name, QUOTE(reply->surface), known);
}

static Moment read_time(const char *time, Arena *arena) {
    g_auto(GStrv) parts = g_strsplit(time ? time : "", " ", 3);
    if (g_strv_length(parts) != 3)
        return (Moment){0};
    g_autofree char *standard =
        g_strconcat(parts[0], "T", parts[1], text_equal(parts[2], "UTC") ? "Z" : parts[2], NULL);
    Micros at;
    return time_parse(standard, &at) ? moment_from(at, arena) : (Moment){0};
}

void vendor_describe(Builder *builder, const char *surface, const char *request_id,
                     const char *time) {
    Capture *capture = builder->capture;
    capture->conditions.surface = surface;
    capture->conditions.method = METHOD_PUBLIC_INTERFACE;
    capture->source.request_id = arena_strdup(builder->arena, request_id);
    capture->observed_at = read_time(time, builder->arena);
}

void vendor_note_request(Builder *builder, Locale asked) {
    Arena *arena = builder->arena;
    const char *country = country_code(asked.country ? asked.country : "", arena);
    builder->capture->context.requested =
        (Locale){COUNTRY_SHAPE.form->accepts(country) ? country : NULL,
                 arena_strdup(arena, asked.language), arena_strdup(arena, asked.device)};
    builder_add_limitation(builder, "The vendor does not confirm the place, language or device.");
}

void vendor_note_respelling(Builder *builder, const char *searched) {
    builder_add_limitation(
        builder, arena_printf(builder->arena, "The question was respelt, and the page is for %s.",
                              searched ? QUOTE(searched) : "other words"));
}

Advice vendor_fail(Builder *builder, Outcome outcome, const char *reason, Advice advice) {
    builder->capture->outcome = outcome;
    builder->capture->reason =
        text_is_blank(reason) ? "No reason was given" : arena_strdup(builder->arena, reason);
    return advice;
}

Advice vendor_miss_overview(Builder *builder, const char *why, Advice advice) {
    return vendor_fail(builder, OUTCOME_UNAVAILABLE,
                       arena_printf(builder->arena, "The Overview was not obtained: %s", why),
                       advice);
}

const char *vendor_shown_host(const char *shown) {
    if (!shown || strstr(shown, "://"))
        return shown;
    size_t length = strcspn(shown, " /");
    const char *dot = memrchr(shown, '.', length);
    return dot && g_ascii_islower(dot[1]) && strcspn(shown, G_CSET_A_2_Z) >= length ? shown : NULL;
}

void vendor_add_result(Builder *builder, int64_t position, FoundSource found) {
    Capture *capture = builder->capture;
    size_t count = capture->organic.count;
    int64_t next = count ? capture->organic.items[count - 1].position + 1 : 1;
    Destination to = link_resolve(found.link, found.shown, builder->arena);
    *LIST_ADD(builder->arena, capture->organic) = (OrganicResult){
        MAX(position, next), arena_strdup(builder->arena, found.title), to.url, to.host};
    if (!to.host)
        builder_add_limitation(builder, "Some search results have an unknown destination.");
}

void vendor_set_coverage(Builder *builder, int64_t pages, bool partial) {
    Capture *capture = builder->capture;
    if (!capture->organic.items)
        LIST_SET_EMPTY(builder->arena, capture->organic);
    capture->coverage = ARENA_NEW(builder->arena, SearchDepth, 1);
    *capture->coverage = (SearchDepth){(int64_t)capture->organic.count, pages, partial};
    if (partial)
        builder_add_limitation(builder, "Some pages of search results did not come.");
}

int64_t vendor_count_at(const json_t *value, const char *path) {
    const json_t *member = json_at(value, path);
    double number = json_is_number(member) ? json_number_value(member) : -1;
    return number >= 0 && number <= INT32_MAX ? (int64_t)number : -1;
}

void vendor_keep(json_t *provider, const char *name, const json_t *value, const char *path) {
    json_t *member = json_at(value, path);
    if (member && !json_is_null(member))
        json_object_set(provider, name, member);
}

void vendor_set_provider(Builder *builder, const json_t *provider) {
    if (json_object_size(provider))
        builder->capture->provider = arena_take(
            builder->arena, json_dumps(provider, JSON_COMPACT | JSON_REAL_PRECISION(15)));
}
