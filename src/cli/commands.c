#include "cli/command.h"
#include "cli/operation.h"

extern const Command COMMAND_DEMO, COMMAND_SERVE, COMMAND_PANEL_NEW, COMMAND_PANEL_CHECK,
    COMMAND_PANEL_DIFF, COMMAND_INIT;
extern const Command COMMAND_CLIENT_NEW, COMMAND_CLIENT_SHOW, COMMAND_CLIENT_LIST,
    COMMAND_CLIENT_ADOPT, COMMAND_CLIENT_FORGET, COMMAND_CLIENT_RENAME, COMMAND_CLIENT_RENAME_CYCLE,
    COMMAND_CLIENT_ARCHIVE, COMMAND_CLIENT_RESTORE, COMMAND_HISTORY_IMPORT;
extern const Command COMMAND_SUBJECT_ADD, COMMAND_SUBJECT_EDIT, COMMAND_SUBJECT_REMOVE,
    COMMAND_SUBJECT_LIST;
extern const Command COMMAND_PLAN, COMMAND_STATUS, COMMAND_CAPTURE, COMMAND_CHATGPT_IMPORT;
extern const Command COMMAND_REPLIES_IMPORT;
extern const Command COMMAND_JUDGE, COMMAND_JUDGE_ON, COMMAND_JUDGE_OFF;
extern const Command COMMAND_ENGINE_ADD, COMMAND_ENGINE_KEY, COMMAND_ENGINE_FORGET,
    COMMAND_ENGINE_LIST, COMMAND_ENGINE_TEST, COMMAND_ENGINE_REMOVE, COMMAND_COLLECT,
    COMMAND_SCHEDULE;
extern const Command COMMAND_CHANNEL_ADD, COMMAND_CHANNEL_EDIT, COMMAND_CHANNEL_LIST,
    COMMAND_CHANNEL_TEST, COMMAND_CHANNEL_REMOVE, COMMAND_CHANNEL_RETRY, COMMAND_DIGEST;
extern const Command COMMAND_CLIENT_CADENCE, COMMAND_TRACK, COMMAND_AUTOTRACK;
extern const Command COMMAND_REVIEW_SAMPLE, COMMAND_REVIEW_EXPORT, COMMAND_REVIEW_IMPORT,
    COMMAND_AMEND, COMMAND_VOID;
extern const Command COMMAND_DRAFT, COMMAND_VALIDATE, COMMAND_IMPORT;
extern const Command COMMAND_REPORT, COMMAND_COMPARE, COMMAND_TREND, COMMAND_MEMO,
    COMMAND_POSITIONS, COMMAND_EXPORT;
extern const Command COMMAND_TRAFFIC_IMPORT, COMMAND_TRAFFIC_SHOW, COMMAND_TRAFFIC_PAGES,
    COMMAND_TRAFFIC_REMOVE;
extern const Command COMMAND_STEP_LIST, COMMAND_STEP_PLAN, COMMAND_STEP_DISMISS,
    COMMAND_STEP_RESTORE;
extern const Command COMMAND_CLAIM_LIST, COMMAND_CLAIM_SHOW, COMMAND_CLAIM_CHECK,
    COMMAND_CLAIM_LAPSE;
extern const Command COMMAND_SITE_CHECK, COMMAND_SITE_SHOW, COMMAND_SITE_ROBOTS;
extern const Command COMMAND_ACTION_ADD, COMMAND_ACTION_IMPLEMENT, COMMAND_ACTION_RETEST,
    COMMAND_ACTION_CLOSE, COMMAND_ACTION_AMEND, COMMAND_ACTION_LIST, COMMAND_VALIDATE_ACTIONS;
extern const Command COMMAND_VERIFY, COMMAND_BUNDLE, COMMAND_AGENCY_SET, COMMAND_AGENCY_SHOW,
    COMMAND_AGENCY_CLEAR;
extern const Command COMMAND_PERSON_ADD, COMMAND_PERSON_LINK, COMMAND_PERSON_EDIT,
    COMMAND_PERSON_REMOVE, COMMAND_PERSON_LIST, COMMAND_TOKEN_ADD, COMMAND_TOKEN_REVOKE,
    COMMAND_TOKEN_LIST;
extern const Command COMMAND_SUGGEST, COMMAND_INDEX, COMMAND_SCHEMA, COMMAND_REPAIR,
    COMMAND_COMPLETIONS, COMMAND_MAN, COMMAND_DESCRIBE;

