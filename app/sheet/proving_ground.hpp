// One machine, worked through its levers on firm, level ground that cannot be dug and has no end.
#pragma once

#include <optional>
#include <string_view>

#include "physics/machine/machine.hpp"

namespace berm {

class ProvingGround {
public:
    enum class Restraint {
        free,
        bolted,    // its first body is fixed, and the ground is out of the way of its arm
        tethered,  // by a rope along the ground behind it
    };

    // The model must outlive this.
    explicit ProvingGround(const MachineModel& model);

    std::optional<int> lever(std::string_view name) const;
    void step();
    void run(double seconds);

    const MachineReading& reading() const { return reading_; }
    double pull() const { return pull_; }  // on the tether, N

    Restraint restraint = Restraint::free;
    Levers levers{};
    Switches switches;

private:
    const MachineModel* model_;
    std::vector<Body> bodies_;
    MachineState state_;
    BodySolver solver_;
    MachineReading reading_;
    double pull_ = 0;
};

}  // namespace berm
