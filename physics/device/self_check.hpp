// The outcome of a short trial of a device against the CPU.
#pragma once

#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace berm {

struct SelfCheck {
    // Calls compare(check). What it throws becomes the fault, since a device that works wrongly may report a blow-up.
    template <class Compare>
    static SelfCheck of(const Compare& compare) {
        SelfCheck check;
        try {
            compare(check);
        } catch (const std::runtime_error& error) {
            check.fault = error.what();
        }
        return check;
    }

    // NaN is the worst of all.
    static void raise(double& worst, double value) {
        if (!std::isnan(worst) && !(value <= worst)) worst = value;
    }

    // Finds fault with a worst miss that is beyond what is allowed, unless there is a fault already.
    void judge(std::string_view things, double placeAllowed, double velocityAllowed);

    std::size_t particles = 0, contacts = 0;  // in the last step
    int steps = 0;
    double worstPlace = 0;     // the farthest that a particle is from where the CPU has it, m
    double worstVelocity = 0;  // likewise, m/s
    std::string fault;         // empty if it passed
};

}  // namespace berm
