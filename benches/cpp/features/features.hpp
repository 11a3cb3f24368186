// Every feature through tally.hpp, in a town of 200 entities and in one of 30,000.

#pragma once

#include "play.hpp"
#include "saves.hpp"
#include "stores.hpp"
#include "tools.hpp"

namespace features {

inline void rows(Report &report) {
    report.heading("small ns", "large ns", "cost", "    worst us  speed-up  in large");
    for (const auto group :
         {attribute_rows, effect_rows, consumption_and_flag_rows, transaction_and_observer_rows, entity_and_list_rows,
          section_rows, save_rows, slot_rows, replication_rows, definition_rows, inspection_rows}) {
        group(report);
    }
}

} // namespace features
