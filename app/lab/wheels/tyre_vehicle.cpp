#include "app/lab/wheels/tyre_vehicle.hpp"

#include <algorithm>
#include <cmath>

namespace berm::lab {
namespace {

// Of one side.
constexpr double kSprungMass = TyreVehicle::kChassisMass / 2;
constexpr double kPitchInertia = kSprungMass * square(0.9);  // kg m^2
constexpr double kAboveHubs = 0.3;                           // its centre of mass, m

// Of one wheel. The chassis bounces at 1.7 Hz, with half the critical damping.
constexpr double kSpring = 2e4, kDamper = 1900;  // N/m, N s/m
constexpr double kPreload = kSprungMass * kGravity / 2;
constexpr double kHubInertia = 0.3;  // kg m^2

}  // namespace

TyreVehicle::Wheel::Wheel(const flexible::TyreDesign& design, double ahead, double spacing)
    : lever(ahead), tyre(design, {ahead, 0, 0}, spacing, {0, 0, -kGravity}), hub(tyre.start()), load(kPreload) {}

TyreVehicle::TyreVehicle(const flexible::TyreDesign& design, double spacing)
    : wheels_{Wheel(design, -kWheelbase / 2, spacing), Wheel(design, kWheelbase / 2, spacing)},
      facets_(wheels_[0].tyre.skin().facetCount()),
      heave_(wheels_[0].hub.position.z) {}

double TyreVehicle::mass() const {
    return kChassisMass + 4 * (kHubMass + wheels_[0].tyre.mass());
}

sph::Pliant::Facet TyreVehicle::facet(std::size_t number) const {
    return wheels_[number / facets_].tyre.skin().facet(number % facets_);
}

// A tyre's box moves only as fast as its hub does.
std::vector<sph::Burden> TyreVehicle::burdens() const {
    std::vector<sph::Burden> all;
    for (const Wheel& wheel : wheels_) {
        const sph::Burden box = wheel.tyre.skin().burdens().front();
        all.push_back({box.low, box.high, std::max(wheel.load, kPreload), glm::length(wheel.hub.velocity)});
    }
    return all;
}

void TyreVehicle::push(std::size_t number, const Vec3& impulse) {
    Wheel& wheel = wheels_[number / facets_];
    wheel.tyre.skin().push(number % facets_, impulse);
    const Vec2 arm(wheel.tyre.skin().pointOf(number % facets_) - wheel.hub.position);
    wheel.impulse += impulse.z;
    wheel.moment += impulse.z * arm;
    wheel.squares += impulse.z * arm * arm;
}

std::array<TyreVehicle::Tread, 2> TyreVehicle::readTreads(double duration) {
    std::array<Tread, 2> treads;
    for (std::size_t k = 0; k < wheels_.size(); ++k) {
        Wheel& wheel = wheels_[k];
        wheel.load = wheel.impulse / duration;
        if (wheel.impulse > 0) {
            const Vec2 mean = wheel.moment / wheel.impulse;
            const Vec2 variance = glm::max(wheel.squares / wheel.impulse - mean * mean, 0.0);
            treads[k] = {wheel.load, 4 * kPi * std::sqrt(variance.x * variance.y)};
        }
        wheel.impulse = 0;
        wheel.moment = wheel.squares = Vec2(0);
    }
    return treads;
}

void TyreVehicle::step(double duration) {
    const int ticks = 1 + static_cast<int>(duration / wheels_[0].tyre.longestTick());
    for (Wheel& wheel : wheels_) wheel.tyre.begin(duration);
    for (int k = 0; k < ticks; ++k) tick(duration / ticks);
    for (Wheel& wheel : wheels_) wheel.tyre.finish(duration);
}

void TyreVehicle::tick(double length) {
    const std::array pulls{wheels_[0].tyre.tick(length), wheels_[1].tyre.tick(length)};
    const flexible::Tyre::Share& onRim = wheels_[0].tyre.onRim();
    const double mass = kHubMass + onRim.mass, inertia = kHubInertia + onRim.inertia;
    const double surge = (pulls[0].force.x + pulls[1].force.x) / (kSprungMass + 2 * mass);

    double lift = -kSprungMass * kGravity, rearing = 0;
    for (std::size_t k = 0; k < wheels_.size(); ++k) {
        flexible::Hub& hub = wheels_[k].hub;
        const double lever = wheels_[k].lever;
        const double spring = kPreload + kSpring * (hub.position.z - heave_ - lever * pitch_) +
                              kDamper * (hub.velocity.z - heaveRate_ - lever * pitchRate_);
        const double motor = throttle * kMotor * (1 - hub.spin / kTopSpin);
        const double toStop = -hub.spin * inertia / length - pulls[k].torque - motor;
        const double torque = motor + std::clamp(toStop, -brake * kBrake, brake * kBrake);
        lift += spring;
        rearing += lever * spring + torque + (pulls[k].force.x - mass * surge) * (heave_ + kAboveHubs - hub.position.z);

        hub.velocity += Vec3(surge, 0, (pulls[k].force.z - spring - kHubMass * kGravity) / mass) * length;
        hub.spin += (pulls[k].torque + torque) / inertia * length;
        hub.position += hub.velocity * length;
        hub.angle += hub.spin * length;
        wheels_[k].tyre.carry(hub);
    }
    heaveRate_ += lift / kSprungMass * length;
    pitchRate_ += rearing / kPitchInertia * length;
    heave_ += heaveRate_ * length;
    pitch_ += pitchRate_ * length;
}

}  // namespace berm::lab
