// tally.h as C99, in a translation unit beside the C++ ones.

#include "engine_macros.h"

#include "tally.h"
#include "tally/combiners.h"

int64_t gold_read_from_c(tally_world world);

int64_t gold_read_from_c(tally_world world) {
    tally_key gold = 0;
    int64_t value = 0;
    const int failed = tally_ledger_key(world, TALLY_TEXT("gold"), &gold) ||
                       tally_ledger_get(world, TALLY_NAME("p"), TALLY_KEY(gold), &value);
    return failed ? -1 : value;
}
