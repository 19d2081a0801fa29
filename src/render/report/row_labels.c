#include "render/report/row_labels.h"

#include "base/text.h"

enum { NAMES_MAX = 8 };

typedef enum { PART_METHOD, PART_MODEL, PART_CONTEXT, PART_LOCATION, PARTS } ConditionPart;
enum { ALL_PARTS = (1 << PARTS) - 1 };

static const char *const METHOD_WORDS[] = {
    [METHOD_PUBLIC_INTERFACE] = TR_LATER("public interface"),
    [METHOD_API] = TR_LATER("API"),
};
static const char *const CONTEXT_WORDS[] = {
    [CONTEXT_FRESH_LOGGED_OUT] = TR_LATER("fresh logged-out session"),
    [CONTEXT_FRESH_LOGGED_IN] = TR_LATER("fresh logged-in session"),
    [CONTEXT_EXISTING_CONVERSATION] = TR_LATER("existing conversation"),
    [CONTEXT_API_STATELESS] = TR_LATER("no history"),
    [CONTEXT_API_STATEFUL] = TR_LATER("with history"),
    [CONTEXT_UNKNOWN] = TR_LATER("session context unknown"),
};
static const char *const INTENT_WORDS[] = {
    [INTENT_COMMERCIAL] = TR_LATER("commercial"),
    [INTENT_INFORMATIONAL] = TR_LATER("informational"),
    [INTENT_IDENTITY] = TR_LATER("identity"),
};

typedef struct {
    const Conditions *first;
    unsigned varying; /* a bit for each Part */
} VaryingConditions;

typedef struct {
    VaryingConditions all;
    VaryingConditions own; /* in the periods that the page is about */
} SurfaceUse;

typedef struct {
    const SubjectConditions *first;
    bool shared; /* by subjects that differ in id or kind */
} DomainUse;

struct RowLabels {
    Arena *arena;
    Interner *subjects;
    Interner *surfaces;
    Interner *domains;
    GHashTable *namesakes; /* for each label, a TextList of the surfaces that have it */
    LIST_OF(SurfaceUse) surface_uses;
    LIST_OF(DomainUse) domain_uses;
};

RowLabels *row_labels_new(Arena *arena) {
    RowLabels *labels = g_new(RowLabels, 1);
    *labels = (RowLabels){arena, interner_new(), interner_new(), interner_new(),
                          g_hash_table_new(g_str_hash, g_str_equal)};
    return labels;
}

void row_labels_free(RowLabels *labels) {
    interner_free(labels->subjects);
    interner_free(labels->surfaces);
    interner_free(labels->domains);
    g_hash_table_unref(labels->namesakes);
    g_free(labels);
}

bool subject_conditions_share_subject(const SubjectConditions *a, const SubjectConditions *b) {
    return text_equal(a->subject_id, b->subject_id) &&
           text_equal(a->subject_domain, b->subject_domain) &&
           text_equal(a->subject_kind, b->subject_kind);
}

static unsigned differing_parts(const Conditions *a, const Conditions *b) {
    bool moved = a->location != b->location || !text_equal(a->country, b->country);
    return (a->method != b->method) << PART_METHOD | !text_equal(a->model, b->model) << PART_MODEL |
           (a->context != b->context) << PART_CONTEXT | moved << PART_LOCATION;
}

static void add_namesake(RowLabels *labels, const char *surface) {
    char *label = (char *)surface_label(surface);
    TextList *alike = g_hash_table_lookup(labels->namesakes, label);
    if (!alike) {
        alike = ARENA_NEW(labels->arena, TextList, 1);
        g_hash_table_insert(labels->namesakes, label, alike);
    }
    *LIST_ADD(labels->arena, *alike) = surface;
}

static void add_to_variety(VaryingConditions *variety, const Conditions *conditions) {
    variety->first = variety->first ? variety->first : conditions;
    variety->varying |= differing_parts(variety->first, conditions);
}

static void add_surface(RowLabels *labels, const Conditions *conditions, bool is_own) {
    bool is_new = false;
    uint32_t number = interner_add(labels->surfaces, conditions->surface, &is_new);
    if (is_new) {
        *LIST_ADD(labels->arena, labels->surface_uses) = (SurfaceUse){0};
        add_namesake(labels, conditions->surface);
    }
    SurfaceUse *use = &labels->surface_uses.items[number];
    add_to_variety(&use->all, conditions);
    if (is_own)
        add_to_variety(&use->own, conditions);
}

static void add_domain(RowLabels *labels, const SubjectConditions *subject_conditions) {
    bool is_new = false;
    uint32_t number = interner_add(labels->domains, subject_conditions->subject_domain, &is_new);
    if (is_new)
        LIST_ADD(labels->arena, labels->domain_uses)->first = subject_conditions;
    DomainUse *use = &labels->domain_uses.items[number];
    use->shared |= !subject_conditions_share_subject(use->first, subject_conditions);
}

void row_labels_add(RowLabels *labels, const SubjectConditions *subject_conditions, bool is_own) {
    interner_add(labels->subjects, subject_conditions->subject_id, NULL);
    add_surface(labels, &subject_conditions->conditions, is_own);
    add_domain(labels, subject_conditions);
}

