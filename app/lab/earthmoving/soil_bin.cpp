#include "app/lab/earthmoving/soil_bin.hpp"

#include <cmath>

#include "physics/world/grain_plan.hpp"

namespace berm::lab {

std::shared_ptr<const Model> SoilBin::model(const Soil& soil, double grain) const {
    Site site{.columns = static_cast<int>(std::lround(size.x / cell)) + 1,
              .rows = static_cast<int>(std::lround(size.y / cell)) + 1,
              .cell = cell,
              .rock = -depth};
    for (int k = 0; surface && k < site.columns * site.rows; ++k)
        site.heights.push_back(surface(k % site.columns * cell));
    auto made = std::make_shared<Model>(Model{.soil = soil, .site = std::make_shared<const Site>(site), .rigs = {rig}});
    if (grain > 0) made->grains = std::make_shared<const GrainPlan>(planGrains(*made, grain));
    return made;
}

}  // namespace berm::lab
