#include "workflow/report/save.h"

#include "base/os/new_folder.h"
#include "render/export/results_json.h"

#include <errno.h>

const char *const RESULT_FORMAT_NAMES[] = {"json", "md", "html", NULL};

const char *results_stem(const Results *results) {
    return results->report ? "report" : results->comparison ? "comparison" : "trend";
}

enum { SYNC_BYTES = 1000 * 1000 };

typedef struct {
    Fd fd;
    int error; /* of the first write that failed */
    size_t unsynced;
} JsonFile;

static void write_piece(const GString *piece, void *context) {
    JsonFile *file = context;
    if (!file->error && !fs_write(file->fd, piece->str, piece->len))
        file->error = errno;
    /* The disk then works while the rest is worded. */
    file->unsynced += piece->len;
    if (file->unsynced > SYNC_BYTES) {
        portable_begin_sync(file->fd);
        file->unsynced = 0;
    }
}

typedef struct {
    const Results *results;
    bool is_public;
} Edition;

/* It names every record, and so is never held whole. */
static bool write_json(Fd fd, const void *context) {
    const Edition *edition = context;
    JsonFile file = {fd};
    render_json(edition->results, edition->is_public, write_piece, &file);
    errno = file.error;
    return !file.error;
}

static bool add_page(NewFolder *folder, const char *name, const Results *results,
                     Presentation presentation, Medium medium, Problems *problems) {
    size_t errors = problems_errors(problems);
    g_autoptr(GString) text = g_string_new("");
    render_page(results, presentation, medium, text);
    /* A page reads its answers as it is written, and that can fail. */
    return problems_errors(problems) == errors &&
           new_folder_add(folder, name, text->str, text->len, problems);
}

bool results_save(const Results *results, Presentation presentation, const char *dir,
                  ResultFormat wanted, Problems *problems) {
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, problems);
    for (ResultFormat format = 0; folder && format < FORMAT_ALL; format++) {
        if (wanted != FORMAT_ALL && wanted != format)
            continue;
        g_autofree char *name =
            g_strjoin(".", results_stem(results), RESULT_FORMAT_NAMES[format], NULL);
        Medium medium = format == FORMAT_HTML ? MEDIUM_HTML : MEDIUM_MARKDOWN;
        if (!(format == FORMAT_JSON
                  ? fs_publish(new_folder_place(folder, name), FS_CREATE, write_json,
                               &(Edition){results, presentation.is_public}, problems)
                  : add_page(folder, name, results, presentation, medium, problems)))
            return false;
    }
    return folder && new_folder_commit(folder, problems);
}
