/* Completion scripts, from the same tables as the help. */
#include "cli/args.h"
#include "cli/output.h"

static const char *spaced(TextList words, Arena *arena) {
    return arena_take(arena, text_list_join(words, " "));
}

/* `text` with a backslash before each of the `special` characters. */
static const char *escaped(const char *text, const char *special, Arena *arena) {
    GString *out = g_string_new("");
    for (; *text; text++)
        g_string_append_c(g_string_append(out, strchr(special, *text) ? "\\" : ""), *text);
    return arena_take(arena, g_string_free(out, FALSE));
}

/* The prefixes after which a word of a command comes: "", then "panel " and the like. */
static TextList list_prefixes(Arena *arena) {
    TextList prefixes = {0}, words = commands_words_after("", arena);
    *LIST_ADD(arena, prefixes) = "";
    FOR_EACH (word, words)
        if (args_is_family(*word))
            *LIST_ADD(arena, prefixes) = arena_printf(arena, "%s ", *word);
    return prefixes;
}

static const char *describe_word(const char *prefix, const char *word, Arena *arena) {
    const char *name = arena_printf(arena, "%s%s", prefix, word);
    Commands all = commands_all(arena);
    FOR_EACH (command, all)
        if (text_equal((*command)->name, name))
            return (*command)->summary;
    return arena_take(
        arena, text_list_join(commands_words_after(arena_printf(arena, "%s ", name), arena), ", "));
}

static void put_bash_command(GString *out, const Command *command, Arena *arena) {
    Options options = command_options(command, arena);
    TextList flags = {0};
    g_string_append_printf(out, "    'geoloop %s '*) case $3 in\n", command->name);
    FOR_EACH (option, options) {
        *LIST_ADD(arena, flags) = arena_printf(arena, "--%s", (*option)->name);
        if ((*option)->choices)
            g_string_append_printf(out, "        --%s) words='%s' ;;\n", (*option)->name,
                                   spaced(text_list_from((*option)->choices), arena));
    }
    g_string_append_printf(out, "        *) [[ $2 != -* ]] || words='%s' ;;\n        esac ;;\n",
                           spaced(flags, arena));
}

static void put_bash(GString *out, Arena *arena) {
    g_string_append(out, "_geoloop() {\n    local IFS=$' \\n' words=\n"
                         "    local typed=(geoloop \"${COMP_WORDS[@]:1:COMP_CWORD-1}\")\n    case "
                         "\"${typed[*]} \" in\n");
    TextList prefixes = list_prefixes(arena);
    FOR_EACH (prefix, prefixes)
        g_string_append_printf(out, "    'geoloop %s') words='%s' ;;\n", *prefix,
                               spaced(commands_words_after(*prefix, arena), arena));
    Commands all = commands_all(arena);
    FOR_EACH (command, all)
        put_bash_command(out, *command, arena);
    g_string_append(out, "    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n}\n"
                         "complete -o default -F _geoloop geoloop\n");
}

static const char *zsh_option(const Option *option, Arena *arena) {
    const char *values =
        option->choices
            ? arena_printf(arena, "(%s)", spaced(text_list_from(option->choices), arena))
        : option->flags & OPTION_PATH ? "_files"
                                      : " ";
    return arena_printf(arena, "%s--%s[%s]%s", option->flags & OPTION_REPEATS ? "*" : "",
                        option->name, escaped(option->help, "[]\\", arena),
                        option->value ? arena_printf(arena, ":%s:%s", option->value, values) : "");
}

static void put_zsh(GString *out, Arena *arena) {
    g_string_append(out, "#compdef geoloop\nlocal -a typed=(geoloop ${words[2,CURRENT-1]}) "
                         "next\ncase \"$typed \" in\n");
    TextList prefixes = list_prefixes(arena);
    FOR_EACH (prefix, prefixes) {
        TextList words = commands_words_after(*prefix, arena);
        g_string_append_printf(out, "'geoloop %s')\n  next=(\n", *prefix);
        FOR_EACH (word, words)
            g_string_append_printf(
                out, "    %s:%s\n", *word,
                arena_take(arena, g_shell_quote(describe_word(*prefix, *word, arena))));
        g_string_append(out, "  )\n  _describe command next ;;\n");
    }
    Commands all = commands_all(arena);
    FOR_EACH (command, all) {
        Options options = command_options(*command, arena);
        g_string_append_printf(out, "'geoloop %s '*)\n  _arguments \\\n", (*command)->name);
        FOR_EACH (option, options)
            g_string_append_printf(out, "    %s \\\n",
                                   arena_take(arena, g_shell_quote(zsh_option(*option, arena))));
        g_string_append(out, "    '*:file:_files' ;;\n");
    }
    g_string_append(out, "esac\n");
}

static void put_fish_option(GString *out, const Command *command, const Option *option,
                            Arena *arena) {
    g_string_append_printf(out, "complete -c geoloop -n '__geoloop_typed \"%s *\"' -l %s -d '%s'",
                           command->name, option->name, escaped(option->help, "'\\", arena));
    if (option->choices)
        g_string_append_printf(out, " -x -a '%s'", spaced(text_list_from(option->choices), arena));
    else if (option->value)
        g_string_append(out, option->flags & OPTION_PATH ? " -r" : " -x");
    g_string_append_c(out, '\n');
}

static void put_fish(GString *out, Arena *arena) {
    g_string_append(out,
                    "function __geoloop_typed\n    set -l typed geoloop (commandline -opc)[2..]\n"
                    "    string match -q -- \"geoloop $argv\" \"$typed \"\nend\n");
    TextList prefixes = list_prefixes(arena);
    FOR_EACH (prefix, prefixes) {
        TextList words = commands_words_after(*prefix, arena);
        FOR_EACH (word, words)
            g_string_append_printf(
                out, "complete -c geoloop -n '__geoloop_typed \"%s\"' -f -a %s -d '%s'\n", *prefix,
                *word, escaped(describe_word(*prefix, *word, arena), "'\\", arena));
    }
    Commands all = commands_all(arena);
    FOR_EACH (command, all) {
        Options options = command_options(*command, arena);
        FOR_EACH (option, options)
            put_fish_option(out, *command, *option, arena);
    }
}

static void run(Call *call) {
    static const struct {
        const char *name;
        void (*put)(GString *out, Arena *arena);
    } SHELLS[] = {{"bash", put_bash}, {"zsh", put_zsh}, {"fish", put_fish}};
    g_autoptr(GString) out = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(SHELLS); i++)
        if (text_equal(SHELLS[i].name, call->operands.items[0]))
            SHELLS[i].put(out, call->arena);
    if (out->len)
        say_product(call, out);
    else
        args_refuse(call, "There are no completions for %s.\nName bash, zsh or fish. ",
                    QUOTE(call->operands.items[0]));
}

const Command COMMAND_COMPLETIONS = {
    "completions",
    "Print the script that completes commands in a shell",
    "An installed geoloop already has all three.",
    "completions bash",
    "bash|zsh|fish",
    1,
    1,
    .run = run,
};
