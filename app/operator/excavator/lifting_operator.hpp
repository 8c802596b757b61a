// An excavator as a crane.
#pragma once

#include "app/operator/operator.hpp"

namespace berm {

// Lifts the prop or block that starts within 1 m of the job's `from`, and sets it down at `to`, without travelling.
// Null unless the machine is an excavator with a lifting eye and such a job.
std::unique_ptr<Operator> makeLiftingOperator(const Model& model, std::size_t machine);

// Hooks a prop and holds it clear of the ground until it is told where it goes. It does not travel.
class Rigger : public Operator {
public:
    // The load is carried to this place, and is either held over it or set down and let go.
    virtual void aim(const Vec2& place, bool setDown) = 0;

    // Whether the load hangs clear, and whether it could be put at a place from where the machine stands.
    virtual bool hoisted() const = 0;
    virtual bool reaches(const Vec2& place) const = 0;

    virtual bool done() const = 0;  // it has let the load go, or has given up
};

// `clearance` is that of the load over whatever it passes, m. Null unless it is an excavator with a lifting eye.
std::unique_ptr<Rigger> makeRigger(const Model& model, std::size_t machine, std::size_t prop, double clearance);

}  // namespace berm
