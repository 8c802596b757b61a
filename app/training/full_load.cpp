#include "app/training/full_load.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kRatedDensity = 1550;  // a bed's payload over the volume of its box, kg/m^3
constexpr double kFullShare = 0.92;     // the last bucketful makes up the rest
constexpr double kFullVolume = 0.82;    // of the box: more would spill from the open rear on a climb

}  // namespace

double fullLoad(const Model& model, const BedShape& bed) {
    double density = model.soil.looseDensity();
    for (const SoilLayer& layer : model.layers) density = std::min(density, layer.soil.looseDensity());
    return std::min(kFullShare * kRatedDensity, kFullVolume * density) * bed.size.x * bed.size.y * bed.size.z;
}

}  // namespace berm