extern const Command COMMAND_MCP, COMMAND_FIGURES_STANDING, COMMAND_FIGURES_CHANGES,
    COMMAND_FIGURES_BRANDS, COMMAND_FIGURES_TOPICS, COMMAND_FIGURES_QUESTIONS,
    COMMAND_FIGURES_SOURCES, COMMAND_FIGURES_TONE, COMMAND_ANSWER_LIST, COMMAND_ANSWER_SHOW;

#define COMMANDS(...) ((const Command *const[]){__VA_ARGS__, NULL})

static const struct {
    const char *title;
    const Command *const *commands;
} GROUPS[] = {
    {"Start", COMMANDS(&COMMAND_DEMO, &COMMAND_SERVE, &COMMAND_PANEL_NEW, &COMMAND_PANEL_CHECK,
                       &COMMAND_PANEL_DIFF, &COMMAND_INIT)},
    {"Clients", COMMANDS(&COMMAND_CLIENT_NEW, &COMMAND_CLIENT_SHOW, &COMMAND_CLIENT_LIST,
                         &COMMAND_CLIENT_ADOPT, &COMMAND_CLIENT_FORGET, &COMMAND_CLIENT_RENAME,
                         &COMMAND_CLIENT_RENAME_CYCLE, &COMMAND_CLIENT_ARCHIVE,
                         &COMMAND_CLIENT_RESTORE, &COMMAND_HISTORY_IMPORT)},
    {"Track", COMMANDS(&COMMAND_SUBJECT_ADD, &COMMAND_SUBJECT_EDIT, &COMMAND_SUBJECT_REMOVE,
                       &COMMAND_SUBJECT_LIST)},
    {"Collect", COMMANDS(&COMMAND_PLAN, &COMMAND_STATUS, &COMMAND_CAPTURE, &COMMAND_CHATGPT_IMPORT,
                         &COMMAND_REPLIES_IMPORT)},
    {"Collect unattended",
     COMMANDS(&COMMAND_ENGINE_ADD, &COMMAND_ENGINE_KEY, &COMMAND_ENGINE_FORGET,
              &COMMAND_ENGINE_LIST, &COMMAND_ENGINE_TEST, &COMMAND_ENGINE_REMOVE,
              &COMMAND_COLLECT)},
    {"Be told", COMMANDS(&COMMAND_CHANNEL_ADD, &COMMAND_CHANNEL_EDIT, &COMMAND_CHANNEL_LIST,
                         &COMMAND_CHANNEL_TEST, &COMMAND_CHANNEL_REMOVE, &COMMAND_CHANNEL_RETRY,
                         &COMMAND_DIGEST)},
    {"Keep it running",
     COMMANDS(&COMMAND_CLIENT_CADENCE, &COMMAND_TRACK, &COMMAND_SCHEDULE, &COMMAND_AUTOTRACK)},
    {"Get a second opinion", COMMANDS(&COMMAND_JUDGE_ON, &COMMAND_JUDGE_OFF, &COMMAND_JUDGE)},
    {"Review", COMMANDS(&COMMAND_REVIEW_SAMPLE, &COMMAND_REVIEW_EXPORT, &COMMAND_REVIEW_IMPORT,
                        &COMMAND_AMEND, &COMMAND_VOID)},
    {"See who came", COMMANDS(&COMMAND_TRAFFIC_IMPORT, &COMMAND_TRAFFIC_SHOW,
                              &COMMAND_TRAFFIC_PAGES, &COMMAND_TRAFFIC_REMOVE)},
    {"Check claims", COMMANDS(&COMMAND_CLAIM_LIST, &COMMAND_CLAIM_SHOW, &COMMAND_CLAIM_CHECK,
                              &COMMAND_CLAIM_LAPSE)},
    {"Check the site", COMMANDS(&COMMAND_SITE_CHECK, &COMMAND_SITE_SHOW, &COMMAND_SITE_ROBOTS)},
    {"Record", COMMANDS(&COMMAND_DRAFT, &COMMAND_VALIDATE, &COMMAND_IMPORT)},
    {"Measure", COMMANDS(&COMMAND_REPORT, &COMMAND_COMPARE, &COMMAND_TREND, &COMMAND_MEMO,
                         &COMMAND_POSITIONS, &COMMAND_EXPORT)},
    {"Choose what to do", COMMANDS(&COMMAND_STEP_LIST, &COMMAND_STEP_PLAN, &COMMAND_STEP_DISMISS,
                                   &COMMAND_STEP_RESTORE)},
    {"Act", COMMANDS(&COMMAND_ACTION_ADD, &COMMAND_ACTION_IMPLEMENT, &COMMAND_ACTION_RETEST,
                     &COMMAND_ACTION_CLOSE, &COMMAND_ACTION_AMEND, &COMMAND_ACTION_LIST,
                     &COMMAND_VALIDATE_ACTIONS)},
    {"Hand over", COMMANDS(&COMMAND_VERIFY, &COMMAND_BUNDLE, &COMMAND_AGENCY_SET,
                           &COMMAND_AGENCY_SHOW, &COMMAND_AGENCY_CLEAR)},
    {"Work as a team", COMMANDS(&COMMAND_PERSON_ADD, &COMMAND_PERSON_LINK, &COMMAND_PERSON_EDIT,
                                &COMMAND_PERSON_REMOVE, &COMMAND_PERSON_LIST, &COMMAND_TOKEN_ADD,
                                &COMMAND_TOKEN_REVOKE, &COMMAND_TOKEN_LIST)},
    {"Ask questions", COMMANDS(&COMMAND_MCP, &COMMAND_FIGURES_STANDING, &COMMAND_FIGURES_CHANGES,
                               &COMMAND_FIGURES_BRANDS, &COMMAND_FIGURES_TOPICS,
                               &COMMAND_FIGURES_QUESTIONS, &COMMAND_FIGURES_SOURCES,
                               &COMMAND_FIGURES_TONE, &COMMAND_ANSWER_LIST, &COMMAND_ANSWER_SHOW)},
    {"Tools", COMMANDS(&COMMAND_SUGGEST, &COMMAND_INDEX, &COMMAND_SCHEMA, &COMMAND_REPAIR,
                       &COMMAND_COMPLETIONS, &COMMAND_MAN, &COMMAND_DESCRIBE)},
};

