#include "model/agency.h"

#define NAME_LENGTH_MAX 100

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool is_name(const char *text) {
    return matches("^[^\\x00-\\x1f]+$", text) && g_utf8_validate(text, -1, NULL) &&
           g_utf8_strlen(text, -1) <= NAME_LENGTH_MAX;
}

static bool is_colour(const char *text) {
    return matches("^#[0-9a-fA-F]{6}$", text);
}

static bool is_logo(const char *text) {
    return matches("^data:image/(png|jpeg|gif|webp|svg\\+xml);base64,[A-Za-z0-9+/]++={0,2}$", text);
}

static const TextForm NAME_FORM = {
    is_name, RULE_SCHEMA, "a short name",
    "Write it on one line, in at most " G_STRINGIFY(NAME_LENGTH_MAX) " characters."};
static const TextForm COLOUR_FORM = {is_colour, RULE_SCHEMA, "a colour",
                                     "Write # and six hexadecimal digits, like #0a7d5c."};
static const TextForm LOGO_FORM = {is_logo, RULE_SCHEMA, "an embedded picture",
                                   "Write null there, and then set the logo again."};

const Shape AGENCY_NAME_SHAPE = {SHAPE_TEXT, .nullable = true, .form = &NAME_FORM};
static const Shape COLOUR_SHAPE = {SHAPE_TEXT, .nullable = true, .form = &COLOUR_FORM};
static const Shape LOGO_SHAPE = {SHAPE_TEXT, .nullable = true, .form = &LOGO_FORM};

static const Member MEMBERS[] = {
    MEMBER(Agency, format, "format", &TEXT_SHAPE, "\"" AGENCY_FORMAT "\""),
    MEMBER(Agency, name, "name", &AGENCY_NAME_SHAPE, "the agency's name", .optional = true),
    MEMBER(Agency, colour, "colour", &COLOUR_SHAPE, "its colour", .optional = true),
    MEMBER(Agency, logo, "logo", &LOGO_SHAPE, "its logo, as a data: address", .optional = true),
};
const Shape AGENCY_SHAPE = {OBJECT_OF(Agency, MEMBERS), KEEPING_UNKNOWN(Agency)};

const char *agency_colour_of(const char *typed, Arena *arena) {
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    const char *digits = g_strstrip(lower);
    digits += *digits == '#';
    if (matches("^[0-9a-f]{3}$", digits))
        return arena_printf(arena, "#%c%c%c%c%c%c", digits[0], digits[0], digits[1], digits[1],
                            digits[2], digits[2]);
    return matches("^[0-9a-f]{6}$", digits) ? arena_printf(arena, "#%s", digits) : NULL;
}
