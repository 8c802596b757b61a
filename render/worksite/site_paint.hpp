// Paint on the ground, and the flags over marked services. Both are gone where the ground is dug or covered.
#pragma once

#include <array>

#include "physics/worksite/worksite.hpp"
#include "render/plan/decals.hpp"

namespace berm::render {

class SitePaint {
public:
    SitePaint(const Worksite& site, const GroundImage& ground);

    void noteChanges(std::span<const SampleRange> changed);
    void plan(FramePlan& plan);

private:
    struct Dab {
        Vec2 from, to;
    };

    // A short stretch of one line, which is remade when its ground changes.
    struct Stretch {
        glm::vec4 colour{1};
        std::vector<Dab> dabs;
        Vec2 low{kInfinity}, high{-kInfinity};
        std::shared_ptr<const Mesh> mesh;
        bool stale = true;
    };

    struct Flags {
        std::shared_ptr<const Mesh> mesh;
        std::vector<Vec2> places;
    };

    void addLine(const PaintMark& mark);
    void addService(const Service& service);
    bool onSite(const Vec2& point) const;
    bool intact(const Vec2& point) const;

    const GroundImage& ground_;
    std::vector<Stretch> stretches_;
    std::array<Flags, Service::kNames.size()> flags_;
};

}  // namespace berm::render
