// How resting soil bears a prop that lies on it, and holds one that lies in it. The soil is perfectly plastic: it
// resists up to its strength and never pushes back, so ground that rises round a prop does not lift it.
#pragma once

#include <span>
#include <vector>

#include "physics/earthmoving/earthworks.hpp"
#include "physics/world/model.hpp"
#include "physics/world/prop_footing.hpp"

namespace berm {

// A prop that is awake, in one step.
struct Gripped {
    const PropShape& shape;
    int number = 0;
    BodyId body = kNoBody;
    Vec2 pull{1, 0};       // unit: the level way that it was last pushed
    bool covered = false;  // all of it is under the terrain

    // Keys come in groups, so that a row that comes or goes does not renumber the others.
    enum class Rows { terrain, bed, load, limits };
    std::uint64_t key(Rows group, int row) const {
        return rowKey(RowOwner::prop, number, static_cast<int>(group) << 20U | row);
    }
};

// It holds nothing from one call to the next but its capacity.
class SoilGrip {
public:
    struct Result {
        int sideRow = -1;      // the first of the two level rows that hold it in the terrain, if it is in it
        bool inBed = false;    // a bed's load bears it
        bool sinking = false;  // the terrain would not bear its weight at rest
    };

    Result addRows(const Gripped& prop, PropSeat& seat, const Model& model, const Earthworks& soil,
                   std::span<const Body> bodies, BodySolver& solver);

private:
    class Pass;

    struct Touch {
        int tip = 0;
        Vec3 point{0}, normal{0, 0, 1};
        double gap = 0;                 // m
        double pressed = 0, clear = 0;  // its share of the underside that is in the soil, and of the rest, m^2
    };
    struct Buried {
        const SurfacePoint* local = nullptr;  // in the shape
        SurfacePoint patch;
        double depth = 0;     // m
        double pressure = 0;  // that pushes it sideways through the soil, Pa
        bool onTip = false;   // it bears through a touch, and not through the hold
    };

    std::vector<Touch> touches_;
    std::vector<Buried> buried_;
};

}  // namespace berm
