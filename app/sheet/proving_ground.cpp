#include "app/sheet/proving_ground.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kSide = 2e4;  // m

// Well-packed earth, which grousers still bite into.
class FirmGround : public Ground {
public:
    explicit FirmGround(double height) : height_(height) {}

    GroundSample at(const Vec2& /*point*/) const override {
        return {.height = height_, .friction = 0.7, .cohesion = 40e3, .modulus = 1e8};
    }
    Vec2 extent() const override { return Vec2(kSide); }

private:
    double height_;
};

}  // namespace

ProvingGround::ProvingGround(const MachineModel& model) : model_(&model) {
    state_ = placeMachine(model, 0, Vec2(kSide / 2), 0, FirmGround(0), bodies_);
    readMachine(model, state_, bodies_, reading_);
}

std::optional<int> ProvingGround::lever(std::string_view name) const {
    const auto found = std::find(model_->levers.begin(), model_->levers.end(), name);
    if (found == model_->levers.end()) return std::nullopt;
    return static_cast<int>(found - model_->levers.begin());
}

void ProvingGround::step() {
    solver_.clear();
    addMachineRows(*model_, levers, switches, FirmGround(restraint == Restraint::bolted ? -1000 : 0), bodies_, state_,
                   solver_);
    int row = -1;
    if (restraint == Restraint::tethered)
        row = solver_.add(rowAlong(bodies_, 0, kNoBody, reading_.position, {-1, 0, 0}));
    for (int axis = 0; axis < 3 && restraint == Restraint::bolted; ++axis) {
        solver_.add(rowAlong(bodies_, 0, kNoBody, bodies_[0].pose.position, Mat3(1)[axis]));
        solver_.add(rowAbout(0, kNoBody, Mat3(1)[axis]));
    }
    solver_.solve(bodies_, {0, 0, -kGravity});
    pull_ = row < 0 ? 0 : solver_.force(row);
    advance(bodies_);
    finishMachineStep(*model_, bodies_, solver_, state_);
    readMachine(*model_, state_, bodies_, reading_);
}

void ProvingGround::run(double seconds) {
    for (int k = 0; k < seconds * kStepsPerSecond; ++k) step();
}

}  // namespace berm
