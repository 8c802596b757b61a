// One side of a four-wheeled vehicle that runs straight along x. The other side is its mirror image.
#pragma once

#include "physics/flexible/tyre.hpp"

namespace berm::lab {

// The chassis surges, heaves and pitches by small angles. Each hub rides under it on an upright spring and damper, and
// has a motor and a brake. It starts with its tyres touching z = 0, and its middle over the origin.
class TyreVehicle final : public sph::Pliant {
public:
    static constexpr double kWheelbase = 2.3;             // m
    static constexpr double kMotor = 400, kTopSpin = 40;  // each one's torque falls from this to none at this spin
    static constexpr double kBrake = 600;                 // N m, each
    static constexpr double kChassisMass = 700, kHubMass = 15;  // kg; of the whole chassis

    // How the ground has pressed on a tyre.
    struct Tread {
        double load = 0;  // upward, N
        double area = 0;  // of the evenly pressed ellipse that has the same spread of load, m^2
    };

    TyreVehicle(const flexible::TyreDesign& design, double spacing);

    Surface surface() const override { return wheels_[0].tyre.skin().surface(); }
    std::size_t facetCount() const override { return wheels_.size() * facets_; }
    Facet facet(std::size_t number) const override;
    std::vector<sph::Burden> burdens() const override;
    void push(std::size_t number, const Vec3& impulse) override;
    void step(double duration) override;

    // The rear wheel is 0, and the front one 1.
    const flexible::Hub& hub(std::size_t wheel) const { return wheels_[wheel].hub; }
    const flexible::Tyre& tyre(std::size_t wheel) const { return wheels_[wheel].tyre; }
    double mass() const;  // of both sides

    // The means since it was last called, which is this long ago.
    std::array<Tread, 2> readTreads(double duration);

    double throttle = 0, brake = 0;  // 0 to 1

private:
    struct Wheel {
        Wheel(const flexible::TyreDesign& design, double ahead, double spacing);

        double lever;  // ahead of the chassis's middle, m
        flexible::Tyre tyre;
        flexible::Hub hub;
        double load;                 // at the last reading, N
        double impulse = 0;          // upward, since then
        Vec2 moment{0}, squares{0};  // its first and second moments about the hub
    };

    void tick(double length);

    std::array<Wheel, 2> wheels_;
    std::size_t facets_;  // of each tyre
    double heave_ = 0, heaveRate_ = 0;
    double pitch_ = 0, pitchRate_ = 0;  // nose up
};

}  // namespace berm::lab
