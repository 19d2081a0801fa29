#include "base/embedded.h"

#include <gio/gio.h>

/* Made by cmake/embed.cmake. */
GResource *embedded_get_resource(void);

const char *embedded_text(const char *name) {
    g_autofree char *path = g_strconcat("/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(embedded_get_resource(), path, 0, NULL);
    /* The bytes are static, and GResource closes them with a NUL. */
    return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

char **embedded_names(const char *folder) {
    g_autofree char *path = g_strconcat("/", folder, NULL);
    return g_resource_enumerate_children(embedded_get_resource(), path, 0, NULL);
}

const char *embedded_web_text(const char *name) {
    static const char *const FOLDERS[] = {"web/parts/", "web/pages/", "web/"};
    const char *text = NULL;
    for (size_t i = 0; !text && i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *path = g_strconcat(FOLDERS[i], name, NULL);
        text = embedded_text(path);
    }
    return text;
}
