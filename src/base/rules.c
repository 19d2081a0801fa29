#include "base/rules.h"

#define RULE_ROW(name, id, gravity) {id, GRAVITY_##gravity},
static const struct {
    const char *id;
    Gravity gravity;
} ROWS[] = {RULES(RULE_ROW)};

const char *rule_id(Rule rule) {
    return ROWS[rule].id;
}

Gravity rule_gravity(Rule rule) {
    return ROWS[rule].gravity;
}
