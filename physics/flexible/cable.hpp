// The gradient-deficient ANCF cable of Gerstmayr and Shabana (2006). A node has a position and a slope, and the line
// between two is a cubic. It stretches and bends, alike in all directions, and has no shear and no twist.
#pragma once

#include "physics/flexible/body.hpp"

namespace berm::flexible {

struct CableSection {
    double massPerLength = 0;  // kg/m
    double stretching = 0;     // E A, N
    double bending = 0;        // E I, N m^2
};

class Cable final : public Body {
public:
    // It is straight when at rest. Throws std::invalid_argument unless all its measures are above zero.
    Cable(const Vec3& from, const Vec3& to, int elements, const CableSection& section, const Damping& damping = {});

    double length() const { return pitch_ * elements_; }

    // At this distance along it, as it was at rest.
    Spot pointAt(double distance) const;
    Spot slopeAt(double distance) const;

    double strainEnergy() const override;

private:
    void addForces(const Recall& recall, std::span<Vec3> forces) const override;

    // The weights that give the slope and its rate of change, at a share of the way along an element.
    std::array<double, 4> slopeWeights(double share) const;
    std::array<double, 4> turnWeights(double share) const;
    std::pair<std::uint32_t, double> elementAt(double distance) const;

    CableSection section_;
    std::uint32_t elements_;
    double pitch_;
};

}  // namespace berm::flexible
