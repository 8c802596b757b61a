// Where the soil comes up that a body pushes out from under itself.
#pragma once

#include <vector>

#include "physics/earthmoving/imprint.hpp"

namespace berm {

class Berms {
public:
    // Chooses the columns that lie within `band` of the rectangle `inner`, in the sole's axes, and within `reach` of
    // its centre. `favour` weighs a place. Returns whether there are any: if not, no soil should be taken up.
    template <class Favour>
    bool plan(const Terrain& terrain, const Sole& sole, const Vec2& inner, double band, const Vec2& reach,
              const Favour& favour) {
        columns_.clear();
        forColumnsRound(terrain, sole, reach, [&](Cell cell, const Vec2& local) {
            const double out = glm::length(glm::max(glm::abs(local) - inner, 0.0)) / band;
            if (out <= 0 || out >= 1 || terrain.held(cell)) return;
            const double weight = out * square(1 - out) * favour(local);
            if (weight > 0) columns_.push_back({cell, weight});
        });
        return !columns_.empty();
    }

    // Lays all of `earth` on them.
    void heap(Terrain& terrain, Earth& earth) const;

    // A berm is as wide as the sole that raised it, and spans some columns on any grid.
    static double bandFor(const Terrain& terrain, double width) { return glm::max(width, 2 * terrain.cellSize()); }

private:
    struct Share {
        Cell cell;
        double weight = 0;
    };
    std::vector<Share> columns_;
};

}  // namespace berm
