// Puts a machine that stands on level ground into the poses that its cylinders allow.
#pragma once

#include <vector>

#include "physics/machine/linkage.hpp"

namespace berm {

// The cylinders that turn `body`, or a body that carries it, about this axis of theirs. From the machine outward.
std::vector<int> cylindersThatTurn(const MachineModel& model, int body, const Vec3& axis = {0, 1, 0});

class Posing {
public:
    explicit Posing(const MachineModel& model);

    // Sets one cylinder to a share of its stroke, while the others keep theirs. A stop may hold it short.
    void stroke(int cylinder, double share);

    // Sets it to the share at which `measure` is greatest, and returns that measure.
    template <class Measure>
    double strokeToMost(int cylinder, const Measure& measure) {
        constexpr int kPlaces = 20;
        double best = 0, most = -kInfinity;
        for (const double spacing : {1.0 / kPlaces, 0.1 / kPlaces, 0.01 / kPlaces}) {
            const double middle = most > -kInfinity ? best : 0.5;
            for (int k = -kPlaces / 2; k <= kPlaces / 2; ++k) {
                const double share = glm::clamp(middle + k * spacing, 0.0, 1.0);
                stroke(cylinder, share);
                if (const double now = measure(); now > most) {
                    most = now;
                    best = share;
                }
            }
        }
        stroke(cylinder, best);
        return most;
    }

    Vec3 edge(int tool = 0) const { return linkage.tool(tool).position; }

    // Of the first tool's bottom plate, for a tool that faces ahead: positive with the edge down, rad.
    double rake() const;

    Linkage linkage;

private:
    const MachineModel* model_;
    std::vector<double> lengths_;
};

// The outline of all the places, as (ahead, up), that the first tool's edge can reach. Empty if it does not move.
std::vector<Vec2> workingRange(const MachineModel& model);

}  // namespace berm
