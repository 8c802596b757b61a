#include "render/inspection/section_face.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/overlay_colours.hpp"
#include "render/plan/zone_lettering.hpp"

namespace berm::render {
namespace {

constexpr int kFineColumns = 160;   // on each side of the middle; beyond them, each is wider than the last
constexpr double kFarthest = 4000;  // m
constexpr double kLeastDepth = 4;   // of the face, m
constexpr double kProud = 0.015;    // lines stand this far before it, m
constexpr glm::vec4 kBoundary{0.08, 0.06, 0.05, 0.8};

enum class Pattern { bank, loose, rock, floor };

// Where a line of sight to the left of the picture's middle meets the plane, if it does so near what is looked at.
double scalePlace(const SectionPlane& plane, const Camera& camera, double aspect, double middle) {
    const Vec3 ray = camera.middleRay() - 0.42 * camera.halfHeight * aspect * camera.right();
    const double reach = -plane.behind(camera.eye) / std::max(glm::dot(Vec2(ray), plane.kept), 1e-6);
    const double along = glm::dot(Vec2(camera.eye + reach * ray) - plane.through, plane.along);
    const double most = 0.6 * glm::distance(camera.eye, camera.subject);
    return std::clamp(along, middle - most, middle + most);
}

double roundStep(double least) {
    for (const double step : {0.1, 0.2, 0.5, 1.0, 2.0, 5.0}) {
        if (step >= least) return step;
    }
    return 10;
}

}  // namespace

// Levels in m.
struct SectionFace::Column {
    Vec2 at{0};
    double along = 0;
    double start = 0, surface = 0, bank = 0, datum = 0;
    glm::vec3 looseColour{0};
};

class SectionFace::Drawing {
public:
    Drawing(const SectionFace& face, const SectionPlane& plane, Pen& pen, double floor, double step)
        : strata_(face.strata_),
          plane_(plane),
          pen_(pen),
          floor_(floor),
          rock_(std::max(face.ground_.site().rock, floor)),
          step_(step),
          anchor_(std::fmod(glm::dot(plane.through, plane.along), 1000)) {}

    void addStrip(const Column& a, const Column& b) {
        addBand(a, b, {a.surface, b.surface}, {a.bank, b.bank},
                a.surface - a.bank > b.surface - b.bank ? a.looseColour : b.looseColour, Pattern::loose);
        for (const Strata::Layer& layer : strata_.layers()) {
            const auto level = [&](double depth) {
                return glm::max(glm::min(Vec2(a.datum, b.datum) - depth, Vec2(a.bank, b.bank)), rock_);
            };
            addBand(a, b, level(layer.top), level(layer.bottom), sectionColour(colourOf(strata_.soil(layer.kind))),
                    Pattern::bank);
        }
        addBand(a, b, Vec2(rock_), Vec2(floor_), kSectionRock, Pattern::rock);
    }

    void addFloor(double middle) {
        const auto corner = [&](double along, double before) {
            const Vec2 at = plane_.through + along * plane_.along - before * plane_.kept;
            return mesh_.add({.position = Vec3(at, floor_) - pen_.camera().eye,
                              .surface = {kSectionFloor, static_cast<float>(Pattern::floor)},
                              .cover = {anchor_ + along, before, 0, 0}});
        };
        // In rings, since one huge triangle would leave its squares too few digits.
        for (const auto& [near, far] : {std::pair(0.0, 60.0), std::pair(60.0, kFarthest)}) {
            for (const auto& [from, to] : {std::pair(-kFarthest, -60.0), {-60.0, 60.0}, {60.0, kFarthest}}) {
                const std::array corners{corner(middle + from, near), corner(middle + to, near),
                                         corner(middle + to, far), corner(middle + from, far)};
                mesh_.addQuad(corners[0], corners[1], corners[2], corners[3]);
            }
        }
    }

    Vec3 before(const Column& column, double level) const { return {column.at - kProud * plane_.kept, level}; }
    Mesh finish() { return std::move(mesh_); }

private:
    // Each pair of levels is at a and then at b.
    void addBand(const Column& a, const Column& b, Vec2 top, Vec2 bottom, const glm::vec3& colour, Pattern pattern) {
        if (top.x <= bottom.x && top.y <= bottom.y) return;
        const auto corner = [&](const Column& column, double level) {
            return mesh_.add({.position = Vec3(column.at, level) - pen_.camera().eye,
                              .surface = {colour, static_cast<float>(pattern)},
                              .cover = {anchor_ + column.along, level, (column.start - level) / step_, 0}});
        };
        const std::array corners{corner(a, bottom.x), corner(b, bottom.y), corner(b, top.y), corner(a, top.x)};
        mesh_.addQuad(corners[0], corners[1], corners[2], corners[3]);
        if (std::abs(b.along - a.along) < 2) pen_.line(before(a, top.x), before(b, top.y), 0.0022, kBoundary);
    }

