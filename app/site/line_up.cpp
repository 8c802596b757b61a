#include "app/site/line_up.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"

namespace berm {
namespace {

// Between knots this far apart, one projection is straight in another to 0.1 mm.
constexpr double kKnotSpacing = 50;  // m
constexpr int kMostKnots = 400;      // a side

bool inDegrees(const Georeference& reference) {
    return reference.unit == LengthUnit::degree;
}

bool inFeet(const Georeference& reference) {
    return reference.unit == LengthUnit::foot || reference.unit == LengthUnit::usFoot;
}

std::string_view nameOf(LengthUnit unit) {
    return kUnitNames.at(static_cast<std::size_t>(unit));
}

bool meet(const SiteBox& a, const SiteBox& b) {
    return !a.within(b).empty();
}

SiteBox scaled(const SiteBox& box, double factor) {
    return {box.low * factor, box.high * factor};
}

std::string placeOf(const SurveyFile& survey, const SiteBox& box) {
    const Georeference& reference = survey.georeference;
    const Vec3 low = reference.toOwn({box.low, 0}), high = reference.toOwn({box.high, 0});
    const int digits = inDegrees(reference) ? 5 : 0;
    return fmt::format("E {:.{}f} to {:.{}f}, N {:.{}f} to {:.{}f} {} ({})", low.x, digits, high.x, digits, low.y,
                       digits, high.y, digits, nameOf(reference.unit),
                       reference.system.empty() ? "no coordinate system" : reference.systemName);
}

std::string likelyCause(const SurveyFile& survey, const SiteBox& box, const SurveyOptions& options,
                        const SurveyFile& ground, const SiteBox& groundBox) {
    if (meet({{box.low.y, box.low.x}, {box.high.y, box.high.x}}, groundBox)) {
        const SurveyFile& suspect =
            survey.kind == SurveyFile::Kind::points || ground.kind == SurveyFile::Kind::grid ? survey : ground;
        const char* key = suspect.kind == SurveyFile::Kind::points ? "columns" : "axes";
        return fmt::format("They would meet with northing and easting swapped: set {}",
                           &suspect == &survey ? options.named(key) : fmt::format("the ground's {}", key));
    }
    const Georeference &own = survey.georeference, &other = ground.georeference;
    if (!inDegrees(own) && !inDegrees(other)) {
        // The file that names no unit is the one to doubt.
        if (!other.unitStated && meet(box, scaled(groundBox, metresIn(own.unit) / metresIn(other.unit))))
            return fmt::format("The ground names no unit, and would meet it in {0}: set the ground's unit to {0}",
                               nameOf(own.unit));
        for (const LengthUnit unit : {other.unit, LengthUnit::usFoot, LengthUnit::metre}) {
            if (!other.unitStated && meet(box, scaled(groundBox, metresIn(unit) / metresIn(other.unit))))
                return fmt::format("They would meet if the ground's unit were {}: set that", nameOf(unit));
            if (meet(scaled(box, metresIn(unit) / metresIn(own.unit)), groundBox))
                return fmt::format("They would meet in {}: set {}", nameOf(unit), options.named("unit"));
        }
    }
    if (own.system.empty()) return fmt::format("If they are in different systems, set {}", options.named("crs"));
    if (other.system.empty()) return "If they are in different systems, set the ground's crs";
    return "Check that they are of the same job, and that each names its true coordinate system";
}

}  // namespace

LineUp::LineUp(SurveyFile& survey, const SiteBox& box, const SurveyOptions& options, const SurveyFile& ground,
               const SiteBox& groundBox)
    : read_(survey.georeference), meant_(read_), ground_(ground.georeference) {
    chooseWay(survey, options, ground);
    const bool comparable = reprojects_ || inDegrees(read_) == inDegrees(ground_);
    box_ = moved(box);
    if (comparable && !moves() && !read_.unitStated && inFeet(ground_) &&
        meet(scaled(box, metresIn(ground_.unit)), groundBox)) {
        takeUnitOfGround(survey, options);
        box_ = moved(box);
    }
    if (!comparable || !meet(box_, groundBox)) {
        throw InputError(fmt::format("{}: has no ground in common with {}. It covers {}, and the ground {}. {}",
                                     survey.file.string(), ground.file.string(), placeOf(survey, box),
                                     placeOf(ground, groundBox), likelyCause(survey, box, options, ground, groundBox)));
    }
    if (!ground_.unitStated && inFeet(read_)) {
        survey.warnings.push_back(
            fmt::format("It is in {0}, but {1} names no unit and is read in metres. If that is in "
                        "feet too, set the ground's unit to {0}.",
                        nameOf(read_.unit), ground.file.filename().string()));
    }
    if (moves() && survey.raster) tabulate(box_.within(groundBox.grown(10 * kKnotSpacing)));
}

void LineUp::chooseWay(SurveyFile& survey, const SurveyOptions& options, const SurveyFile& ground) {
    if (inDegrees(meant_) != inDegrees(ground_)) {
        Georeference& angular = inDegrees(meant_) ? meant_ : ground_;
        if (angular.system.empty()) {
            angular.system = "EPSG:4326";
            angular.systemName = "WGS 84";
            survey.assumed.emplace_back("The degrees are taken to be on WGS 84.");
        }
    }
    const bool oneSystem = meant_.system == ground_.system || meant_.system.empty() || ground_.system.empty();
    rescales_ = oneSystem && inDegrees(meant_) && inDegrees(ground_);
    reprojects_ = !rescales_ && systemsDiffer(meant_, ground_);
    for (const std::string& warning : systemWarnings(meant_, ground_)) survey.warnings.push_back(warning);
    if (reprojects_) {
        survey.assumed.push_back(
            fmt::format("It is moved from {} into the ground's {}.", meant_.systemName, ground_.systemName));
        return;
    }
    if (meant_.system.empty() != ground_.system.empty()) {
        survey.assumed.push_back(
            meant_.system.empty()
                ? fmt::format("It is taken to be in the ground's system, {}; {} says otherwise.", ground_.systemName,
                              options.named("crs"))
                : fmt::format("{} is taken to be in its system too.", ground.file.filename().string()));
    }
    if (inFeet(meant_) && inFeet(ground_) && meant_.unit != ground_.unit) {
        survey.warnings.push_back(
            fmt::format("It is in {} and the ground in {}. If both mean the same foot, that shifts it by 2 mm for each "
                        "kilometre of easting or northing; set {}.",
                        nameOf(meant_.unit), nameOf(ground_.unit), options.named("unit")));
    }
}

void LineUp::takeUnitOfGround(SurveyFile& survey, const SurveyOptions& options) {
    meant_.unit = ground_.unit;
    meant_.scale = ground_.scale;
    if (!options.heightUnit) meant_.heightUnit = ground_.heightUnit;
    heightFactor_ = metresIn(meant_.heightUnit) / metresIn(read_.heightUnit);
    rescales_ = true;
    survey.assumed.push_back(fmt::format(
        "Since the ground is in feet, it is read in the ground's {} after all, with heights in {}; {} and {} "
        "say otherwise.",
        nameOf(meant_.unit), nameOf(meant_.heightUnit), options.named("unit"), options.named("height_unit")));
}

void LineUp::toGround(std::span<Vec3> points) const {
    if (reprojects_) return reproject(points, meant_, ground_);
    if (!rescales_) return;
    for (Vec3& point : points) point = {Vec2(ground_.toMetres(read_.toOwn(point))), point.z * heightFactor_};
}

SiteBox LineUp::moved(const SiteBox& box) const {
    constexpr int kSteps = 8;
    if (!moves()) return box;
    std::vector<Vec3> points;
    for (int j = 0; j <= kSteps; ++j) {
        for (int i = 0; i <= kSteps; ++i) points.emplace_back(box.low + box.size() * Vec2(i, j) / (1.0 * kSteps), 0);
    }
    toGround(points);
    SiteBox there;
    for (const Vec3& point : points) {
        if (std::isfinite(point.x + point.y)) there.add(Vec2(point));
    }
    return there;
}

void LineUp::tabulate(const SiteBox& near) {
    const glm::ivec2 spans(glm::clamp(glm::ceil(near.size() / kKnotSpacing), 1.0, 1.0 * kMostKnots));
    knots_ = {spans.x + 1, spans.y + 1, near.low, near.size() / Vec2(spans)};
    for (int j = 0; j < knots_.rows; ++j) {
        for (int i = 0; i < knots_.columns; ++i) back_.emplace_back(knots_.place(i, j), 0);
    }
    if (reprojects_) return reproject(back_, ground_, meant_);
    for (Vec3& point : back_) point = read_.toMetres(ground_.toOwn(point));
}

Vec3 LineUp::between(const Vec2& point) const {
    const Vec2 place = (point - knots_.first) / knots_.spacing;
    const glm::ivec2 knot(glm::clamp(place, Vec2(0), Vec2(knots_.columns - 2, knots_.rows - 2)));
    const Vec2 share = place - Vec2(knot);
    const auto along = [&](int row) {
        const Vec3* west = &back_[static_cast<std::size_t>(row) * knots_.columns + knot.x];
        return west[0] + share.x * (west[1] - west[0]);
    };
    const Vec3 south = along(knot.y);
    return south + share.y * (along(knot.y + 1) - south);
}

}  // namespace berm
