#include "app/site/survey_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/site/known_system.hpp"

namespace berm {
namespace {

// In metres, and before that in the file's own unit if that is another.
std::string rangeOf(double low, double high, double ownLow, double ownHigh, LengthUnit unit) {
    std::string metres = fmt::format("{:.3f} to {:.3f} m", low, high);
    if (unit == LengthUnit::metre) return metres;
    const int digits = unit == LengthUnit::degree ? 7 : 3;
    return fmt::format("{:.{}f} to {:.{}f} {} ({})", ownLow, digits, ownHigh, digits,
                       kUnitNames.at(static_cast<std::size_t>(unit)), metres);
}

std::string contentsOf(const SurveyFile& survey, const SurveyFacts& facts) {
    if (survey.raster) {
        const Lattice cells = survey.raster->lattice();
        return fmt::format("{} x {} cells of {:.4g} x {:.4g} m{}", cells.columns, cells.rows, cells.spacing.x,
                           cells.spacing.y, facts.missing > 0 ? fmt::format(", {} with no data", facts.missing) : "");
    }
    return fmt::format("{} points and {} faces{}", survey.tin->points.size(), survey.tin->faces.size(),
                       facts.missing > 0 ? fmt::format(", and {} points with no height", facts.missing) : "");
}

}  // namespace

SurveyFacts factsOf(const SurveyFile& survey, const OnProgress& progress) {
    SurveyFacts facts{
        .lowest = kInfinity, .highest = -kInfinity, .missing = survey.leftOut, .warnings = survey.warnings};
    if (survey.raster) {
        const Lattice cells = survey.raster->lattice();
        const Raster::Tally tally = survey.raster->tally(progress);
        facts.box = cells.edges();
        facts.lowest = tally.lowest;
        facts.highest = tally.highest;
        facts.missing = tally.missing;
        facts.area = static_cast<double>(cells.count() - tally.missing) * cells.spacing.x * cells.spacing.y;
        for (const std::string& warning : tally.warnings) {
            if (std::count(facts.warnings.begin(), facts.warnings.end(), warning) == 0)
                facts.warnings.push_back(warning);
        }
    } else {
        const std::vector<Vec3>& points = survey.tin->points;
        for (const Vec3& point : points) {
            facts.box.add(Vec2(point));
            facts.lowest = std::min(facts.lowest, point.z);
            facts.highest = std::max(facts.highest, point.z);
        }
        for (const auto& [a, b, c] : survey.tin->faces)
            facts.area += std::abs(glm::cross(points[b] - points[a], points[c] - points[a]).z) / 2;
    }
    if (facts.lowest > facts.highest)
        throw InputError(survey.file.string() + ": has nothing but no-data; at least one height must be measured");
    return facts;
}

std::vector<std::pair<std::string, std::string>> describeSurvey(const SurveyFile& survey, const SurveyFacts& facts) {
    const Georeference& reference = survey.georeference;
    const Vec3 low(facts.box.low, facts.lowest), high(facts.box.high, facts.highest);
    const auto range = [&](int axis, LengthUnit unit) {
        return rangeOf(low[axis], high[axis], reference.toOwn(low)[axis], reference.toOwn(high)[axis], unit);
    };
    std::vector<std::pair<std::string, std::string>> lines{
        {"Format", survey.format},
        {"Holds", contentsOf(survey, facts)},
        {"System", reference.systemName.empty() ? "none named" : reference.systemName},
        {"Units",
         unitInWords(reference.unit) + (reference.heightUnit == reference.unit
                                            ? ""
                                            : fmt::format(", with heights in {}", unitInWords(reference.heightUnit)))},
        {"Size", fmt::format("{:.3f} m east by {:.3f} m north; {:.1f} m2 has heights", facts.box.size().x,
                             facts.box.size().y, facts.area)},
        {"Eastings", range(0, reference.unit)},
        {"Northings", range(1, reference.unit)},
        {"Heights", range(2, reference.heightUnit)}};
    for (std::size_t k = 0; k < survey.surfaces.size(); ++k) {
        const bool chosen = k == survey.surface && survey.surfaces.size() > 1;
        lines.emplace_back(fmt::format("Surface {}", k + 1), inQuotes(survey.surfaces[k]) + (chosen ? " (read)" : ""));
    }
    return lines;
}

}  // namespace berm
