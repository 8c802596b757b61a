// The operator of a dozer.
#pragma once

#include "app/operator/operator.hpp"

namespace berm {

// Pushes soil from the machine's job's start to its end, or straight ahead if it has none, and spreads it there. It
// works each slot several times, rips one that is hard, and then moves to the next. It can take over from any pose.
// Null for a machine that is not a dozer. The machine's model must outlive it.
std::unique_ptr<Operator> makeDozerOperator(const Model& model, std::size_t machine);

}  // namespace berm
