#include "workflow/setup/panel_making.h"

#include "base/text.h"
#include "workflow/setup/panel_lint.h"
#include "workflow/setup/question_languages.h"

static const char *const DEFAULTS[TRAITS] = {"general", "commercial", "en", "unspecified",
                                             "company"};

typedef struct {
    const PanelRequest *request;
    const char *given[TRAITS]; /* the request's, as a panel spells them */
    QuestionList *list;
    Panel draft;
    TextList *assumed;
    Check *check;
} PanelBuilder;

static const char *trait_of(const Prompt *prompt, Trait trait) {
    const char *values[TRAITS] = {prompt->cohort, INTENT_NAMES[prompt->intent], prompt->language,
                                  prompt->market, prompt->subject_kind};
    return values[trait];
}

static void assume(const PanelBuilder *builder, const char *sentence) {
    *LIST_ADD(builder->check->arena, *builder->assumed) = sentence;
}

static void parse_given(PanelBuilder *builder) {
    for (Trait trait = 0; trait < TRAITS; trait++) {
        const char *typed = builder->request->traits[trait];
        builder->given[trait] = typed ? trait_parse(trait, typed, builder->check->arena) : NULL;
        if (typed &&
            (!builder->given[trait] ||
             (trait == TRAIT_INTENT && text_equal(builder->given[trait], INTENT_NAVIGATIONAL))))
            check_report(builder->check, RULE_USAGE, NULL, "The %s %s is unclear.\n%s",
                         TRAIT_NAMES[trait], QUOTE(typed), trait_remedy(trait));
    }
}

/* The brand's kind is set later, from the questions. NULL for a parent that had no brand, or after
 * a problem. */
static Subject *make_brand(const PanelRequest *request, Check *check) {
    const Subject *old = request->parent ? request->parent->identity_subject : NULL;
    if (request->parent && !old && !request->brand && !request->domain)
        return NULL;
    Subject *brand = ARENA_NEW(check->arena, Subject, 1);
    *brand = old ? *old : *brand;
    if (request->brand)
        brand->name = g_strstrip(arena_strdup(check->arena, request->brand));
    if (text_is_blank(brand->name) || !(request->domain || old)) {
        check_report(check, RULE_USAGE, NULL,
                     "A panel needs its brand's name and site.\n"
                     "Give both, like " NAME_FIELD_AS("brand", "Acme") " and " NAME_FIELD_AS(
                         "domain", "acme.example") ".");
        return NULL;
    }
    if (request->domain)
        brand->domain = subject_check_typed_domain(request->domain, check);
    subject_note_shared_domain(brand->domain, check);
    /* A new name or a new site is still the same company. Both at once are another. */
    if (brand->domain && (!old || (!text_equal(brand->name, old->name) &&
                                   !text_equal(brand->domain, request->parent->identity_domain))))
        brand->id = request->brand_id ? request->brand_id
                                      : subject_make_id(brand->name, brand->domain, check->arena);
    return brand;
}

static const char *next_version(const char *version, Arena *arena) {
    const char *mark = strrchr(version, 'v');
    guint64 number = 0;
    if (mark && (mark == version || !g_ascii_isalnum(mark[-1])) &&
        g_ascii_string_to_unsigned(mark + 1, 10, 0, G_MAXUINT32, &number, NULL))
        return arena_printf(arena, "%.*sv%llu", (int)(mark - version), version,
                            (unsigned long long)number + 1);
    return arena_printf(arena, "%s.v2", version);
}

static const char *make_version(const PanelRequest *request, const Subject *brand, Check *check) {
    const Panel *parent = request->parent;
    if (parent && text_equal(request->version, parent->version))
        check_report(check, RULE_PANEL_CONFLICT, NULL,
                     "The earlier panel is already called %s.\n"
                     "Give the new one another version, or none to have it numbered.",
                     QUOTE(parent->version));
    if (request->version)
        return request->version;
    return parent ? next_version(parent->version, check->arena)
                  : arena_printf(check->arena, "%s-%.7s.v1", brand->id,
                                 DAY_TEXT(time_day(check->now)));
}

