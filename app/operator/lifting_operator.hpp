// An excavator as a crane.
#pragma once

#include "app/operator/operator.hpp"

namespace berm {

// Lifts the prop or block that starts within 1 m of the job's `from`, and sets it down at `to`, without travelling.
// Null unless the machine is an excavator with a lifting eye and such a job.
std::unique_ptr<Operator> makeLiftingOperator(const Model& model, std::size_t machine);

}  // namespace berm
