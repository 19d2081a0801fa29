#include "model/panel.h"

#include "base/embedded.h"
#include "base/os/digest.h"
#include "base/text.h"

const char *const INTENT_NAMES[] = {"commercial", "informational", "identity", NULL};

static const Shape INTENT_SHAPE = {SHAPE_CHOICE, .choices = INTENT_NAMES};
static const Member PROMPT_MEMBERS[] = {
    MEMBER(Prompt, id, "id", &FILLED_TEXT_SHAPE, "an id of the question's own, like b2b-en-01"),
    MEMBER(Prompt, text, "text", &FILLED_TEXT_SHAPE, "the question, word for word"),
    MEMBER(Prompt, cohort, "cohort", &FILLED_TEXT_SHAPE,
           "its topic, or the group of buyers who ask it"),
    MEMBER(Prompt, intent, "intent", &INTENT_SHAPE,
           "commercial for a buying question, identity for one that names the brand, or else "
           "informational"),
    MEMBER(Prompt, language, "language", &FILLED_TEXT_SHAPE, "the question's language, like en"),
    MEMBER(Prompt, market, "market", &FILLED_TEXT_SHAPE, "the intended market, like US"),
    MEMBER(Prompt, subject_kind, "subjectKind", &FILLED_TEXT_SHAPE,
           "the kind of company that could be the answer, like crm"),
    MEMBER(Prompt, persona, "persona", &FILLED_TEXT_SHAPE, "who asks it", .optional = true),
    MEMBER(Prompt, funnel_stage, "funnelStage", &FILLED_TEXT_SHAPE, "how near they are to buying",
           .optional = true),
    MEMBER(Prompt, tags, "tags", &TEXTS_SHAPE, "further topics and tags", .optional = true),
};
enum { SORTING_MEMBERS = 3 };
static const Shape PROMPT_SHAPE = {OBJECT_OF(Prompt, PROMPT_MEMBERS), KEEPING_UNKNOWN(Prompt)};
static const Shape PROMPTS_SHAPE = {SHAPE_LIST, .items = &PROMPT_SHAPE, .filled = true};
static const Shape RECORD_SHAPE_SHAPE = {SHAPE_COUNT, .most = 2};

static const Member PIN_MEMBERS[] = {
    MEMBER(PanelPin, version, "version", &TEXT_SHAPE, "the panel's version"),
    MEMBER(PanelPin, sha256, "sha256", &TEXT_SHAPE, "the SHA-256 of the panel's file"),
};
const Shape PANEL_PIN_SHAPE = {OBJECT_OF(PanelPin, PIN_MEMBERS), KEEPING_UNKNOWN(PanelPin)};
static const Shape PARENT_SHAPE = {OBJECT_OF(PanelPin, PIN_MEMBERS), KEEPING_UNKNOWN(PanelPin),
                                   .nullable = true};

static const Member PANEL_MEMBERS[] = {
    MEMBER(Panel, version, "version", &FILLED_TEXT_SHAPE,
           "a name that changes whenever a question does, like acme-2027-01.v1"),
    MEMBER(Panel, record_shape, "recordShape", &RECORD_SHAPE_SHAPE,
           "2, or 1 for records with no ranking and no fact checks", .optional = true),
    MEMBER(Panel, sample, "sample", &BOOL_SHAPE, "true when the data is invented",
           .optional = true),
    MEMBER(Panel, identity_subject, "identitySubject", &SUBJECT_OR_NULL_SHAPE,
           "the company that the identity questions name", .optional = true),
    MEMBER(Panel, other_kinds, "subjectKinds", &TEXTS_SHAPE,
           "any kinds that the observation schema should list besides the questions' own",
           .optional = true),
    MEMBER(Panel, parent, "parent", &PARENT_SHAPE, "the panel that this one revises",
           .optional = true),
    MEMBER(Panel, retired_ids, "retiredIds", &TEXTS_SHAPE,
           "the ids of questions that earlier versions dropped", .optional = true),
    MEMBER(Panel, prompts, "prompts", &PROMPTS_SHAPE, "the questions, one object each"),
};

