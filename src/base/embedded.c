#include "base/embedded.h"

#include <gio/gio.h>
#include <pthread.h>

/* Made by cmake/embed.cmake. */
GResource *embedded_get_resource(void);

static GResource *loaded;

static void load(void) {
    loaded = embedded_get_resource();
}

/* GLib loads it at the first call, and gives NULL to a thread that calls meanwhile. */
static GResource *resource(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return loaded;
}

const char *embedded_text(const char *name) {
    g_autofree char *path = g_strconcat("/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(resource(), path, 0, NULL);
    /* The bytes are static, and GResource closes them with a NUL. */
    return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

char **embedded_names(const char *folder) {
    g_autofree char *path = g_strconcat("/", folder, NULL);
    return g_resource_enumerate_children(resource(), path, 0, NULL);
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
