// Chooses the program that works a scenario's levers.
#pragma once

#include <memory>
#include <span>

#include "app/operator/operator.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {

enum class OperatorKind {
    script,  // follows the scenario's `controls`, and lets a truck that has none do its job
    demo,    // works each machine as its kind is worked
    idle,    // leaves every lever at rest
    pipe     // another program: see RemoteOperator
};

// Works the machines as `script` does, but for those whose controls another program has moved.
class RemoteOperator : public Operator {
public:
    // They stay until they are moved again. The first call takes the machine, with its levers at rest.
    virtual void move(std::size_t machine, std::span<const LeverMove> moves) = 0;

    virtual bool has(std::size_t machine) const = 0;
    virtual const Levers& levers(std::size_t machine) const = 0;  // of a machine that it has
    virtual const Switches& switches(std::size_t machine) const = 0;

    // Another, which goes on exactly as this one does from now.
    virtual std::unique_ptr<RemoteOperator> fork() = 0;
};

std::unique_ptr<RemoteOperator> makeRemoteOperator(const Scenario& scenario);

// Whether the machine is a truck with a job and no `controls`, which its own driver works while the others follow
// theirs.
bool hasOwnDriver(const Scenario& scenario, std::size_t machine);

// The operator does not refer to `scenario` afterwards. Throws an InputError if `demo` has no machine to work.
std::unique_ptr<Operator> makeOperator(OperatorKind kind, const Scenario& scenario);

}  // namespace berm
