// Hedges, trees and copses on the land round a site. Each plant is one picture that faces the eye, and only those
// within a fixed range of the eye exist, so they cost the same on a site of any size.
#pragma once

#include <optional>
#include <vector>

#include "render/plan/element.hpp"

namespace berm::render {

// Nothing grows here.
struct Clearing {
    Vec2 middle{0};
    double radius = 0;  // m
};

struct Plant {
    Vec3 foot{0};
    float size = 1;  // the side of its picture, m
    int kind = 0;    // see plantTexture()
    float tone = 0;  // 0 to 1
};

class Greenery {
public:
    Greenery(const Setting& setting, std::vector<Clearing> clearings);

    // Returns where those near enough to cast shadows stand, with their sizes as position.w.
    std::vector<Instance> plan(const Moment& moment, FramePlan& plan);

private:
    void sow(const Vec2& middle);
    void sowField(int x, int y);
    void sowHedge(const Vec2& from, const Vec2& to, int seed);
    void add(const Vec2& at, float size, int kind, float tone);

    const GroundImage& ground_;
    bool rich_;
    double treeRange_, bushRange_;  // m
    std::vector<Clearing> clearings_;
    std::shared_ptr<const Mesh> square_;
    std::optional<Vec2> sownRound_;
    std::vector<Plant> plants_;
};

}  // namespace berm::render
