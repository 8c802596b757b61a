#include "physics/earthmoving/wall_survey.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr int kSections = WallWedge::kSections, kMiddle = kSections / 2;

constexpr int kWidestLedge = 3;   // cells. A wider one ends the face
constexpr int kLongestRun = 400;  // cells, of a face or a plane
constexpr double kFlattestPlane = radians(10), kSteepestPlane = radians(85);
constexpr int kPlanes = 6, kRefinements = 2;

}  // namespace

// Each section is a row of flat-topped columns, one cell apart and numbered into the wall. A surface drawn between the
// samples would lean an upright wall back by a cell, and make it a tenth too strong.
class WallSurvey::Search {
public:
    Search(WallSurvey& survey, const Terrain& terrain, const Slopes& slopes, const WallSpot& spot, double gravity)
        : survey_(survey),
          terrain_(terrain),
          slopes_(slopes),
          gravity_(gravity),
          cell_(terrain.cellSize()),
          gradient_(faceGradient(terrain, spot.cell, slopes.firmLevel(terrain, spot.cell) - cell_ / 2)),
          trial_{.origin = terrain.centre(spot.cell), .inward = spot.inward} {}

    WallWedge run(std::span<const Footprint> footprints) {
        const Face face = faces_[kMiddle] = faceThrough(kMiddle, 0);
        const double low = height(kMiddle, face.foot), high = height(kMiddle, face.crest);
        trial_.length = std::max(high - low, cell_);
        trial_.foot = face.foot * cell_;
        trial_.crest = face.crest * cell_;
        best_ = trial_;
        if (!face.found() || high - low < cell_) return best_;
        for (int k = face.foot + 1; k <= face.crest; ++k) {
            if (heldByTool(terrain_, footprints, column(kMiddle, k))) return best_;
        }
        findOtherFaces((low + high) / 2);
        for (std::vector<Load>& loads : survey_.loads_) loads.clear();
        for (const Footprint& footprint : footprints) spread(footprint);

        // A load near the edge breaks out high on the face, and a weak layer at its own bottom.
        for (const double share : {0.0, 0.35, 0.7}) tryToe(glm::mix(low, high, share));
        const double datum = terrain_.levels(column(kMiddle, face.crest)).datum;
        for (const Strata::Layer& layer : terrain_.strata().layers()) {
            const double level = datum - layer.bottom;
            if (level > low && level < high - cell_) tryToe(level);
        }
        return best_;
    }

private:
    // The last column of the floor and the first of the top.
    struct Face {
        int foot = 0, crest = 0;
        bool found() const { return crest > foot; }
    };

    // On the plane, for each metre of wall.
    struct Forces {
        double weight = 0;    // sum of W, N/m
        double friction = 0;  // sum of W tan phi, N/m
        double cohesion = 0;  // sum of c dx, N/m
        double firm = 0;      // the greatest depth of firm soil above it, m
        double back = 0;      // where it ends, m into the wall
    };

    Cell column(int section, int k) const { return terrain_.nearest(trial_.point(k * cell_, trial_.alongOf(section))); }
    double height(int section, int k) const { return terrain_.height(column(section, k)); }

    // Goes down and up from a column for as long as the ground is steep.
    Face faceThrough(int section, int start) const {
        const auto end = [&](int way) {
            int last = start;
            double lastHeight = height(section, start);
            for (int k = start + way; std::abs(k - last) <= kWidestLedge && std::abs(k) < kLongestRun; k += way) {
                const double next = height(section, k);
                if (way * (next - lastHeight) <= gradient_ * std::abs(k - last) * cell_) continue;
                last = k;
                lastHeight = next;
            }
            return last;
        };
        return {end(-1), end(1)};
    }

    // The wall goes on in another section if the ground there climbs through `level` not far from where it does here.
    void findOtherFaces(double level) {
        int middle = faces_[kMiddle].foot;
        while (height(kMiddle, middle) < level) ++middle;
        for (int section = 0; section < kSections; ++section) {
            if (section == kMiddle) continue;
            const int reach = std::min(2 + static_cast<int>(std::abs(trial_.alongOf(section)) / cell_), kLongestRun);
            for (int n = 0; n <= 2 * reach && !faces_[section].found(); ++n) {
                const int k = middle + (n % 2 == 0 ? n / 2 : -(n + 1) / 2);
                if (height(section, k - 1) < level && height(section, k) >= level)
                    faces_[section] = faceThrough(section, k);
            }
        }
    }

