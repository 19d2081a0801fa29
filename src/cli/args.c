#include "cli/args.h"

#include <inttypes.h>

bool args_refuse(Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problems_addv(call->problems, RULE_USAGE, NOWHERE, format, arguments);
    va_end(arguments);
    return false;
}

static const Command *command_named(const char *name, Arena *arena) {
    Commands all = commands_all(arena);
    FOR_EACH (command, all)
        if (text_equal((*command)->name, name))
            return *command;
    return NULL;
}

bool args_is_family(const char *word) {
    g_autoptr(Arena) arena = arena_new();
    return commands_words_after(arena_printf(arena, "%s ", word), arena).count > 0;
}

static void refuse_command(Call *call, const char *first, const char *second) {
    if (!args_is_family(first)) {
        args_refuse(call, "There is no command %s.\n%s", QUOTE(first),
                    DID_YOU_MEAN(first, commands_words_after("", call->arena)));
        return;
    }
    TextList steps = commands_words_after(arena_printf(call->arena, "%s ", first), call->arena);
    g_autofree char *names = text_list_join(steps, ", ");
    if (second && *second != '-')
        args_refuse(call, "`geoloop %s` has no command %s, only %s.\n%s", first, QUOTE(second),
                    names, DID_YOU_MEAN(second, steps));
    else
        args_refuse(call, "`geoloop %s` needs one more word: %s.\n", first, names);
}

const Command *args_find_command(TextList *words, Call *call) {
    const char *first = words->items[0];
    const char *second = words->count > 1 ? words->items[1] : NULL;
    const Command *command =
        second ? command_named(arena_printf(call->arena, "%s %s", first, second), call->arena)
               : NULL;
    size_t used = command ? 2 : 1;
    command = command ? command : command_named(first, call->arena);
    if (command)
        *words = (TextList){words->items + used, words->count - used};
    else
        refuse_command(call, first, second);
    return command;
}

static const Option *find_option(Call *call, const char *flag) {
    Options options = command_options(call->command, call->arena);
    TextList flags = {0};
    FOR_EACH (option, options) {
        if (g_str_has_prefix(flag, "--") && text_equal(flag + 2, (*option)->name))
            return *option;
        *LIST_ADD(call->arena, flags) = arena_printf(call->arena, "--%s", (*option)->name);
    }
    args_refuse(call, "`geoloop %s` has no option %s.\n%s", call->command->name, QUOTE(flag),
                DID_YOU_MEAN(flag, flags));
    return NULL;
}

static bool check_value(Call *call, const Option *option, const char *value) {
    if (!option->value)
        return !value || args_refuse(call, "--%s takes no value.\nLeave it out. ", option->name);
    if (!value || !*value)
        return args_refuse(call, "--%s needs a value.\nWrite --%s %s. ", option->name, option->name,
                           option->value);
    if (!(option->flags & OPTION_PATH) && !g_utf8_validate(value, -1, NULL))
        return args_refuse(call, "--%s is %s, which is not UTF-8.\nSet the terminal to UTF-8. ",
                           option->name, QUOTE(value));
    if (!option->choices || g_strv_contains(option->choices, value))
        return true;
    g_autofree char *names = text_list_join(text_list_from(option->choices), ", ");
    return args_refuse(call, "--%s is %s, but must be one of %s.\n%s", option->name, QUOTE(value),
                       names, DID_YOU_MEAN(value, text_list_from(option->choices)));
}

static const EarlierFlag *find_earlier(const Command *command, const char *flag) {
    for (const EarlierFlag *earlier = command->earlier; earlier && earlier->name; earlier++)
        if (g_str_has_prefix(flag, "--") && text_equal(flag + 2, earlier->name))
            return earlier;
    return NULL;
}

