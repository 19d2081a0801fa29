#include "base/json/shape.h"

#include "base/url.h"

static bool is_web_url(const char *text) {
    return url_parse_web(text, NULL);
}

static const TextForm WEB_URL_FORM = {
    is_web_url, RULE_URL, "a whole http(s) link",
    "Give the whole address, like https://example.com/page, with any space written as %20."};

const Shape TEXT_SHAPE = {SHAPE_TEXT};
const Shape FILLED_TEXT_SHAPE = {SHAPE_TEXT, .filled = true};
const Shape TEXT_OR_NULL_SHAPE = {SHAPE_TEXT, .nullable = true};
const Shape BOOL_SHAPE = {SHAPE_BOOL};
const Shape MAYBE_SHAPE = {SHAPE_BOOL, .nullable = true};
const Shape COUNT_SHAPE = {SHAPE_COUNT};
const Shape COUNT_OR_NULL_SHAPE = {SHAPE_COUNT, .nullable = true};
const Shape TALLY_SHAPE = {SHAPE_COUNT, .from_zero = true};
const Shape NUMBER_OR_NULL_SHAPE = {SHAPE_NUMBER, .nullable = true};
const Shape JSON_SHAPE = {SHAPE_JSON};
const Shape JSON_OR_NULL_SHAPE = {SHAPE_JSON, .nullable = true};
const Shape TIME_SHAPE = {SHAPE_TIME};
const Shape TIME_OR_NULL_SHAPE = {SHAPE_TIME, .nullable = true};
const Shape WEB_URL_SHAPE = {SHAPE_TEXT, .form = &WEB_URL_FORM, .schema = "{\"format\": \"uri\"}"};
const Shape WEB_URL_OR_NULL_SHAPE = {SHAPE_TEXT, .nullable = true, .form = &WEB_URL_FORM,
                                     .schema = "{\"format\": \"uri\"}"};
const Shape TEXTS_SHAPE = {SHAPE_LIST, .items = &FILLED_TEXT_SHAPE};

const char *const NO_YES[] = {"no", "yes", NULL};

size_t shape_size(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_TEXT:
    case SHAPE_JSON:
        return sizeof(const char *);
    case SHAPE_CHOICE:
        return sizeof(int);
    case SHAPE_BOOL:
        return shape->nullable ? sizeof(Maybe) : sizeof(bool);
    case SHAPE_COUNT:
        return sizeof(int64_t);
    case SHAPE_NUMBER:
        return sizeof(double);
    case SHAPE_TIME:
        return sizeof(Moment);
    case SHAPE_LIST:
        return sizeof(TextList);
    case SHAPE_OBJECT:
        return shape->nullable ? sizeof(void *) : shape->size;
    }
    g_assert_not_reached();
}
