#include "workflow/capture/chatgpt_files.h"

#include "base/text.h"
#include "base/zip/reader.h"

#define ZIP_KIND "ZIP or office document"

enum { OPENING_BYTES = 16 * 1024, FIRST_NAME_END = 64, ZIP_DEPTH_MAX = 3, FOLDER_DEPTH_MAX = 3 };

typedef struct {
    ExportReading *reading;
    Problems *problems;
    size_t files; /* of conversations */
} FileSearch;

typedef struct {
    Fd fd;
    const char *name;
} PlainFile;

bool chatgpt_files_is_conversations(const char *name) {
    return g_pattern_match_simple("conversations*.json", name);
}

/* What the user uploaded to ChatGPT is in the export too, under names that start with "file". */
static bool is_part(const char *name) {
    return g_str_has_suffix(name, ".zip") && name[0] != '.' && !g_str_has_prefix(name, "file-") &&
           !g_str_has_prefix(name, "file_");
}

static bool starts_like_export(const char *text) {
    text += g_str_has_prefix(text, TEXT_BOM) ? strlen(TEXT_BOM) : 0;
    return g_regex_match_simple(
        "^\\s*(\\[\\s*)?\\{\\s*\".*\"(mapping|chat_messages|current_node)\"\\s*:|"
        "^\\s*(\\[\\s*)?\\{\\s*\"(mapping|chat_messages|conversations)\"\\s*:",
        text, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

/* Such a document is a ZIP too, and names its kind in its first file. */
static bool is_office_document(const char *bytes, size_t length) {
    static const char *const MARKS[] = {"[Content_Types].xml", "_rels/", "mimetypeapplication/"};
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
        if (memmem(bytes, MIN(length, FIRST_NAME_END), MARKS[i], strlen(MARKS[i])))
            return true;
    return false;
}

bool chatgpt_files_recognise(const char *path) {
    if (fs_is_stdin(path))
        return false;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fs_is_folder(path);
    g_autoptr(Problems) ignored = problems_new();
    g_auto(Fd) fd = fs_open_input(path, ignored);
    char opening[OPENING_BYTES + 1] = "";
    ssize_t length = fd < 0 ? -1 : fs_read_at(fd, opening, OPENING_BYTES, 0);
    g_autofree char *name = g_path_get_basename(path);
    if (length > 0 && zip_recognise(opening, (size_t)length))
        return !is_office_document(opening, (size_t)length);
    return chatgpt_files_is_conversations(name) || starts_like_export(opening);
}

static ssize_t next_from_file(void *context, char *buffer, size_t size, Problems *problems) {
    const PlainFile *file = context;
    ssize_t count = fs_read(file->fd, buffer, size);
    if (count < 0)
        fs_fail(problems, "read", file->name);
    return count;
}

static ssize_t next_from_zip(void *zip, char *buffer, size_t size, Problems *problems) {
    return zip_read(zip, buffer, size, problems);
}

static bool read_zip(FileSearch *search, Zip *zip, const char *path, int depth) {
    const char *name;
    while (zip_next(zip, &name, search->problems)) {
        if (!name)
            return true;
        if (chatgpt_files_is_conversations(name)) {
            g_autofree char *place = g_strdup_printf("%s (%s)", path, name);
            search->files++;
            if (!chatgpt_export_read(search->reading, next_from_zip, zip, place, search->problems))
                return false;
        } else if (is_part(name) && depth < ZIP_DEPTH_MAX) {
            g_autoptr(Zip) inner = zip_open_inner(zip, search->problems);
            if (!inner || !read_zip(search, inner, path, depth + 1))
                return false;
        }
    }
    return false;
}

static bool read_file(FileSearch *search, const char *path) {
    g_auto(Fd) fd = fs_open_input(path, search->problems);
    if (fd < 0)
        return false;
    PlainFile file = {fd, fs_display_name(path)};
    char opening[4];
    if (fs_read_at(fd, opening, sizeof opening, 0) == sizeof opening &&
        zip_recognise(opening, sizeof opening)) {
        g_autoptr(Zip) zip = zip_open(fd, file.name, search->problems);
        return zip && read_zip(search, zip, file.name, 1);
    }
    search->files++;
    return chatgpt_export_read(search->reading, next_from_file, &file, file.name, search->problems);
}

static bool read_folder(FileSearch *search, const char *path, int depth) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return fs_fail(search->problems, "read", path);
    g_autoptr(Arena) arena = arena_new();
    TextList names = {0};
    for (const char *name; (name = g_dir_read_name(folder));)
        *LIST_ADD(arena, names) = arena_strdup(arena, name);
    names = text_list_sorted(names, arena);
    FOR_EACH (name, names) {
        g_autofree char *child = g_build_filename(path, *name, NULL);
        if (fs_is_folder(child)) {
            if (depth < FOLDER_DEPTH_MAX && !read_folder(search, child, depth + 1))
                return false;
        } else if ((chatgpt_files_is_conversations(*name) || is_part(*name)) &&
                   !read_file(search, child)) {
            return false;
        }
    }
    return true;
}

static bool check_found(const FileSearch *search, const char *name, const char *kind) {
    return search->files ||
           problems_add(search->problems, RULE_CAPTURE_UNREADABLE, (Place){name, .field = "file"},
                        "This %s holds no conversations.json, so it is not a ChatGPT export.\n"
                        "Give the ZIP that ChatGPT sends from Settings, Data controls, Export. To "
                        "file one answer, save it as text, Markdown or HTML.",
                        kind);
}

bool chatgpt_files_read(const char *path, ExportReading *reading, Problems *problems) {
    FileSearch search = {reading, problems};
    bool is_folder = !fs_is_stdin(path) && fs_is_folder(path);
    return (is_folder ? read_folder(&search, path, 1) : read_file(&search, path)) &&
           check_found(&search, fs_display_name(path), is_folder ? "folder" : ZIP_KIND);
}

static ssize_t next_from_upload(void *context, char *buffer, size_t size,
                                G_GNUC_UNUSED Problems *problems) {
    Upload *rest = context;
    size = MIN(size, rest->length);
    memcpy(buffer, rest->bytes, size);
    rest->bytes += size;
    rest->length -= size;
    return (ssize_t)size;
}

bool chatgpt_files_read_upload(Upload upload, ExportReading *reading, Problems *problems) {
    const char *name = upload.name ? upload.name : "The upload";
    if (!zip_recognise(upload.bytes, upload.length))
        return chatgpt_export_read(reading, next_from_upload, &upload, name, problems);
    FileSearch search = {reading, problems};
    g_autoptr(Zip) zip = zip_open_bytes(upload.bytes, upload.length, name, problems);
    return zip && read_zip(&search, zip, name, 1) && check_found(&search, name, ZIP_KIND);
}