static bool is_navigational(const Question *question) {
    return text_equal(question->traits[TRAIT_INTENT], INTENT_NAVIGATIONAL);
}

static bool agrees(const Question *question, const Prompt *old) {
    for (Trait trait = 0; trait < TRAITS; trait++)
        if (question->traits[trait] && !text_equal(question->traits[trait], trait_of(old, trait)))
            return false;
    return true;
}

/* A panel whose cohorts are personas keeps them, or none of its questions would pair with itself.
 * The topic then becomes a tag. */
static void keep_persona_as_cohort(Question *question, const Prompt *old, Arena *arena) {
    const char *topic = question->traits[TRAIT_COHORT];
    if (!topic || !text_equal(question->persona, old->cohort) || text_equal(topic, old->cohort))
        return;
    TextList tags = {0};
    *LIST_ADD(arena, tags) = topic;
    FOR_EACH (tag, question->tags)
        *LIST_ADD(arena, tags) = *tag;
    question->tags = text_list_distinct(tags, arena);
    question->traits[TRAIT_COHORT] = old->cohort;
}

/* An unchanged question keeps all that neither the file nor the request says anew. */
static void inherit(const PanelBuilder *builder, Question *question, const Prompt *old) {
    question->id = old->id;
    keep_persona_as_cohort(question, old, builder->check->arena);
    question->persona = question->persona ? question->persona : old->persona;
    question->funnel_stage = question->funnel_stage ? question->funnel_stage : old->funnel_stage;
    question->tags = question->tags.items ? question->tags : old->tags;
    for (Trait trait = 0; trait < TRAITS; trait++)
        if (!question->traits[trait] &&
            (!builder->given[trait] || (trait == TRAIT_INTENT && prompt_is_control(old))))
            question->traits[trait] = trait_of(old, trait);
}

/* Gives each question with no id that of an unclaimed old one with its wording. */
static void match_wording(const PanelBuilder *builder, GHashTable *unclaimed, bool exactly) {
    FOR_EACH (question, builder->list->questions) {
        GQueue *olds = question->id ? NULL : g_hash_table_lookup(unclaimed, question->text);
        GList *link = olds ? olds->head : NULL;
        while (link && exactly && !agrees(question, link->data))
            link = link->next;
        if (!link)
            continue;
        inherit(builder, question, link->data);
        g_queue_delete_link(olds, link);
    }
}

static void follow_parent(const PanelBuilder *builder, const Panel *parent) {
    g_autoptr(Interner) claimed = interner_new();
    TextList retired = text_list_sorted(parent->retired_ids, builder->check->arena);
    FOR_EACH (question, builder->list->questions) {
        if (!question->id)
            continue;
        interner_add(claimed, question->id, NULL);
        const Prompt *old = panel_find_prompt(parent, question->id);
        builder->check->place.line = question->line;
        if (old && text_equal(old->text, question->text))
            inherit(builder, question, old);
        else if (old || text_list_search(retired, question->id))
            check_report(builder->check, RULE_PANEL_CONFLICT, NULL,
                         "The id %s already stood for %s.\n"
                         "Other wording needs another id: write one, or empty the cell.",
                         QUOTE(question->id),
                         old ? QUOTE(old->text) : "a question that was dropped");
    }
    g_autoptr(GHashTable) unclaimed =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    FOR_EACH (old, parent->prompts) {
        if (interner_find(claimed, old->id) != NOT_INTERNED)
            continue;
        if (!g_hash_table_contains(unclaimed, old->text))
            g_hash_table_insert(unclaimed, (char *)old->text, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(unclaimed, old->text), old);
    }
    match_wording(builder, unclaimed, true);
    match_wording(builder, unclaimed, false);
}

