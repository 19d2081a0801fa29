/* upload: many answers at once, from a ChatGPT data export or from a service's saved replies. */
#include "base/text.h"
#include "ops/capture/capture.h"
#include "render/report/day_words.h"
#include "web/http/call.h"

static void show(WebRequest *request, json_t *done) {
    Moment began = request->open_run->run->created_at;
    request_show(request, "upload", TR("Upload answers"),
                 json_pack("{s:o?, s:s?}", "done", done, "began",
                           began.text ? day_words_with_year(began.at, request->arena) : NULL));
}

static void get(WebRequest *request) {
    show(request, NULL);
}

/* Null for none, so that the page leaves its line out. */
static json_t *count_or_null(int64_t count) {
    return count ? json_string(NUMBER((size_t)count)) : json_null();
}

static json_t *describe_done(size_t filed, int64_t held, int64_t early, int64_t left_out) {
    return json_pack(
        "{s:o, s:o, s:o, s:o}", "filed",
        filed ? json_string(TR_COUNT(filed, "%s attempt was filed", "%s attempts were filed"))
              : json_null(),
        "held", count_or_null(held), "early", count_or_null(early), "leftOut",
        count_or_null(left_out));
}

static void post(WebRequest *request) {
    if (text_equal(request_text(request, "kind"), "replies")) {
        const RepliesResult *result = request_call(request, &OPERATION_REPLIES_IMPORT, NULL);
        if (result)
            show(request, describe_done(result->captures.count, result->already_held,
                                        result->too_early, result->left_out));
        return;
    }
    const ChatgptResult *result = request_call(request, &OPERATION_CHATGPT_IMPORT, NULL);
    if (result)
        show(request,
             describe_done(result->captures.count, result->already_held, result->too_early, 0));
}

static bool is_long(const WebRequest *request) {
    return request->is_post;
}

const Route ROUTE_UPLOAD = {"upload", .role = ROLE_REVIEWER, .is_long = is_long, .get = get,
                            .post = post};
