// Programs that work the levers. They see what a person could, and act only through Controls.
#pragma once

#include <memory>

#include "physics/world/world.hpp"

namespace berm {

class Operator {
public:
    virtual ~Operator() = default;

    // Called once before each step. `controls` has an entry for each machine, and holds the last step's levers.
    virtual void work(const World& world, Controls& controls) = 0;
};

// Works each machine at its own trade. It can take over from any pose.
std::unique_ptr<Operator> makeDemoOperator(const Model& model);

// For that machine alone. Null if there is none that can work it.
std::unique_ptr<Operator> makeDemoOperator(const Model& model, std::size_t machine);

// Whether the model has a machine that it can work. It leaves the others alone.
bool demoOperatorCanWork(const Model& model);

}  // namespace berm