/* Numbers the questions that have no id, past every id that any version of the panel has used. */
static void settle_ids(PanelBuilder *builder) {
    Check *check = builder->check;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (question, builder->list->questions) {
        const Question *first = question->id ? g_hash_table_lookup(taken, question->id) : NULL;
        check->place.line = question->line;
        if (first)
            check_report(check, RULE_DUPLICATE_ID, NULL,
                         "The id %s is also on line %zu.\nGive each question an id of its own.",
                         QUOTE(question->id), first->line);
        else if (question->id)
            g_hash_table_insert(taken, (char *)question->id, question);
    }
    const Panel *parent = builder->request->parent;
    if (parent) {
        FOR_EACH (id, parent->retired_ids)
            if (g_hash_table_add(taken, (char *)*id))
                *LIST_ADD(check->arena, builder->draft.retired_ids) = *id;
        FOR_EACH (old, parent->prompts)
            if (g_hash_table_add(taken, (char *)old->id))
                *LIST_ADD(check->arena, builder->draft.retired_ids) = old->id;
    }
    size_t number = 0;
    FOR_EACH (question, builder->list->questions)
        while (!question->id) {
            const char *id = arena_printf(check->arena, "q%zu", ++number);
            question->id = g_hash_table_contains(taken, id) ? NULL : id;
        }
}

static void mark_controls(const PanelBuilder *builder, const Subject *brand) {
    Arena *arena = builder->check->arena;
    TextList texts = {0};
    FOR_EACH (question, builder->list->questions)
        *LIST_ADD(arena, texts) = question->text;
    brand = roster_present_subject(builder->request->roster, brand);
    const Maybe *named = panel_find_brand(brand, texts, arena);
    size_t count = 0;
    FOR_EACH (question, builder->list->questions) {
        Maybe names = *named++;
        if (names == MAYBE_NO || (question->traits[TRAIT_INTENT] && !is_navigational(question)))
            continue;
        question->traits[TRAIT_INTENT] = INTENT_NAMES[INTENT_IDENTITY];
        count++;
        builder->check->place.line = question->line;
        if (names == MAYBE_UNKNOWN)
            check_report(
                builder->check, RULE_LIKELY_SLIP, NULL,
                "%s is taken to name %s, and so is set apart as a question about the brand.\n"
                "If that is an everyday word here, give the question an intent in a column.",
                QUOTE(question->text), QUOTE(brand->name));
    }
    if (count)
        assume(builder, arena_printf(arena, "The intent is identity for %s naming %s.",
                                     COUNTED(count, "question"), brand->name));
}

/* The value that all of the parent's questions share, controls aside; or NULL. */
static const char *shared_trait(const Panel *parent, Trait trait) {
    const char *shared = NULL;
    FOR_EACH (old, parent->prompts) {
        if (prompt_is_control(old))
            continue;
        if (shared && !text_equal(shared, trait_of(old, trait)))
            return NULL;
        shared = trait_of(old, trait);
    }
    return shared;
}

static void fill_trait(const PanelBuilder *builder, Trait trait, const char *fallback) {
    const char *value = builder->given[trait] ? builder->given[trait] : fallback;
    size_t count = 0;
    FOR_EACH (question, builder->list->questions)
        if (!question->traits[trait]) {
            question->traits[trait] = value;
            count++;
        }
    if (count && !builder->given[trait])
        assume(builder, arena_printf(builder->check->arena, "The %s is %s for %s.",
                                     TRAIT_NAMES[trait], value, COUNTED(count, "question")));
}

static bool is_control(const Question *question) {
    return text_equal(question->traits[TRAIT_INTENT], INTENT_NAMES[INTENT_IDENTITY]);
}

/* The kind of its controls, else the one asked for, else the first that the panel has. */
static const char *choose_brand_kind(const PanelBuilder *builder, const Subject *brand) {
    const char *first = NULL;
    FOR_EACH (question, builder->list->questions) {
        const char *kind = question->traits[TRAIT_KIND];
        if (kind && is_control(question))
            return kind;
        first = first ? first : kind;
    }
    if (builder->given[TRAIT_KIND])
        return builder->given[TRAIT_KIND];
    return brand->kind ? brand->kind : first ? first : DEFAULTS[TRAIT_KIND];
}

