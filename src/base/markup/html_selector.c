#include "base/markup/html_selector.h"

#include "base/text.h"

typedef enum { IS_NAMED, HAS_WORD, EQUALS, STARTS_WITH, CONTAINS } Comparison;

typedef struct Condition {
    Comparison comparison;
    const char *attribute;
    const char *value;
    const struct Condition *next;
} Condition;

struct HtmlSelector {
    const Condition *conditions;
    const HtmlSelector *inner;
};

static const char *take_until(const char **at, const char *stops, Arena *arena) {
    size_t length = strcspn(*at, stops);
    *at += length;
    return arena_strndup(arena, *at - length, length);
}

static bool read_brackets(const char **at, Condition *condition, Arena *arena) {
    *condition = (Condition){CONTAINS, take_until(at, "^*=]", arena), ""};
    if (**at == '^' || **at == '*')
        condition->comparison = *(*at)++ == '^' ? STARTS_WITH : CONTAINS;
    else if (**at == '=')
        condition->comparison = EQUALS;
    if (**at == '=') {
        (*at)++;
        condition->value = take_until(at, "]", arena);
    }
    return *(*at)++ == ']';
}

static bool read_condition(const char **at, Condition *condition, Arena *arena) {
    char sign = **at;
    *at += strchr(".#[", sign) != NULL;
    if (sign == '[')
        return read_brackets(at, condition, arena);
    const char *attribute = sign == '.' ? "class" : sign == '#' ? "id" : NULL;
    *condition =
        (Condition){attribute ? HAS_WORD : IS_NAMED, attribute, take_until(at, ".#[ ", arena)};
    return *condition->value && !strpbrk(condition->value, ">+~,]");
}

const HtmlSelector *html_selector_parse(const char *text, Arena *arena) {
    const HtmlSelector *outermost = NULL, **end = &outermost;
    while (*(text += strspn(text, " "))) {
        HtmlSelector *selector = ARENA_NEW(arena, HtmlSelector, 1);
        *selector = (HtmlSelector){0};
        *end = selector;
        end = &selector->inner;
        while (*text && *text != ' ') {
            Condition *condition = ARENA_NEW(arena, Condition, 1);
            if (!read_condition(&text, condition, arena))
                return NULL;
            condition->next = selector->conditions;
            selector->conditions = condition;
        }
    }
    return outermost;
}

static bool meets(const HtmlNode *node, const Condition *condition) {
    if (condition->comparison == IS_NAMED)
        return html_is_named(node, condition->value);
    if (condition->comparison == HAS_WORD)
        return html_has_word(node, condition->attribute, condition->value);
    const char *value = html_attribute(node, condition->attribute);
    if (!value || condition->comparison == EQUALS)
        return text_equal(value, condition->value);
    return condition->comparison == STARTS_WITH ? g_str_has_prefix(value, condition->value)
                                                : strstr(value, condition->value) != NULL;
}

static bool meets_all(const HtmlNode *node, const Condition *condition) {
    while (condition && meets(node, condition))
        condition = condition->next;
    return !condition;
}

bool html_selector_step(const HtmlSelector **rest, const HtmlNode *node) {
    if (!meets_all(node, (*rest)->conditions))
        return false;
    if (!(*rest)->inner)
        return true;
    *rest = (*rest)->inner;
    return false;
}
