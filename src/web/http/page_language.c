#include "web/http/page_language.h"

#include "base/text.h"
#include "base/workbench_language.h"

enum { LANGUAGES_READ = 32 };

/* A tag like "fr-CA;q=0.8" stands for its language. False when the workbench does not speak it. */
static bool find_spoken(const char *tag, Language *language) {
    g_autofree char *code = g_ascii_strdown(tag, (gssize)strcspn(tag, "-_; "));
    *language = language_named(code);
    return text_equal(code, LANGUAGE_NAMES[*language]) && language_has_workbench(*language);
}

static Language preferred_in(const char *accepted) {
    g_auto(GStrv) tags = g_strsplit(accepted, ",", LANGUAGES_READ);
    Language best = LANGUAGE_ENGLISH, language = LANGUAGE_ENGLISH;
    double best_weight = 0;
    for (char **tag = tags; *tag; tag++) {
        const char *stated = strstr(g_strstrip(*tag), "q=");
        double weight = stated ? g_ascii_strtod(stated + strlen("q="), NULL) : 1;
        if (weight > best_weight && find_spoken(*tag, &language)) {
            best = language;
            best_weight = weight;
        }
    }
    return best;
}

Language page_language_of(struct MHD_Connection *connection) {
    const char *chosen =
        MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, "geoloop-" LANGUAGE_COOKIE);
    const char *accepted =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Accept-Language");
    Language language = LANGUAGE_ENGLISH;
    return chosen && find_spoken(chosen, &language) ? language
                                                    : preferred_in(accepted ? accepted : "");
}

static const char *own_name(Language language) {
    Language outer = language_in_use();
    language_use(language);
    /* Translators: give your own language's name for itself. */
    const char *name = TR("English (this language)");
    language_use(outer);
    return language == LANGUAGE_ENGLISH ? LANGUAGE_TITLES[language] : name;
}

json_t *page_language_choices(const WebRequest *request) {
    const char *back =
        !request->route
            ? "/"
            : request_own_address(request, request->is_post ? (Fields){0} : request->fields);
    json_t *choices = json_array();
    for (Language language = 0; LANGUAGE_NAMES[language]; language++)
        if (language_has_workbench(language))
            json_array_append_new(
                choices,
                json_pack("{s:s, s:s, s:b, s:s}", "code", LANGUAGE_NAMES[language], "name",
                          own_name(language), "current", language == language_in_use(), "address",
                          arena_printf(request->arena, "/language/%s?back=%s",
                                       LANGUAGE_NAMES[language], request_escape(request, back))));
    return choices;
}
