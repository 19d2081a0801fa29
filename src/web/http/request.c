#include "web/http/request.h"

#include "base/embedded.h"
#include "base/text.h"
#include "web/http/routes.h"

#define NOTICE_COOKIE "notice"
#define WARNING_COOKIE "warning"
#define A_YEAR "31536000"

/* A cookie holds about 4 KB, and escaping can triple a text. */
enum { COOKIE_BYTES_MAX = 1200 };

static const Field *find_field(Fields fields, const char *name) {
    FOR_EACH (field, fields)
        if (text_equal(field->name, name))
            return field;
    return NULL;
}

const Field *visit_field(const Visit *visit, const char *name) {
    return find_field(visit->fields, name);
}

const char *visit_text(const Visit *visit, const char *name) {
    const Field *field = visit_field(visit, name);
    return field && !field->file_name && !text_is_blank(field->value)
               ? g_strstrip(arena_strdup(visit->arena, field->value))
               : NULL;
}

bool visit_number(Visit *visit, const char *name, const char *label, int64_t least, int64_t most,
                  int64_t *number) {
    const char *typed = visit_text(visit, name);
    gint64 value = 0;
    if (!typed)
        return true;
    if (!g_ascii_string_to_signed(typed, 10, least, most, &value, NULL))
        return problems_add(visit->problems, RULE_USAGE, NOWHERE,
                            "%s cannot be %s.\nGive a whole number from %s to %s.", label,
                            QUOTE(typed), NUMBER((size_t)least), NUMBER((size_t)most));
    *number = value;
    return true;
}

int visit_choice(const Visit *visit, const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (text_equal(names[i], visit_text(visit, name)))
            return i;
    return -1;
}

TextList visit_texts(const Visit *visit, const char *name) {
    TextList values = {0};
    FOR_EACH (field, visit->fields)
        if (text_equal(field->name, name) && !field->file_name)
            *LIST_ADD(visit->arena, values) = field->value;
    return values;
}

Basis visit_basis(const Visit *visit) {
    return text_equal(visit_text(visit, "basis"), BASIS_NAMES[BASIS_SUGGESTED]) ? BASIS_SUGGESTED
                                                                                : BASIS_REVIEWED;
}

Catalogue *visit_catalogue(Visit *visit) {
    Catalogue *catalogue = g_datalist_get_data(&visit->desk->kept, "catalogue");
    if (!catalogue) {
        catalogue = catalogue_new(visit->study);
        g_datalist_set_data_full(&visit->desk->kept, "catalogue", catalogue,
                                 (GDestroyNotify)catalogue_free);
    }
    return catalogue_catch_up(catalogue) ? catalogue : NULL;
}

const char *visit_recall(const Visit *visit, const char *name) {
    const Field *cookie =
        find_field(visit->cookies, arena_printf(visit->arena, "geoloop-%s", name));
    const char *value =
        cookie ? arena_take(visit->arena, g_uri_unescape_string(cookie->value, NULL)) : NULL;
    return text_is_blank(value) || !g_utf8_validate(value, -1, NULL) ? NULL : value;
}

void visit_remember(Visit *visit, const char *name, const char *value) {
    g_autofree char *valid = g_utf8_make_valid(value ? value : "", -1);
    if (strlen(valid) > COOKIE_BYTES_MAX)
        g_strlcpy(g_utf8_find_prev_char(valid, valid + COOKIE_BYTES_MAX - strlen("…")), "…",
                  sizeof "…");
    visit_add_header(visit, "Set-Cookie",
                     arena_printf(visit->arena,
                                  "geoloop-%s=%s; Path=/; HttpOnly; SameSite=Strict; Max-Age=%s",
                                  name, visit_escape(visit, valid), value ? A_YEAR : "0"));
}

const char *visit_address(const Visit *visit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_printf(visit->arena, "%s/%s", visit->desk ? visit->desk->base : "", rest);
}

const char *visit_escape(const Visit *visit, const char *text) {
    return arena_take(visit->arena, g_uri_escape_string(text, NULL, FALSE));
}

void visit_add_header(Visit *visit, const char *name, const char *value) {
    *LIST_ADD(visit->arena, visit->headers) = name;
    *LIST_ADD(visit->arena, visit->headers) = value;
}

void visit_send(Visit *visit, unsigned status, const char *type, const char *bytes, size_t length) {
    visit->status = status;
    visit->type = type;
    g_string_append_len(g_string_truncate(visit->body, 0), bytes, (gssize)length);
}