    // Shares a footprint's load among the sections, as a grid of small forces.
    void spread(const Footprint& footprint) {
        const Vec2 middle = trial_.place(footprint.centre);
        const double radius = glm::length(footprint.halfSize);
        if (!(footprint.load > 0) || std::abs(middle.y) > trial_.length / 2 + radius ||
            middle.x < trial_.foot - trial_.length - radius || middle.x > trial_.crest + 3 * trial_.length + radius)
            return;
        if (footprint.sole.kind == Sole::Kind::rigid && footprint.sole.endRadius > 0)
            trackWidth_ = std::max(trackWidth_, 2 * footprint.halfSize.y);
        const glm::ivec2 counts(glm::clamp(glm::ceil(2.0 * footprint.halfSize / cell_), 1.0, 40.0));
        const Vec2 across(-footprint.along.y, footprint.along.x);
        const double force = footprint.load / (counts.x * counts.y * trial_.spacing());
        for (int b = 0; b < counts.y; ++b) {
            for (int a = 0; a < counts.x; ++a) {
                const Vec2 offset = ((2.0 * Vec2(a, b) + 1.0) / Vec2(counts) - 1.0) * footprint.halfSize;
                const Vec2 place = trial_.place(footprint.centre + offset.x * footprint.along + offset.y * across);
                // Each piece has a width, so that the load on the stretch does not jump as one crosses its end.
                const double width = std::min(cell_, trial_.spacing());
                for (int section = 0; section < kSections; ++section) {
                    const double beyond = std::abs(place.y - trial_.alongOf(section)) - trial_.spacing() / 2;
                    const double share = std::min(0.5 - beyond / width, 1.0);
                    if (share > 0) survey_.loads_[section].push_back({place.x, share * force});
                }
            }
        }
    }

    // Where a face is at `level`, m into the wall. A battered face is a flight of steps, whose corners lie up to half a
    // cell off it, so this follows a line through the mean places of the two quarters of the face above that level.
    double toeAt(int section, double level) const {
        const Face& face = faces_[section];
        const double band = std::max(height(section, face.crest) - level, 1e-9) / 4;
        double riser = face.foot + 0.5, lower = riser, upper = riser, highest = -kInfinity;
        for (int k = face.foot + 1; k < face.crest; ++k) {
            highest = std::max(highest, height(section, k) - level);
            riser += highest <= 0 ? 1 : 0;
            lower += std::clamp(1 - highest / band, 0.0, 1.0);
            upper += std::clamp(2 - highest / band, 0.0, 1.0);
        }
        return std::clamp(lower - (upper - lower) / 2, riser - 1, riser + 1) * cell_;
    }

    // Tries a fan of planes from one level of the face, and closes in on the weakest.
    void tryToe(double level) {
        for (int section = 0; section < kSections; ++section) {
            const Face& face = faces_[section];
            WallWedge::Section& own = trial_.sections[section];
            own.level = face.found() ? std::max(level, height(section, face.foot)) : level;
            own.toe = toeAt(face.found() ? section : kMiddle, own.level);
        }
        // No plane flatter than the least friction angle can fail.
        double flattest = kSteepestPlane;
        for (int kind = 0; kind < terrain_.strata().kinds(); ++kind)
            flattest = std::min(flattest, std::max(terrain_.strata().loose(kind).frictionAngle(), kFlattestPlane));
        const double run = trial_.crest - cell_ / 2 - trial_.sections[kMiddle].toe;
        const double chord = std::atan2(height(kMiddle, faces_[kMiddle].crest) - level, run);
        double step = (std::clamp(chord + radians(15), flattest, kSteepestPlane) - flattest) / kPlanes;

        double weakest = flattest, least = kInfinity;
        const auto consider = [&](double angle) {
            const double safety = tryPlane(angle);
            if (safety >= least) return;
            least = safety;
            weakest = angle;
        };
        for (int k = 0; k < kPlanes; ++k) consider(flattest + (k + 0.5) * step);
        for (int k = 0; k < kRefinements && least < 2; ++k) {
            step /= 2;
            const double middle = weakest;
            consider(middle - step);
            consider(middle + step);
        }
    }

