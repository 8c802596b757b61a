// The cut and fill round a point, as coloured triangles. It is made in square plots as they come into view, and a plot
// is coloured again only when its ground changes, so its cost does not follow the site's size. Local axes.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <vector>

#include "app/guidance/live_ground.hpp"
#include "physics/world/model.hpp"

namespace berm {

class PlanMap {
public:
    struct Node {
        Vec2 at{0};
        std::optional<double> design;  // none where the colour is that of plain ground
        glm::vec3 colour{0};           // sRGB
    };
    using Stroke = std::array<Vec2, 2>;

    struct Plot {
        Vec2 middle{0};
        std::vector<Node> nodes;
        std::vector<std::uint16_t> triangles;  // three nodes each
        std::vector<Stroke> rim;               // of the design
        std::vector<Stroke> hatching;          // over the survey's gaps
        std::optional<double> colouredFor;     // the offset; none while it is stale
    };

    // `spacing` is between samples, m.
    PlanMap(std::shared_ptr<const Model> model, double spacing) : model_(std::move(model)), spacing_(spacing) {}

    double plotSize() const;  // m

    void noteChanges(const Snapshot& snapshot);

    // Those within `radius` of the point. They last until the next call, which forgets any that are far off.
    std::vector<const Plot*> plotsRound(const Vec2& centre, double radius, const LiveGround& ground, double offset);

private:
    using Place = std::pair<int, int>;

    Vec2 middleOf(const Place& place) const;
    Plot makePlot(const Place& place) const;
    void colour(Plot& plot, const LiveGround& ground, double offset) const;

    std::shared_ptr<const Model> model_;
    double spacing_;
    std::map<Place, Plot> plots_;
};

}  // namespace berm
