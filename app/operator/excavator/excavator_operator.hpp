// The operator of an excavator.
#pragma once

#include "app/operator/operator.hpp"

namespace berm {

// Digs a trench ahead, and puts the spoil in a truck that stands in reach, or else beside the trench. It can take over
// from any pose. Null for a machine that is not an excavator. The machine's model must outlive it.
std::unique_ptr<Operator> makeExcavatorOperator(const Model& model, std::size_t machine);

}  // namespace berm