const Shape PANEL_SHAPE = {
    OBJECT_OF(Panel, PANEL_MEMBERS), KEEPING_UNKNOWN(Panel),
    .schema = "{\"if\": {\"properties\": {\"prompts\": {\"type\": \"array\", \"contains\":"
              " {\"type\": \"object\", \"properties\": {\"intent\": {\"const\": \"identity\"}}}}}},"
              " \"then\": {\"required\": [\"identitySubject\"],"
              " \"properties\": {\"identitySubject\": {\"type\": \"object\"}}}}"};

static void check_control(const Panel *panel, const Prompt *prompt, Check *check) {
    if (!panel->identity_subject)
        check_report(check, RULE_SCHEMA, "/identitySubject",
                     "The question %s is an identity control, but there is no identitySubject.\n"
                     "Add identitySubject, with the brand's id, name, kind and domain.",
                     QUOTE(prompt->id));
    else if (!text_equal(prompt->subject_kind, panel->identity_subject->kind))
        check_report(check, RULE_SUBJECT_MISMATCH,
                     POINTER(check, "/prompts/%td/subjectKind", prompt - panel->prompts.items),
                     "The identity control %s is for the kind %s, but identitySubject is a %s.\n"
                     "Give both the same kind.",
                     QUOTE(prompt->id), QUOTE(prompt->subject_kind),
                     QUOTE(panel->identity_subject->kind));
}

static uint32_t number_segment(Interner *segments, const Prompt *prompt) {
    /* 0xFF never occurs in UTF-8. */
    g_autofree char *key = g_strjoin("\xFF", prompt->cohort, INTENT_NAMES[prompt->intent],
                                     prompt->language, prompt->market, prompt->subject_kind, NULL);
    return interner_add(segments, key, NULL);
}

static void index_prompts(Panel *panel, Check *check) {
    g_autoptr(Interner) segments = interner_new();
    panel->prompt_ids = interner_new();
    FOR_EACH (prompt, panel->prompts) {
        bool is_new = false;
        interner_add(panel->prompt_ids, prompt->id, &is_new);
        if (!is_new)
            check_report(check, RULE_DUPLICATE_ID,
                         POINTER(check, "/prompts/%td/id", prompt - panel->prompts.items),
                         "Two questions have the id %s.\nGive each question an id of its own.",
                         QUOTE(prompt->id));
        if (prompt_is_control(prompt))
            check_control(panel, prompt, check);
        prompt->segment = number_segment(segments, prompt);
    }
    panel->segment_count = interner_count(segments);
}

/* A frozen panel may hold members of a user's own under the names of the last three, in any form.
 * It is then read with those kept as they are. */
static Panel *read_panel(const char *bytes, size_t length, Check *check) {
    Shape prompt = PROMPT_SHAPE, prompts = PROMPTS_SHAPE, panel = PANEL_SHAPE;
    Member members[G_N_ELEMENTS(PANEL_MEMBERS)];
    memcpy(members, PANEL_MEMBERS, sizeof members);
    prompt.member_count -= SORTING_MEMBERS;
    prompts.items = &prompt;
    members[G_N_ELEMENTS(members) - 1].shape = &prompts;
    panel.members = members;
    bool fits = shape_read_file(&PANEL_SHAPE, bytes, length, &(Check){.arena = check->arena});
    return shape_read_file(fits ? &PANEL_SHAPE : &panel, bytes, length, check);
}

Panel *panel_parse(const char *bytes, size_t length, const char *file, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    Check check = {problems, IN_FILE(file), arena};
    g_autoptr(Panel) panel = read_panel(bytes, length, &check);
    if (!panel)
        return NULL;
    panel->arena = g_steal_pointer(&arena);
    panel->record_shape = panel->record_shape ? panel->record_shape : 2;
    panel->bytes = arena_strndup(panel->arena, bytes, length);
    panel->length = length;
    panel->sha256 = arena_strdup(panel->arena, digest_of_bytes(bytes, length).hex);
    if (panel->identity_subject)
        panel->identity_domain = subject_check_domain(panel->identity_subject->domain,
                                                      "/identitySubject/domain", &check);
    index_prompts(panel, &check);
    return check.errors ? NULL : g_steal_pointer(&panel);
}