    const Strata& strata_;
    const SectionPlane& plane_;
    Pen& pen_;
    double floor_, rock_, step_;
    double anchor_;  // keeps the patterns still as the tool moves along the plane
    Mesh mesh_;
};

SectionFace::SectionFace(const Model& model, const GroundImage& ground)
    : ground_(ground), strata_(model.soil, model.layers) {}

void SectionFace::accept(const Snapshot& snapshot) {
    for (const std::shared_ptr<const TileImage>& tile : snapshot.tiles) tiles_[{tile->x, tile->y}] = tile;
}

double SectionFace::sunkAt(int i, int j) const {
    if (i < 0 || j < 0 || i >= ground_.site().columns || j >= ground_.site().rows) return 0;
    const auto tile = tiles_.find({i / kTileSize, j / kTileSize});
    return tile == tiles_.end() ? 0 : tile->second->sunk[j % kTileSize * kTileSize + i % kTileSize];
}

SectionFace::Column SectionFace::columnAt(const SectionPlane& plane, double along, double middle) const {
    Column column{.at = plane.through + along * plane.along, .along = along};
    const Vec2 grid = column.at / ground_.site().cell, corner = glm::floor(grid);
    const HeightSource source = std::abs(along - middle) < kExactWithin ? HeightSource::exact : HeightSource::rough;
    double mostLoose = 0;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const glm::ivec2 at = glm::ivec2(corner) + step;
        const Vec2 nearness = 1.0 - glm::abs(grid - Vec2(at));
        const double weight = nearness.x * nearness.y;
        const GroundSample sample = ground_.sample(at.x, at.y, source);
        column.start += weight * sample.start;
        column.surface += weight * (sample.start + sample.rise);
        column.bank += weight * (sample.start + sample.rise - sample.loose);
        column.datum += weight * (sample.start - sunkAt(at.x, at.y));
        if (weight * sample.loose <= mostLoose) continue;
        mostLoose = weight * sample.loose;
        column.looseColour = looseSectionColour(glm::pow(ground_.cover(at.x, at.y).colour, glm::vec3(1 / 2.2F)));
    }
    return column;
}

Mesh SectionFace::draw(const SectionPlane& plane, double aspect, Pen& onFace, Pen& over) const {
    const Camera& camera = over.camera();
    // Columns keep their places on the ground as the plane slides along itself.
    const double pitch = std::max(ground_.site().cell, 0.05), slid = glm::dot(plane.through, plane.along);
    const double middle = pitch * std::round(glm::dot(Vec2(camera.subject), plane.along) / pitch) - slid;
    std::vector<double> offsets{0};
    for (double width = pitch; offsets.back() < kFarthest; width *= std::ssize(offsets) > kFineColumns ? 1.15 : 1)
        offsets.push_back(offsets.back() + width);
    std::vector<Column> columns;
    for (std::size_t k = offsets.size() - 1; k > 0; --k)
        columns.push_back(columnAt(plane, middle - offsets[k], middle));
    for (const double offset : offsets) columns.push_back(columnAt(plane, middle + offset, middle));

    const Column scale = columnAt(plane, scalePlace(plane, camera, aspect, middle), middle);
    const double step = roundStep(over.metres(Vec3(scale.at, scale.start), 0.07));
    double floor = scale.start - kLeastDepth;
    for (const Column& column : columns) floor = std::min(floor, column.bank - kLeastDepth / 4);
    floor = std::floor(floor);

    Drawing drawing(*this, plane, onFace, floor, step);
    for (std::size_t k = 0; k + 1 < columns.size(); ++k) drawing.addStrip(columns[k], columns[k + 1]);
    drawing.addFloor(middle);
    for (std::size_t k = 0; k + 1 < columns.size(); ++k) {
        const Column &a = columns[k], &b = columns[k + 1];
        const bool dash = std::lround((a.along + slid) / pitch) % 2 == 0;
        if (dash && b.along - a.along < 1.5 * pitch)
            onFace.line(drawing.before(a, a.start), drawing.before(b, b.start), 0.003, kStartingLevel);
    }

    const int marks = static_cast<int>(std::min((scale.start - floor) / step, 40.0));
    const Vec3 tick = over.metres(Vec3(scale.at, scale.start), 0.008) * Vec3(plane.along, 0);
    over.line(drawing.before(scale, scale.start), drawing.before(scale, scale.start - marks * step), 0.003,
              kStartingLevel);
    for (int k = 0; k <= marks; ++k) {
        const Vec3 at = drawing.before(scale, scale.start - k * step);
        over.line(at - tick, at + tick, 0.003, kStartingLevel);
        over.label(at, figureWithUnit(k * step, step < 1 ? 1 : 0, " m"), kStartingLevel, -1.1);
    }
    return drawing.finish();
}

}  // namespace berm::render
