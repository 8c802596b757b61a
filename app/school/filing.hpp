// Puts attempts into the records.
#pragma once

#include <string>
#include <vector>

#include "app/recording/event.hpp"
#include "app/records/records.hpp"

namespace berm {

// With the comments among `events`, bar those before a take-over, which are the earlier attempt's.
RecordId fileAttempt(Records& records, const Sitting& sitting, const Score& score, const std::vector<Event>& events);

// Saves those that a kill or a power cut left unsaved, and returns a line for the user on each. One that another seat
// is still making, or that cannot be read, stays among the unsaved.
std::vector<std::string> recoverAttempts(Records& records);

}  // namespace berm