const char *panel_builtin_text(const char *name) {
    if (text_equal(name, "v1"))
        return embedded_text("panels/v1.json");
    return text_equal(name, "v2") ? embedded_text("panels/v2.json") : NULL;
}

bool panel_is_builtin(const Panel *panel) {
    return text_equal(panel->bytes, panel_builtin_text("v1")) ||
           text_equal(panel->bytes, panel_builtin_text("v2"));
}

void panel_free(Panel *panel) {
    if (!panel)
        return;
    interner_free(panel->prompt_ids);
    arena_free(panel->arena);
}

const Prompt *panel_find_prompt(const Panel *panel, const char *id) {
    uint32_t number = interner_find(panel->prompt_ids, id);
    return number == NOT_INTERNED ? NULL : &panel->prompts.items[number];
}

const Prompt *panel_check_prompt(const Panel *panel, const char *id, Rule rule, const char *pointer,
                                 Check *check) {
    const Prompt *found = panel_find_prompt(panel, id);
    if (found)
        return found;
    TextList ids = {0};
    if (check->problems)
        FOR_EACH (prompt, panel->prompts)
            *LIST_ADD(check->arena, ids) = prompt->id;
    check_report(check, rule, pointer,
                 "The panel %s has no question %s.\n%sUse one of its ids, like %s.", panel->version,
                 QUOTE(id), DID_YOU_MEAN(id, ids), QUOTE(panel->prompts.items[0].id));
    return NULL;
}

bool panel_check_version(const Panel *panel, const char *version, Check *check) {
    return text_equal(version, panel->version) ||
           check_report(check, RULE_PANEL_MISMATCH, "/panelVersion",
                        "The record is for the panel %s, but the panel in use is %s.\n"
                        "Name the record's own panel with " NAME_FIELD_AS(
                            "panel", "FILE") ". Versions are never mixed.",
                        QUOTE(version), QUOTE(panel->version));
}

static bool prompt_equal(const Prompt *a, const Prompt *b) {
    return b && text_equal(a->text, b->text) && text_equal(a->cohort, b->cohort) &&
           a->intent == b->intent && text_equal(a->language, b->language) &&
           text_equal(a->market, b->market) && text_equal(a->subject_kind, b->subject_kind);
}

const Prompt *panel_find_alike(const Panel *panel, const Prompt *other) {
    const Prompt *own = panel_find_prompt(panel, other->id);
    return own == other || prompt_equal(other, own) ? own : NULL;
}

bool panel_is_child(const Panel *panel, const Panel *parent) {
    return panel->parent && panel->sample == parent->sample &&
           text_equal(panel->parent->sha256, parent->sha256);
}

/* The id of a question that `other` lacks, or asks differently. */
static const char *find_difference(const Panel *panel, const Panel *other) {
    FOR_EACH (prompt, panel->prompts)
        if (!panel_find_alike(other, prompt))
            return prompt->id;
    return NULL;
}

bool panel_check_same(const Panel *panel, const Panel *other, const char *other_file,
                      Problems *problems) {
    if (!text_equal(panel->version, other->version))
        return problems_add(problems, RULE_PANEL_CONFLICT, IN_FILE(other_file),
                            "This panel is %s, but the other in use is %s.\n"
                            "Use one panel throughout. Versions are never mixed.",
                            QUOTE(other->version), QUOTE(panel->version));
    const char *id = find_difference(panel, other);
    id = id ? id : find_difference(other, panel);
    if (!id && panel->sample == other->sample && panel->record_shape == other->record_shape &&
        text_equal(panel->identity_domain, other->identity_domain))
        return true;
    return problems_add(problems, RULE_PANEL_CONFLICT, IN_FILE(other_file),
                        "Two panels are both called %s, but differ in %s%s.\n"
                        "Use the same panel for both, or give the changed one a new version.",
                        QUOTE(panel->version), id ? "the question " : "",
                        id ? QUOTE(id) : "sample, recordShape or identitySubject");
}
