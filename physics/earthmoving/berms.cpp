#include "physics/earthmoving/berms.hpp"

namespace berm {

void Berms::heap(Terrain& terrain, Earth& earth) const {
    if (earth.empty()) return;
    double weights = 0;
    for (const Share& column : columns_) weights += column.weight;
    for (const Share& column : columns_) {
        terrain.fill(column.cell, earth, column.weight < weights ? column.weight / weights : 1);
        weights -= column.weight;
    }
    terrain.fill(columns_.back().cell, earth);
}

}  // namespace berm
