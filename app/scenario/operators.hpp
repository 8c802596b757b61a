// Chooses the program that works a scenario's levers.
#pragma once

#include <memory>

#include "app/operator/operator.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {

enum class OperatorKind {
    script,  // follows the scenario's `controls`
    demo,    // digs a trench
    idle     // leaves every lever at rest
};

// The operator does not refer to `scenario` afterwards. Throws an InputError if `demo` has no machine to work.
std::unique_ptr<Operator> makeOperator(OperatorKind kind, const Scenario& scenario);

}  // namespace berm