void visit_redirect(Visit *visit, const char *address, const char *notice) {
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < problems_count(visit->problems); i++) {
        const Problem *problem = problems_get(visit->problems, i);
        g_string_append_printf(text, "%s %s ", problem->what, problem->remedy);
    }
    if (notice)
        visit_remember(visit, NOTICE_COOKIE, notice);
    if (text->len)
        visit_remember(visit, WARNING_COOKIE, text->str);
    visit_add_header(visit, "Location", address);
    visit_send(visit, 303, "text/plain", "", 0);
}

json_t *visit_describe_problems(const Problems *problems) {
    json_t *list = json_array();
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        json_array_append_new(
            list,
            json_pack("{s:o, s:o, s:s, s:o, s:o}", "what", template_text(problem->what), "remedy",
                      template_text(problem->remedy), "rule", rule_id(problem->rule), "file",
                      template_text(problem->place.file), "line",
                      problem->place.line ? json_integer((json_int_t)problem->place.line)
                                          : json_null()));
    }
    return list;
}

static unsigned status_of(const Problems *problems) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        Rule rule = problems_get(problems, i)->rule;
        if (rule == RULE_REVIEW_CONFLICT || rule == RULE_SAMPLE_REPEATED ||
            rule == RULE_COLLECTOR_BUSY)
            return 409;
    }
    return problems_worst(problems) == GRAVITY_FAILURE ? 500
           : problems_errors(problems)                 ? 422
                                                       : 200;
}

static json_t *describe_form(const Visit *visit) {
    json_t *form = json_object();
    FOR_EACH (field, visit->fields)
        if (!field->file_name && !json_object_get(form, field->name))
            json_object_set_new(form, field->name, template_text(field->value));
    return form;
}

static json_t *describe_tabs(const Visit *visit) {
    json_t *tabs = json_array();
    for (const Route *const *route = RUN_ROUTES; visit->desk && *route; route++)
        if ((*route)->tab)
            json_array_append_new(tabs,
                                  json_pack("{s:s, s:s, s:b}", "name", (*route)->tab, "address",
                                            visit_address(visit, "%s", (*route)->path), "current",
                                            *route == visit->route));
    return tabs;
}

static bool has_asset(const char *name, const char *ending) {
    g_autofree char *file = g_strdup_printf("web/%s.%s", name, ending);
    return embedded_text(file) != NULL;
}

/* A message is shown once. */
static json_t *take_message(Visit *visit, const char *cookie) {
    const char *message = visit_recall(visit, cookie);
    if (message)
        visit_remember(visit, cookie, NULL);
    return template_text(message);
}

void visit_show(Visit *visit, const char *name, const char *title, json_t *values) {
    g_autoptr(json_t) page = values ? values : json_object();
    bool sample = visit->study && visit->study->panel->sample;
    json_object_update_new(page, json_pack("{s:s, s:b, s:o}", "base",
                                           visit->desk ? visit->desk->base : "", "sample", sample,
                                           "form", describe_form(visit)));
    g_autoptr(GString) content = g_string_new("");
    template_render(name, page, content);
    g_autoptr(json_t) frame = json_pack(
        "{s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:b, s:b, s:b}", "page", name, "title",
        template_text(title), "content", template_text(content->str), "run",
        template_text(visit->desk ? visit->desk->name : NULL), "tabs", describe_tabs(visit),
        "notice", take_message(visit, NOTICE_COOKIE), "problems",
        visit_describe_problems(visit->problems), "troubled", problems_count(visit->problems) > 0,
        "refused", visit->is_post && problems_errors(visit->problems) > 0, "sample", sample,
        "style", has_asset(name, "css"), "script", has_asset(name, "js"));
    json_object_set_new(frame, "warning", take_message(visit, WARNING_COOKIE));
    json_object_set_new(frame, "grave", json_boolean(problems_errors(visit->problems)));
    template_render("layout", frame, g_string_truncate(visit->body, 0));
    visit->status = status_of(visit->problems);
    visit->type = "text/html; charset=utf-8";
}

void visit_show_missing(Visit *visit) {
    visit_show(visit, "missing", "Not found", NULL);
    visit->status = 404;
}

void visit_show_trouble(Visit *visit) {
    json_t *typed = json_array();
    FOR_EACH (field, visit->fields)
        if (visit->is_post && !field->file_name && !text_is_blank(field->value))
            json_array_append_new(typed, json_pack("{s:o, s:o}", "name", template_text(field->name),
                                                   "value", template_text(field->value)));
    visit_show(visit, "trouble", "Something is wrong", json_pack("{s:o}", "typed", typed));
}
