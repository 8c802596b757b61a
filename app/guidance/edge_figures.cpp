#include "app/guidance/edge_figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/guidance/live_ground.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

// A machine on its side has no level heading.
Vec2 levelled(const Vec3& way) {
    const double length = glm::length(Vec2(way));
    return length > 1e-6 ? Vec2(way) / length : Vec2(1, 0);
}

const Quat& seatRotation(const Model& model, const Readings& readings, std::size_t machine) {
    return readings.machines.at(machine).parts.at(model.machines[machine].model->cabPart).rotation;
}

}  // namespace

Vec2 seatHeading(const Model& model, const Readings& readings, std::size_t machine) {
    return levelled(seatRotation(model, readings, machine) * Vec3(1, 0, 0));
}

EdgeFigures measureEdge(const Model& model, const Readings& readings, std::size_t machine, double offset) {
    const std::size_t tool = model.toolOf(machine).value();
    const ToolShape& shape = model.tool(tool);
    const Pose& pose = readings.tools.at(tool).pose;
    Vec3 left = pose.rotation * Vec3(0, 1, 0);
    if (glm::dot(left, seatRotation(model, readings, machine) * Vec3(0, 1, 0)) < 0) left = -left;

    const Vec3 half = shape.width / 2 * left;
    EdgeFigures edge{.points = {pose.position + half, pose.position, pose.position - half},
                     .ahead = levelled({left.y, -left.x, 0}),
                     .blade = !shape.sides,
                     .unsurveyed = inGap(*model.site, pose.position)};
    for (std::size_t k = 0; k < edge.points.size(); ++k) {
        const std::optional<double> design = designHeight(model.worksite.design, *model.site, edge.points[k]);
        if (design) edge.above[k] = edge.points[k].z - *design - offset;
    }
    const double run = std::max(2 * glm::length(Vec2(half)), 1e-3);
    edge.slope = 2 * half.z / run;
    const std::optional<double> leftEnd = edge.above.front(), rightEnd = edge.above.back();
    if (leftEnd && rightEnd) edge.designSlope = edge.slope - (*leftEnd - *rightEnd) / run;
    return edge;
}

std::optional<int> arrowsFor(std::optional<double> above) {
    if (!above) return std::nullopt;
    const auto lit = std::lower_bound(kArrowSteps.begin(), kArrowSteps.end(), std::abs(*above)) - kArrowSteps.begin();
    return static_cast<int>(*above < 0 ? -lit : lit);
}

std::string SiteUnits::height(double metres) const {
    return fmt::format("{:.{}f}", metres / heightUnit(), reference.heightUnit == LengthUnit::metre ? 3 : 2);
}

std::array<std::string, 3> SiteUnits::place(const Vec3& local) const {
    const Vec3 own = reference.toOwn(origin + local);
    const int places = reference.unit == LengthUnit::degree ? 7 : 2;
    return {fmt::format("{:.{}f}", own.x, places), fmt::format("{:.{}f}", own.y, places), height(origin.z + local.z)};
}

GradeReadout readoutOf(const EdgeFigures& edge, const SiteUnits& units) {
    const std::optional<double> above = edge.above[EdgeFigures::kMiddle];
    GradeReadout readout{.word = "OFF DESIGN", .unit = units.heightName(), .middle = arrowsFor(above)};
    readout.bars = {readout.middle};
    if (edge.blade) readout.bars = {arrowsFor(edge.above.front()), arrowsFor(edge.above.back())};
    if (!above) return readout;
    readout.word = readout.middle == 0 ? "ON GRADE" : *above > 0 ? "CUT" : "FILL";
    readout.figure = units.height(std::abs(*above));
    return readout;
}

}  // namespace berm
