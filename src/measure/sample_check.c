#include "measure/sample_check.h"

void agreement_add(Agreement *agreement, Rate machine, Rate reviewer) {
    agreement->yes_yes += machine.count && reviewer.count;
    agreement->yes_no += machine.count && !reviewer.count;
    agreement->no_yes += !machine.count && reviewer.count;
    agreement->no_no += machine.of && !machine.count && !reviewer.count;
}

uint32_t agreement_differences(Agreement agreement) {
    return agreement.yes_no + agreement.no_yes;
}

Rate sample_check_agreed(const SampleCheck *check) {
    Rate agreed = {0};
    FOR_EACH (subject, check->subjects)
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
            Agreement agreement = subject->agreements[i];
            rate_add(&agreed,
                     (Rate){agreement.yes_yes + agreement.no_no, agreement_size(agreement)});
        }
    return agreed;
}

bool agreement_is_poor(Agreement agreement) {
    uint32_t differences = agreement_differences(agreement);
    return differences >= 2 &&
           (differences * 10 > agreement_size(agreement) || agreement_kappa(agreement) < 0.6);
}
