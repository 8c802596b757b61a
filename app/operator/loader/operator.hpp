#pragma once

#include "app/operator/operator.hpp"

namespace berm {

// Works V-cycles from the pile at the machine's job's `from` to its `to`, or into a truck that stands there. With no
// job it takes the nearest high ground ahead, and dumps beside it. Null for a machine that is not a wheel loader.
std::unique_ptr<Operator> makeLoaderOperator(const Model& model, std::size_t machine);

}  // namespace berm