size_t row_labels_subject_count(const RowLabels *labels) {
    return interner_count(labels->subjects);
}

size_t row_labels_surface_count(const RowLabels *labels) {
    return labels->surface_uses.count;
}

static const char *location_text(const Conditions *conditions, Arena *arena) {
    switch (conditions->location) {
    case LOCATION_ACCOUNT_SETTING:
        return arena_printf(arena, TR("location %s by account"), conditions->country);
    case LOCATION_EXPLICIT_UI:
        return arena_printf(arena, TR("location %s on screen"), conditions->country);
    case LOCATION_OTHER_RECORDED:
        return arena_printf(arena, TR("location %s by other record"), conditions->country);
    default:
        return TR("location unknown");
    }
}

static const char *part_text(const Conditions *conditions, ConditionPart part, Arena *arena) {
    switch (part) {
    case PART_METHOD:
        return TR(METHOD_WORDS[conditions->method]);
    case PART_MODEL:
        return text_equal(conditions->model, MODEL_NOT_DISCLOSED)
                   ? TR("model not disclosed")
                   : arena_printf(arena, TR("model “%s”"), conditions->model);
    case PART_CONTEXT:
        return TR(CONTEXT_WORDS[conditions->context]);
    default:
        return location_text(conditions, arena);
    }
}

static const char *conditions_text(const Conditions *conditions, unsigned parts, Arena *arena) {
    const char *texts[PARTS];
    TextList list = {texts};
    for (ConditionPart part = 0; part < PARTS; part++)
        if (parts & 1U << part)
            texts[list.count++] = part_text(conditions, part, arena);
    return list.count ? arena_take(arena, text_list_join(list, ", ")) : NULL;
}

Cell row_labels_subject(const RowLabels *labels, const SubjectConditions *subject_conditions) {
    const char *domain = subject_conditions->subject_domain;
    const DomainUse *use = &labels->domain_uses.items[interner_find(labels->domains, domain)];
    if (!use->shared)
        return (Cell){use->first->subject_name, domain};
    return (Cell){subject_conditions->subject_name,
                  arena_printf(labels->arena, TR("%s, id %s, kind %s"), domain,
                               subject_conditions->subject_id, subject_conditions->subject_kind)};
}

const char *row_labels_surface_name(const RowLabels *labels, const char *surface) {
    const TextList *alike = g_hash_table_lookup(labels->namesakes, surface_label(surface));
    return surface_label_among(surface, alike ? *alike : (TextList){0});
}

Cell row_labels_surface(const RowLabels *labels, const SubjectConditions *subject_conditions) {
    const Conditions *conditions = &subject_conditions->conditions;
    uint32_t number = interner_find(labels->surfaces, conditions->surface);
    return (Cell){
        row_labels_surface_name(labels, conditions->surface),
        conditions_text(conditions, labels->surface_uses.items[number].all.varying, labels->arena)};
}

const char *row_label_text(Cell label, Arena *arena) {
    return label.note ? arena_printf(arena, "%s (%s)", label.text, label.note) : label.text;
}

Cell row_labels_segment(const RowLabels *labels, const Prompt *prompt) {
    const char *intent = TR(INTENT_WORDS[prompt->intent]);
    return (Cell){
        text_equal(prompt->cohort, INTENT_NAMES[prompt->intent])
            ? intent
            : arena_printf(labels->arena, "%s, %s",
                           text_equal(prompt->cohort, "general") ? TR("general") : prompt->cohort,
                           intent),
        arena_printf(labels->arena, TR("language %s, market %s"), prompt->language,
                     text_equal(prompt->market, "unspecified") ? TR("unspecified")
                                                               : prompt->market)};
}

const char *names_text(TextList names, Arena *arena) {
    TextList named = {names.items, MIN(names.count, NAMES_MAX)};
    const char *text = arena_take(arena, text_list_join(named, ", "));
    size_t rest = names.count - named.count;
    return rest ? arena_printf(arena, TR_PLURAL(rest, "%s and %s more", "%s and %s more"), text,
                               NUMBER(rest))
                : text;
}

Terms row_labels_conditions(const RowLabels *labels) {
    Arena *arena = labels->arena;
    g_autoptr(Interner) texts = interner_new();
    TextList *surfaces = ARENA_NEW(arena, TextList, labels->surface_uses.count);
    FOR_EACH (surface, labels->surface_uses) {
        const VaryingConditions *use = &surface->own;
        if (!use->first)
            continue;
        const char *shared = conditions_text(use->first, ALL_PARTS & ~use->varying, arena);
        shared = shared ? shared : "";
        const char *text =
            use->varying ? arena_printf(arena, TR("%s; the rest varies by row"), shared) : shared;
        TextList *alike = &surfaces[interner_add(texts, text, NULL)];
        *LIST_ADD(arena, *alike) = row_labels_surface_name(labels, use->first->surface);
    }
    Terms terms = {0};
    for (uint32_t i = 0; i < interner_count(texts); i++) {
        const char *name = interner_count(texts) == 1 ? TR("Conditions of every row")
                                                      : names_text(surfaces[i], arena);
        *LIST_ADD(arena, terms) = (Term){name, arena_strdup(arena, interner_text(texts, i))};
    }
    return terms;
}
