// The surface of the resting grains: the height at which they fill half as much of the room as they do in the bed. As
// much solid then stands above it as is missing below, whatever the grains' size.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "physics/collision/ground.hpp"
#include "physics/dem/grain.hpp"
#include "physics/world/model.hpp"
#include "physics/world/surface_lattice.hpp"

namespace berm {

class GrainSurface final : public Ground {
public:
    struct Change {
        std::uint32_t node = 0;
        float depth = 0;  // down to the rock, m
    };

    // A part of the lattice, and the level below which the soil is taken to be whole.
    struct Window {
        glm::ivec2 first{0}, nodes{0};
        int base = 0;

        // The box from which grains count toward it.
        Vec2 low{0}, high{0};
        double floor = 0;
    };

    // As the site has it.
    explicit GrainSurface(const Model& model);

    // Where the grains now differ from it. Those that are `carried`, by their place, or are in flight do not count, and
    // nor do any that are cut off from the rock.
    std::vector<Change> measure(const dem::Grains& grains, std::span<const std::uint8_t> carried, double solidFraction);

    // The same, where the soil has moved only in a box, down to `floor`. `others` are the rest of the window's grains.
    Window windowOver(const Vec2& low, const Vec2& high, double floor) const;
    std::vector<Change> measure(const Window& window, const dem::Grains& grains, std::span<const std::uint8_t> carried,
                                const dem::Grains& others, double solidFraction);

    void apply(std::span<const Change> changes);

    double height(const Vec2& point) const override;
    GroundSample at(const Vec2& point) const override;
    Vec2 extent() const override { return extent_; }

    // For each of the site's tiles, by rows: a number that rises whenever the surface changes there. It starts at 1, or
    // at 0 if the soil is made on demand.
    const std::vector<std::uint64_t>& editions() const { return editions_; }
    int tileColumns() const { return tiles_.x; }

private:
    struct Square {
        glm::ivec2 node{0};  // at its south-west corner
        Vec2 share{0};
    };

    Square squareAt(const Vec2& point) const;
    std::pair<float, float> depthRange(const Window& window) const;
    void spread(const Window& window, const dem::Grain& grain);
    void scaleFilling(const Window& window, double solidFraction);
    std::vector<int> highestJoined(const glm::ivec2& nodes);

    double diameter_, skin_, rock_, cell_;
    GroundSample soil_;
    Vec2 extent_;
    SurfaceLattice lattice_;
    glm::ivec2 tiles_;
    std::vector<std::uint64_t> editions_;

    // Working memory: for each node of a window, a column of levels that are a diameter apart.
    int levels_ = 0;
    std::vector<float> filling_;  // 1 in the bed
    std::vector<std::uint8_t> joined_;
};

}  // namespace berm
