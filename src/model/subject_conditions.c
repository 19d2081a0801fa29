#include "model/subject_conditions.h"

#include "base/interner.h"
#include "base/text.h"

struct SubjectTable {
    Arena *arena;
    GString *key; /* scratch */
    Interner *keys;
    GPtrArray *rows; /* numbered as `keys` are */
    Interner *subjects_on_surfaces;
    GHashTable *spellings; /* of subject ids, by domain and folded id */
};

int subject_conditions_compare_subjects(const SubjectConditions *a, const SubjectConditions *b) {
    int order = strcmp(a->subject_id, b->subject_id);
    order = order ? order : strcmp(a->subject_domain, b->subject_domain);
    order = order ? order : strcmp(a->subject_kind, b->subject_kind);
    return order ? order : a->control - b->control;
}

int subject_conditions_compare(const SubjectConditions *a, const SubjectConditions *b) {
    int order = subject_conditions_compare_subjects(a, b);
    return order ? order : conditions_compare(&a->conditions, &b->conditions);
}

static SubjectTable *table_of(Interner *keys, Interner *subjects_on_surfaces) {
    SubjectTable *table = g_new(SubjectTable, 1);
    *table = (SubjectTable){
        arena_new(),       g_string_new(""),     keys,
        g_ptr_array_new(), subjects_on_surfaces, g_hash_table_new(g_str_hash, g_str_equal)};
    return table;
}

SubjectTable *subject_table_new(void) {
    return table_of(interner_new(), interner_new());
}

static void copy_spelling(void *key, void *spelling, void *spellings) {
    g_hash_table_insert(spellings, key, spelling);
}

SubjectTable *subject_table_copy(const SubjectTable *original) {
    SubjectTable *table =
        table_of(interner_copy(original->keys), interner_copy(original->subjects_on_surfaces));
    for (guint i = 0; i < original->rows->len; i++) {
        SubjectRow *row = ARENA_NEW(table->arena, SubjectRow, 1);
        *row = *subject_table_get(original, i);
        g_ptr_array_add(table->rows, row);
    }
    g_hash_table_foreach(original->spellings, copy_spelling, table->spellings);
    return table;
}

void subject_table_free(SubjectTable *table) {
    interner_free(table->keys);
    interner_free(table->subjects_on_surfaces);
    g_hash_table_unref(table->spellings);
    g_ptr_array_unref(table->rows);
    g_string_free(table->key, TRUE);
    arena_free(table->arena);
    g_free(table);
}

static SubjectConditions copy_subject_conditions(const Observation *o, Arena *arena) {
    SubjectConditions subject_conditions = {
        arena_strdup(arena, o->subject.id), arena_strdup(arena, o->subject.name),
        arena_strdup(arena, o->domain),     o->prompt->subject_kind,
        prompt_is_control(o->prompt),       o->conditions};
    subject_conditions.conditions.surface = arena_strdup(arena, o->conditions.surface);
    subject_conditions.conditions.model = arena_strdup(arena, o->conditions.model);
    subject_conditions.conditions.country = arena_strdup(arena, o->conditions.country);
    return subject_conditions;
}

static void check_spelling(SubjectTable *table, const SubjectConditions *subject_conditions,
                           Check *check) {
    g_autofree char *folded = g_strstrip(g_ascii_strdown(subject_conditions->subject_id, -1));
    char *key = arena_printf(table->arena, "%s %s", subject_conditions->subject_domain, folded);
    const char *earlier = g_hash_table_lookup(table->spellings, key);
    if (!earlier)
        g_hash_table_insert(table->spellings, key, (char *)subject_conditions->subject_id);
    else if (strcmp(earlier, subject_conditions->subject_id) != 0)
        check_report(check, RULE_LIKELY_SLIP, "/subject/id",
                     "The subject %s is counted apart from %s, on the same domain.\nIf they are "
                     "one company, spell the id the same way.",
                     QUOTE(subject_conditions->subject_id), QUOTE(earlier));
}

uint32_t subject_table_add(SubjectTable *table, const Observation *o, const Roster *roster,
                           bool *changed, Check *check) {
    const Conditions *conditions = &o->conditions;
    const char choices[] = {(char)conditions->method, (char)conditions->context,
                            (char)conditions->location, (char)prompt_is_control(o->prompt)};
    const char *const parts[] = {
        o->subject.id,           o->domain,         conditions->surface,
        o->prompt->subject_kind, conditions->model, conditions->country ? conditions->country : ""};
    size_t ends[G_N_ELEMENTS(parts) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        ends[i + 1] = ends[i] + strlen(parts[i]) + 1;
    GString *key = g_string_set_size(table->key, ends[G_N_ELEMENTS(parts)] + sizeof choices);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        memcpy(key->str + ends[i], parts[i], ends[i + 1] - ends[i]);
    memcpy(key->str + key->len - sizeof choices, choices, sizeof choices);
    size_t subject_on_surface = ends[3];

    uint32_t number = interner_add_bytes(table->keys, key->str, key->len, changed);
    if (*changed) {
        SubjectRow *row = ARENA_NEW(table->arena, SubjectRow, 1);
        *row = (SubjectRow){
            copy_subject_conditions(o, table->arena),
            interner_add_bytes(table->subjects_on_surfaces, key->str, subject_on_surface, NULL),
            roster ? roster_find(roster, o->subject.id) : NULL};
        if (row->tracked)
            row->key.subject_name = arena_strdup(table->arena, row->tracked->subject.name);
        check_spelling(table, &row->key, check);
        g_ptr_array_add(table->rows, row);
    }
    SubjectRow *row = table->rows->pdata[number];
    if (!row->tracked && strcmp(o->subject.name, row->key.subject_name) < 0) {
        row->key.subject_name = arena_strdup(table->arena, o->subject.name);
        *changed = true;
    }
    return number;
}

size_t subject_table_count(const SubjectTable *table) {
    return table->rows->len;
}

const SubjectRow *subject_table_get(const SubjectTable *table, uint32_t number) {
    return table->rows->pdata[number];
}
