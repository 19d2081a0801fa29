#include "workflow/demo/composer.h"

#include <string.h>

static const json_t *draw_entry(const json_t *entries, GRand *rng) {
    gint32 count = (gint32)json_array_size(entries);
    return count ? json_array_get(entries, (size_t)g_rand_int_range(rng, 0, count)) : entries;
}

const char *composer_draw(const json_t *texts, GRand *rng) {
    return json_string_value(draw_entry(texts, rng));
}

static void write_template(Composer *composer, const char *template) {
    for (const char *open; (open = strchr(template, '{')); template = strchr(open, '}') + 1) {
        g_string_append_len(composer->text, template, open - template);
        g_autofree char *inside = g_strndup(open + 1, strcspn(open + 1, "}"));
        g_auto(GStrv) choices = g_strsplit(inside, "|", -1);
        gint32 count = (gint32)g_strv_length(choices);
        if (count > 1)
            g_string_append(composer->text, choices[g_rand_int_range(composer->rng, 0, count)]);
        else
            composer_write(composer, inside);
    }
    g_string_append(composer->text, template);
}

static void write_entry(Composer *composer, const json_t *entry) {
    const json_t *noted = json_object_get(entry, "text");
    size_t start = composer->text->len;
    write_template(composer, json_string_value(noted ? noted : entry));
    if (noted)
        composer->take_notes(entry, start, composer->context);
}

void composer_write(Composer *composer, const char *name) {
    const json_t *found = NULL;
    for (int i = 0; !found && i < WORDS_SCOPES; i++)
        found = json_object_get(composer->scopes[i], name);
    if (found)
        write_entry(composer, draw_entry(found, composer->rng));
    else
        composer->write_other(name, composer->context);
}
