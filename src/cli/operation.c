#include "cli/operation.h"

#include "cli/args.h"
#include "cli/output.h"
#include "ops/input.h"
#include "render/run/result_view.h"

static const char *flag_of_name(const char *field, Arena *arena) {
    return message_split_name(field, '-', arena);
}

static const char *command_of_name(const char *operation, Arena *arena) {
    return g_strdelimit(arena_strdup(arena, operation), ".", ' ');
}

static const Member *field_of(const Operation *operation, const Option *option, Arena *arena) {
    OpFields fields = op_fields(operation);
    FOR_EACH (field, fields)
        if (option->field ? text_equal(option->field, field->name)
                          : text_equal(option->name, flag_of_name(field->name, arena)))
            return field;
    return NULL;
}

/* NULL for a switch. */
static const char *value_name(const Shape *shape) {
    static const char *const NAMES[] = {
        [SHAPE_TEXT] = "TEXT", [SHAPE_CHOICE] = "CHOICE", [SHAPE_BOOL] = "CHOICE",
        [SHAPE_COUNT] = "N",   [SHAPE_NUMBER] = "NUMBER", [SHAPE_TIME] = "TIME",
        [SHAPE_LIST] = "JSON", [SHAPE_JSON] = "JSON",     [SHAPE_OBJECT] = "JSON"};
    if (shape == &FILE_SHAPE || shape->is_path)
        return shape == &FILE_SHAPE || shape == &OUT_FILE_SHAPE ? "FILE" : "PATH";
    return shape->kind == SHAPE_BOOL && !shape->nullable ? NULL : NAMES[shape->kind];
}

/* These flags call their values the same in every command. */
static const char *usual_value_name(const char *flag) {
    static const char *const NAMES[][2] = {
        {"basis", "BASIS"}, {"brand", "NAME"},    {"country", "CODE"}, {"cycle", "CYCLE"},
        {"domain", "HOST"}, {"language", "CODE"}, {"name", "NAME"}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (text_equal(NAMES[i][0], flag))
            return NAMES[i][1];
    return NULL;
}

static Option complete_option(Option option, const Member *field) {
    if (!field)
        return option;
    const Shape *shape = op_value_shape(field);
    option.field = field->name;
    option.value = option.value ? option.value : usual_value_name(option.name);
    option.value = option.value ? option.value : value_name(shape);
    option.help = option.help ? option.help : field->help;
    if (!option.choices && option.value)
        option.choices = shape->kind == SHAPE_BOOL ? NO_YES : shape->choices;
    option.flags |= (field->optional || option.flags & OPTION_OPTIONAL ? 0 : OPTION_REQUIRED) |
                    (field->shape->kind == SHAPE_LIST ? OPTION_REPEATS : 0) |
                    (shape == &FILE_SHAPE || shape->is_path ? OPTION_PATH : 0);
    return option;
}

static const Option *complete_options(const Command *command, Arena *arena) {
    const Operation *operation = command->operation;
    LIST_OF(Option) options = {0};
    for (const Option *option = command->options; option && option->name; option++)
        *LIST_ADD(arena, options) = complete_option(*option, field_of(operation, option, arena));
    OpFields fields = command->options ? (OpFields){0} : op_fields(operation);
    FOR_EACH (field, fields)
        if (!text_equal(field->name, command->operand_field))
            *LIST_ADD(arena, options) =
                complete_option((Option){flag_of_name(field->name, arena)}, field);
    if (!command->options && !op_field(operation, "dir"))
        *LIST_ADD(arena, options) = (Option)DIR_OPTION;
    *LIST_ADD(arena, options) = (Option){0};
    return options.items;
}

static const char *make_example(const Command *command, Arena *arena) {
    const char *example = command->name;
    for (const Option *option = command->options; option->name; option++)
        if (option->flags & OPTION_REQUIRED)
            example = arena_printf(arena, "%s --%s %s", example, option->name, option->value);
    return example;
}

const Command *command_complete(const Command *command, Arena *arena) {
    const Operation *operation = command->operation;
    if (!operation)
        return command;
    Command *whole = ARENA_NEW(arena, Command, 1);
    *whole = *command;
    whole->name = whole->name ? whole->name : command_of_name(operation->name, arena);
    whole->summary = whole->summary ? whole->summary : operation->title;
    whole->details = whole->details ? whole->details : operation->details ? operation->details : "";
    whole->options = complete_options(command, arena);
    whole->example = whole->example ? whole->example : make_example(whole, arena);
    whole->run = whole->run ? whole->run : command_run_operation;
    return whole;
}

static void fill_input(Call *call) {
    call->op->dir = args_text(call, "dir");
    call->op->keys_file = args_text(call, "env-file");
    call->op->named_panel = args_text(call, "panel");
    FOR_EACH (given, call->given)
        if (op_field(call->op->operation, given->option->field))
            op_set_text(call->op, given->option->field, given->value ? given->value : "yes");
    FOR_EACH (operand, call->operands)
        if (call->command->operand_field)
            op_set_text(call->op, call->command->operand_field, *operand);
}

static void say_members(Call *call, const void *result) {
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    result_view_put(page, call->op->operation->result, result, NULL);
    say_if_sample(call);
    say_rendered(call, out);
}

void command_run_operation(Call *call) {
    const Command *command = call->command;
    call->op = op_call_new(command->operation, ROLE_OWNER, &call->job);
    fill_input(call);
    if (command->prepare && !problems_errors(call->problems))
        command->prepare(call);
    op_run(call->op);
    if (!call->op->result)
        return;
    if (call->json)
        shape_write_members(&call->result, command->operation->result, call->op->result);
    (command->say ? command->say : say_members)(call, call->op->result);
}

static const char *word_field(const Command *command, MessageName name, Arena *arena) {
    const char *word = arena_printf(arena, "--%s", flag_of_name(name.name, arena));
    if (command && text_equal(command->operand_field, name.name))
        word = command->operands;
    for (const Option *option = command ? command->options : NULL; option && option->name; option++)
        if (text_equal(option->field, name.name))
            word = arena_printf(arena, "--%s", option->name);
    return name.value ? arena_printf(arena, "%s %s", word, name.value) : word;
}

static const char *word_operation(MessageName name, Arena *arena) {
    const char *words = command_of_name(name.name, arena);
    Commands all = commands_all(arena);
    FOR_EACH (command, all)
        if ((*command)->operation && text_equal((*command)->operation->name, name.name))
            words = (*command)->name;
    return arena_printf(arena, "`geoloop %s%s%s`", words, name.value ? " " : "",
                        name.value ? name.value : "");
}

static const char *word(MessageName name, const void *call, Arena *arena) {
    if (name.kind == MESSAGE_FIELD)
        return word_field(((const Call *)call)->command, name, arena);
    return name.kind == MESSAGE_OPERATION ? word_operation(name, arena) : name.name;
}

Wording command_wording(const Call *call) {
    return (Wording){word, call};
}

const char *dir_flag(const Call *call) {
    const Run *run = call->op->run;
    g_autofree char *here = run_locate(".");
    g_autofree char *there = run ? run_locate(run->dir) : NULL;
    return !there || text_equal(here, there)
               ? ""
               : arena_printf(call->arena, " --dir %s", shell_word(call, run->dir));
}