    // F = sum(c dx / cos theta + W cos theta tan phi) / sum(W sin theta). On a plain slope it is 1 at Culmann's height.
    // A section with no face cannot move, so it resists and does not drive: that is what holds up the end of a trench.
    double tryPlane(double angle) {
        const double cosine = std::cos(angle), sine = std::sin(angle);
        trial_.rise = sine / cosine;
        double strength = 0, shear = 0, firm = 0;
        for (int section = 0; section < kSections; ++section) {
            WallWedge::Section& own = trial_.sections[section];
            own.back = own.toe;
            const Vec2 toe = trial_.point(own.toe, trial_.alongOf(section));
            if (glm::distance(toe, terrain_.centre(terrain_.nearest(toe))) > cell_) continue;  // beyond the rim
            const Forces forces = weigh(section);
            strength += forces.cohesion / cosine + forces.friction * cosine;
            if (!faces_[section].found()) continue;
            shear += forces.weight * sine;
            firm = std::max(firm, forces.firm);
            own.back = forces.back;
        }
        // A wedge with no firm soil in it is left to slide.
        trial_.safety = shear > 0 && firm > cell_ / 2 ? strength / shear : kInfinity;
        if (trial_.safety < best_.safety) best_ = trial_;
        return trial_.safety;
    }

    Forces weigh(int section) {
        const WallWedge::Section& own = trial_.sections[section];
        const auto plane = [&](double into) { return own.level + (into - own.toe) * trial_.rise; };
        const int samples = terrain_.strata().layers().size() > 1 ? std::min(static_cast<int>(trial_.rise) + 1, 4) : 1;
        const auto first = static_cast<int>(std::lround(own.toe / cell_));
        Forces forces{.back = own.toe};
        double frictionRun = 0, run = 0;
        for (int k = first; k < first + kLongestRun; ++k, ++survey_.work_) {
            const Cell cell = column(section, k);
            const double from = std::max((k - 0.5) * cell_, own.toe);
            const double to = std::min((k + 0.5) * cell_, own.toe + (terrain_.height(cell) - own.level) / trial_.rise);
            if (to <= from) {
                if (k > first + kWidestLedge || forces.firm > cell_) break;
                continue;
            }
            Material soil;
            for (int n = 0; n < samples; ++n)
                soil.add(terrain_.materialAt(cell, plane(glm::mix(from, to, (n + 0.5) / samples))), 1.0 / samples);
            const double level = plane((from + to) / 2);
            const double weight = gravity_ * terrain_.massAbove(cell, level) * (to - from) / square(cell_);
            forces.weight += weight;
            forces.friction += weight * soil.friction;
            forces.cohesion += (to - from) * soil.cohesion;
            forces.firm = std::max(forces.firm, slopes_.firmLevel(terrain_, cell) - level);
            forces.back = to;
            frictionRun += (to - from) * soil.friction;
            run += to - from;
        }
        if (run <= 0) return forces;
        double load = 0;
        for (const Load& piece : survey_.loads_[section]) {
            if (piece.into > own.toe)
                load += piece.force * std::clamp(0.5 + (forces.back - piece.into) / cell_, 0.0, 1.0);
        }
        // A rigid track bridges a flake that is shallower than it is wide, and Bearing crushes that. Otherwise a crest
        // would spall by the litre, each time after a warning, and let a parked machine down for minutes.
        if (forces.firm < trackWidth_) load *= square(forces.firm / trackWidth_);
        forces.weight += load;
        forces.friction += load * frictionRun / run;
        return forces;
    }

    WallSurvey& survey_;
    const Terrain& terrain_;
    const Slopes& slopes_;
    double gravity_, cell_;
    double gradient_;        // ground that is steeper is part of the face
    double trackWidth_ = 0;  // of the widest track near the wall, m
    std::array<Face, kSections> faces_{};
    WallWedge trial_, best_;
};

WallWedge WallSurvey::weakest(const Terrain& terrain, const Slopes& slopes, std::span<const Footprint> footprints,
                              const WallSpot& spot, double gravity) {
    work_ = 0;
    return Search(*this, terrain, slopes, spot, gravity).run(footprints);
}

}  // namespace berm
