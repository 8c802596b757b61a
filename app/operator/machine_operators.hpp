// The operators of single machines. Each gives null for a machine that is not of its kind, and sets only its own
// machine's controls. The machine's model must outlive it.
#pragma once

#include "app/operator/operator.hpp"

namespace berm {

// Digs a trench ahead, and puts the spoil in a truck that stands in reach, or else beside the trench. It can take over
// from any pose.
std::unique_ptr<Operator> makeExcavatorOperator(const Model& model, std::size_t machine);

}  // namespace berm
