#include "app/training/grading.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <set>

namespace berm {

std::vector<GradePoints> gradedPoints(const Exercise& exercise, const Model& model) {
    std::vector<GradePoints> all;
    std::set<std::pair<int, int>> taken;
    for (const Step& step : exercise.steps) {
        if (step.kind != Step::Kind::grade) continue;
        GradePoints& some = all.emplace_back(gradePoints(model, step.shape, step.area));
        std::erase_if(some.points, [&](const GradePoint& point) { return !taken.emplace(point.i, point.j).second; });
    }
    return all;
}

std::optional<Grading> gradeGround(const World& world, const std::vector<GradePoints>& graded, const Limits& limits) {
    Grading grading{{.bands = limits.gradeBands}};
    GradeFigures& figures = grading.figures;
    const double tolerance = limits.gradeBands[1];
    double marked = 0, idle = 0, idleMark = 0;  // idle ground needed no work, and has come to no harm
    for (const GradePoints& some : graded) {
        for (const GradePoint& point : some.points) {
            const double above = world.sampleHeight(point.i, point.j) - point.design;
            figures.area += some.each;
            (above < 0 ? figures.overDug : figures.left) += std::abs(above) * some.each;
            const double counted = above < 0 ? -above * limits.overDig : above;
            double mark = 0;
            for (std::size_t band = 0; band < figures.bands.size(); ++band) {
                if (std::abs(above) <= figures.bands[band]) figures.shares[band] += some.each;
                if (counted <= figures.bands[band]) mark = std::max(mark, limits.gradeMarks[band]);
            }
            const bool asItWas = some.ofSurface && std::max(std::abs(point.began), std::abs(above)) <= tolerance;
            (asItWas ? idleMark : grading.mark) += mark * some.each;
            (asItWas ? idle : marked) += some.each;
        }
    }
    if (figures.area == 0) return std::nullopt;
    for (double& share : figures.shares) share /= figures.area;
    grading.mark = marked > 0 ? grading.mark / marked : idleMark / idle;
    return grading;
}

CutFillMap mapGround(const World& world, const std::optional<std::array<Vec2, 2>>& worked) {
    constexpr int kMostAcross = 160;
    const Model& model = world.model();
    const Site& site = *model.site;
    const Design& design = model.worksite.design;
    CutFillMap map{.againstDesign = !design.empty()};
    if (design.empty() && !worked) return map;

    Vec2 low = design.empty() ? (*worked)[0] : Vec2(kInfinity), high = design.empty() ? (*worked)[1] : Vec2(-kInfinity);
    for (const Earthwork& work : design) {
        const double margin = 0.5 + (work.gradeSides ? sideWidth(work, site) : 0);
        for (const Vec2& corner : work.outline) {
            low = glm::min(low, corner - margin);
            high = glm::max(high, corner + margin);
        }
    }
    const auto sampleAt = [&](const Vec2& point) {
        return glm::ivec2(glm::round(glm::clamp(point, Vec2(0), site.extent()) / site.cell));
    };
    const glm::ivec2 first = sampleAt(low), span = sampleAt(high) - first;
    const int stride = std::max(span.x, span.y) / kMostAcross + 1;
    map.first = Vec2(first) * site.cell + Vec2(model.origin);
    map.spacing = stride * site.cell;
    map.columns = span.x / stride + 1;
    map.rows = span.y / stride + 1;
    for (int j = first.y; j <= first.y + span.y; j += stride) {
        for (int i = first.x; i <= first.x + span.x; i += stride) {
            const std::optional<double> aim =
                design.empty() ? site.height(i, j) : designHeight(design, site, Vec2(i, j) * site.cell);
            double above = aim ? CutFillMap::kNoData : CutFillMap::kNothing;
            if (aim && site.measured(i, j))
                above = std::clamp(1000 * (world.sampleHeight(i, j) - *aim), -32000.0, 32000.0);
            map.above.push_back(static_cast<std::int16_t>(std::lround(above)));
        }
    }
    return map;
}

}  // namespace berm