static void settle_traits(const PanelBuilder *builder, Subject *brand) {
    const Panel *parent = builder->request->parent;
    if (brand) {
        mark_controls(builder, brand);
        brand->kind = choose_brand_kind(builder, brand);
    }
    FOR_EACH (question, builder->list->questions)
        if (is_navigational(question))
            question->traits[TRAIT_INTENT] = INTENT_NAMES[INTENT_INFORMATIONAL];
    for (Trait trait = 0; trait < TRAITS; trait++) {
        const char *value = parent ? shared_trait(parent, trait) : NULL;
        value = trait == TRAIT_KIND && brand ? brand->kind : value;
        const char *told = trait == TRAIT_LANGUAGE && !builder->given[trait]
                               ? question_languages_settle(builder->list, value, builder->check)
                               : NULL;
        if (told)
            assume(builder, told);
        fill_trait(builder, trait, value ? value : DEFAULTS[trait]);
    }
}

static Prompt make_prompt(const Question *question, const Panel *parent) {
    const Prompt *old = parent ? panel_find_prompt(parent, question->id) : NULL;
    const char *const *traits = question->traits;
    Intent intent = 0;
    while (!text_equal(INTENT_NAMES[intent], traits[TRAIT_INTENT]))
        intent++;
    return (Prompt){question->id,
                    question->text,
                    traits[TRAIT_COHORT],
                    intent,
                    traits[TRAIT_LANGUAGE],
                    traits[TRAIT_MARKET],
                    traits[TRAIT_KIND],
                    old ? old->unknown : (UnknownMembers){0},
                    question->persona,
                    question->funnel_stage,
                    question->tags.count ? question->tags : (TextList){0}};
}

/* The draft is written out and read back, so that it passes the checks of any panel file. */
static Panel *freeze(PanelBuilder *builder) {
    Check *check = builder->check;
    size_t *lines = ARENA_NEW(check->arena, size_t, builder->list->questions.count);
    FOR_EACH (question, builder->list->questions) {
        lines[builder->draft.prompts.count] = question->line;
        *LIST_ADD(check->arena, builder->draft.prompts) =
            make_prompt(question, builder->request->parent);
    }
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    shape_write(&writer, NULL, &PANEL_SHAPE, &builder->draft);
    g_autoptr(Panel) panel = panel_parse(text->str, text->len, check->place.file, check->problems);
    if (panel)
        panel_lint(panel, roster_present_subject(builder->request->roster, panel->identity_subject),
                   lines, check);
    return check->errors ? NULL : g_steal_pointer(&panel);
}

Panel *panel_make(const PanelRequest *request, TextList *assumed, Arena *arena, const Job *job) {
    Check check = {job->problems, .arena = arena, .now = job->now};
    PanelBuilder builder = {request, .assumed = assumed, .check = &check};
    parse_given(&builder);
    Subject *brand = make_brand(request, &check);
    if (check.errors)
        return NULL;
    const Panel *parent = request->parent;
    builder.draft = (Panel){make_version(request, brand, &check), parent ? parent->record_shape : 2,
                            request->sample || (parent && parent->sample), brand};
    check.place.file = request->file;
    builder.list =
        request->list ? request->list : question_list_read(request->bytes, request->length, &check);
    if (!builder.list)
        return NULL;
    if (builder.list->legacy)
        assume(&builder, "The file is not UTF-8, and was read as Windows-1252: check the accents.");
    PanelPin pin = {parent ? parent->version : NULL, parent ? parent->sha256 : NULL};
    if (parent) {
        builder.draft.parent = &pin;
        builder.draft.other_kinds = parent->other_kinds;
        builder.draft.unknown = parent->unknown;
        follow_parent(&builder, parent);
    }
    settle_ids(&builder);
    settle_traits(&builder, brand);
    return check.errors ? NULL : freeze(&builder);
}
