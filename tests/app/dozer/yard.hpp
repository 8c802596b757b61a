// The shipped dozer, and ground to try it on.
#pragma once

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_file.hpp"
#include "tests/physics/world/soil_bin.hpp"

namespace berm::test {

inline std::shared_ptr<const MachineModel> dozer() {
    static const auto model = readMachineFile(dataFolder() / "assets/machines/dozer.json");
    return model;
}

// The mean height of the ground along a line, and its root mean square about that, m.
struct Line {
    double mean = 0, roughness = 0;
};

inline Line lineOf(const World& world, const Vec2& from, const Vec2& to) {
    constexpr int kSamples = 100;
    double sum = 0, squares = 0;
    for (int k = 0; k < kSamples; ++k) {
        const double height = world.groundHeight(glm::mix(from, to, (k + 0.5) / kSamples));
        sum += height / kSamples;
        squares += square(height) / kSamples;
    }
    return {sum, std::sqrt(std::max(squares - square(sum), 0.0))};
}

}  // namespace berm::test
