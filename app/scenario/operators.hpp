// Chooses the program that works a scenario's levers.
#pragma once

#include <memory>

#include "app/operator/operator.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {

enum class OperatorKind {
    script,  // follows the scenario's `controls`, and lets a truck that has none do its job
    demo,    // works each machine as its kind is worked
    idle     // leaves every lever at rest
};

// Whether the machine is a truck with a job and no `controls`, which its own driver works while the others follow
// theirs.
bool hasOwnDriver(const Scenario& scenario, std::size_t machine);

// The operator does not refer to `scenario` afterwards. Throws an InputError if `demo` has no machine to work.
std::unique_ptr<Operator> makeOperator(OperatorKind kind, const Scenario& scenario);

}  // namespace berm
