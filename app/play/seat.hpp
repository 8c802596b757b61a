// Decides who works the levers: the user, the demo operator or the scenario.
#pragma once

#include <memory>
#include <optional>

#include "app/scenario/operators.hpp"
#include "app/ui/status.hpp"
#include "input/hands.hpp"

namespace berm {

// A program works every machine, until the user moves a lever and so takes the first.
class Seat {
public:
    // With no operator named, the program follows the scenario's controls.
    Seat(const Scenario& scenario, std::optional<OperatorKind> kind);

    // Hands the first machine to the demo operator, or takes it back.
    void toggleDemo();

    // Call once before each step.
    const Controls& work(const World& world, const Hands& hands);

    // None if there is no machine.
    std::optional<Driver> driver() const { return driver_; }

    // Where one of the first machine's levers stood in the last step; 0 if it has none of that name.
    double lever(const std::string& name) const;

private:
    std::shared_ptr<const Model> model_;
    std::optional<Driver> driver_;
    bool handsWereAtRest_ = true;
    std::unique_ptr<Operator> program_, demo_;
    Controls programControls_, demoControls_, controls_;
};

}  // namespace berm