const Option *const COMMON_OPTIONS =
    OPTIONS({"json", NULL, "print the result and any problems as one JSON object"},
            {"threads", "N", "how many threads read journals (default: one a core)"},
            {"help", NULL, "show this help"});

static bool has_command(CommandGroups groups, const Operation *operation) {
    FOR_EACH (group, groups)
        FOR_EACH (command, group->commands)
            if ((*command)->operation == operation)
                return true;
    return false;
}

/* That of the commands with the same first word, else the last. */
static CommandGroup *group_for(CommandGroups groups, const char *name) {
    FOR_EACH (group, groups)
        FOR_EACH (command, group->commands)
            if (strncmp((*command)->name, name, strcspn(name, " ") + 1) == 0)
                return group;
    return &groups.items[groups.count - 1];
}

CommandGroups command_groups(Arena *arena) {
    CommandGroups groups = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(GROUPS); i++) {
        CommandGroup *group = LIST_ADD(arena, groups);
        group->title = GROUPS[i].title;
        for (const Command *const *command = GROUPS[i].commands; *command; command++)
            *LIST_ADD(arena, group->commands) = command_complete(*command, arena);
    }
    for (const Operation *const *operation = OPERATIONS; *operation; operation++) {
        if ((*operation)->is_for_pages || has_command(groups, *operation))
            continue;
        const Command *command = command_complete(&(Command){.operation = *operation}, arena);
        CommandGroup *group = group_for(groups, command->name);
        *LIST_ADD(arena, group->commands) = command;
    }
    return groups;
}

Commands commands_all(Arena *arena) {
    Commands all = {0};
    CommandGroups groups = command_groups(arena);
    FOR_EACH (group, groups)
        FOR_EACH (command, group->commands)
            *LIST_ADD(arena, all) = *command;
    return all;
}

TextList commands_words_after(const char *prefix, Arena *arena) {
    TextList words = {0};
    Commands all = commands_all(arena);
    FOR_EACH (command, all) {
        if (!g_str_has_prefix((*command)->name, prefix))
            continue;
        const char *rest = (*command)->name + strlen(prefix);
        *LIST_ADD(arena, words) = arena_strndup(arena, rest, strcspn(rest, " "));
    }
    return text_list_distinct(words, arena);
}

Options command_options(const Command *command, Arena *arena) {
    const Option *tables[] = {command->options, COMMON_OPTIONS};
    Options options = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Option *option = tables[i]; option && option->name; option++)
            *LIST_ADD(arena, options) = option;
    return options;
}
