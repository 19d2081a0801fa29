#include "workflow/demo/composer.h"

#include <string.h>

const char *composer_draw(const json_t *texts, GRand *rng) {
    gint32 count = (gint32)json_array_size(texts);
    return json_string_value(count ? json_array_get(texts, (size_t)g_rand_int_range(rng, 0, count))
                                   : texts);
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

void composer_write(Composer *composer, const char *name) {
    const json_t *found = NULL;
    for (int i = 0; !found && i < WORDS_SCOPES; i++)
        found = json_object_get(composer->scopes[i], name);
    if (found)
        write_template(composer, composer_draw(found, composer->rng));
    else
        composer->write_other(name, composer->context);
}