/* Reads the option at `*next`, and moves past it and its value. */
static bool parse_option(TextList words, size_t *next, Call *call) {
    const char *word = words.items[(*next)++];
    const char *equals = strchr(word, '=');
    const char *flag = arena_strndup(call->arena, word, strcspn(word, "="));
    const EarlierFlag *earlier = find_earlier(call->command, flag);
    if (earlier && !earlier->now) {
        if (equals || *next < words.count)
            *LIST_ADD(call->arena, call->operands) = equals ? equals + 1 : words.items[(*next)++];
        return true;
    }
    const Option *option =
        find_option(call, earlier ? arena_printf(call->arena, "--%s", earlier->now) : flag);
    if (!option)
        return false;
    const char *value = equals ? equals + 1 : NULL;
    if (!equals && option->value && *next < words.count &&
        !g_str_has_prefix(words.items[*next], "--"))
        value = words.items[(*next)++];
    if (option->value && !(option->flags & OPTION_REPEATS) && args_has(call, option->name))
        return args_refuse(call, "--%s is given twice.\nGive it once. ", option->name);
    *LIST_ADD(call->arena, call->given) = (Given){option, value};
    return check_value(call, option, value);
}

static bool check_complete(Call *call) {
    const Command *command = call->command;
    if (call->operands.count > command->operands_most)
        return args_refuse(call,
                           "%s was not expected.\nPut each value after its own option, and quotes "
                           "around one that has spaces. ",
                           QUOTE(call->operands.items[command->operands_most]));
    if (call->operands.count < command->operands_least)
        return args_refuse(call, "`geoloop %s` needs %s.\nFor example: geoloop %s. ", command->name,
                           command->operands, command->example);
    for (const Option *option = command->options; option && option->name; option++)
        if (option->flags & OPTION_REQUIRED && !args_has(call, option->name))
            return args_refuse(call, "`geoloop %s` needs --%s %s.\nGive %s. ", command->name,
                               option->name, option->value, option->help);
    size_t from_stdin = text_list_has(call->operands, "-");
    FOR_EACH (given, call->given)
        from_stdin += given->option->flags & OPTION_PATH && fs_is_stdin(given->value) &&
                      !text_equal(given->option->name, "out");
    return from_stdin < 2 ||
           args_refuse(call, "Standard input (-) can be read only once.\nName a file instead. ");
}

bool args_parse(TextList words, Call *call) {
    bool options_ended = false;
    for (size_t next = 0; next < words.count;) {
        const char *word = words.items[next];
        if (options_ended || word[0] != '-' || !word[1]) {
            *LIST_ADD(call->arena, call->operands) = words.items[next++];
        } else if (text_equal(word, "--")) {
            options_ended = true;
            next++;
        } else if (!parse_option(words, &next, call)) {
            return false;
        }
    }
    return check_complete(call);
}

static const Given *find_given(const Call *call, const char *name) {
    FOR_EACH (given, call->given)
        if (text_equal(given->option->name, name))
            return given;
    return NULL;
}

bool args_has(const Call *call, const char *name) {
    return find_given(call, name) != NULL;
}

const char *args_text_or(const Call *call, const char *name, const char *fallback) {
    const Given *given = find_given(call, name);
    return given ? given->value : fallback;
}

const char *args_text(const Call *call, const char *name) {
    return args_text_or(call, name, NULL);
}

TextList args_list(const Call *call, const char *name) {
    TextList values = {0};
    FOR_EACH (given, call->given)
        if (text_equal(given->option->name, name))
            *LIST_ADD(call->arena, values) = given->value;
    return values;
}

bool args_number(Call *call, const char *name, int64_t least, int64_t most, int64_t *number) {
    const char *text = args_text(call, name);
    gint64 parsed = *number;
    if (text && !g_ascii_string_to_signed(text, 10, least, most, &parsed, NULL))
        return args_refuse(call,
                           "--%s is %s.\nGive a whole number from %" PRId64 " to %" PRId64 ". ",
                           name, QUOTE(text), least, most);
    *number = parsed;
    return true;
}
