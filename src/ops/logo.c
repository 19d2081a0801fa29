#include "ops/logo.h"

#include "base/text.h"
#include "store/evidence.h"

enum { LOGO_BYTES_MAX = 500 * 1000 };

static const char *picture_type(const InputFile *file) {
    static const char *const SHOWN[] = {"png", "jpg", "gif", "webp", NULL};
    const char *ending = evidence_picture_ending(file->bytes, file->length);
    if (ending)
        return !g_strv_contains(SHOWN, ending) ? NULL : text_equal(ending, "jpg") ? "jpeg" : ending;
    return strstr(file->bytes, "<svg") && !strstr(file->bytes, "<html") ? "svg+xml" : NULL;
}

const char *op_read_logo(OpCall *call, const InputFile *given) {
    const InputFile *file = op_read_file(call, given, LOGO_BYTES_MAX);
    const char *type = file ? picture_type(file) : NULL;
    if (file && !type)
        problems_add(call->problems, RULE_ENCODING, (Place){.file = file->name, .field = "logo"},
                     "The logo is not a picture that every browser shows.\nSave it as PNG, JPEG, "
                     "GIF, WebP or SVG.");
    g_autofree char *encoded =
        type ? g_base64_encode((const guchar *)file->bytes, file->length) : NULL;
    return type ? arena_printf(call->arena, "data:image/%s;base64,%s", type, encoded) : NULL;
}
