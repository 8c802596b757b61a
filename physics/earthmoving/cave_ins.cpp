#include "physics/earthmoving/cave_ins.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kPatchSize = 0.5;  // m
constexpr int kFarthestReach = 40;  // patches

// Work is counted in columns weighed, so that what is checked when does not depend on the computer.
constexpr int kWorkPerStep = 1500;
constexpr int kWorkToFindFallLine = 60;
constexpr int kStepsPerRound = 30;  // at the least
constexpr std::size_t kMostRemembered = 64;

constexpr double kLoadChange = 0.03;  // a load that has changed by a smaller share is as it was

// A crack shows below this safety, and has opened this far at 1.
constexpr double kCrackingSafety = 1.15, kCrackAtLimit = 0.4;

// A wedge past its limit is surveyed again after the first of these times, so that a jolt does not bring it down. If
// it is still past it, nothing saves it, and it goes after the second. s
constexpr double kReprieve = 0.5, kWarning = 1.5;

// Whether `spot` is on the middle half of the face that `wedge` was found for.
bool covers(const WallWedge& wedge, const WallSpot& spot, const Terrain& terrain) {
    const Vec2 place = wedge.place(terrain.centre(spot.cell));
    const double margin = terrain.cellSize();
    return glm::dot(wedge.inward, spot.inward) > 0.9 && std::abs(place.y) <= wedge.length / 4 &&
           place.x >= wedge.foot - margin && place.x <= wedge.crest + margin;
}

// Visits the columns on the line where the plane meets the ground.
template <class Visit>
void forCrackLine(const Terrain& terrain, const WallWedge& wedge, const Visit& visit) {
    const int points = static_cast<int>(2 * wedge.length / terrain.cellSize()) + 1;
    for (int k = 0; k < points; ++k) {
        const double along = ((k + 0.5) / points - 0.5) * wedge.length;
        const WallWedge::Section section = wedge.sectionAt(along);
        if (section.slides()) visit(terrain.nearest(wedge.point(section.back, along)));
    }
}

// Cracks are for the top of a wall. Without that rule, a block that tumbles down a face scribbles all over it.
void openCrack(Terrain& terrain, const WallWedge& wedge, double crack) {
    forCrackLine(terrain, wedge, [&](Cell cell) {
        const Vec2 gradient = terrain.surface(terrain.centre(cell) + terrain.cellSize() * wedge.inward).gradient;
        if (static_cast<float>(crack) > terrain.crack(cell) && glm::length(gradient) < 1) terrain.setCrack(cell, crack);
    });
}

void closeCrack(Terrain& terrain, const WallWedge& wedge) {
    forCrackLine(terrain, wedge, [&](Cell cell) { terrain.setCrack(cell, 0); });
}

bool differs(const Footprint& a, const Footprint& b, double cell) {
    const double moved = glm::distance(a.centre, b.centre) + glm::distance(a.halfSize, b.halfSize) +
                         glm::distance(a.along, b.along) * glm::length(a.halfSize);
    return moved > cell / 2 || std::abs(a.load - b.load) > kLoadChange * std::abs(b.load);
}

template <class T>
void insertOnce(std::vector<T>& sorted, const T& value) {
    const auto at = std::lower_bound(sorted.begin(), sorted.end(), value);
    if (at == sorted.end() || *at != value) sorted.insert(at, value);
}

}  // namespace

struct CaveIns::Scene {
    Terrain& terrain;
    const Slopes& slopes;
    std::span<const Footprint> footprints;
    double gravity;
};

void CaveIns::step(Terrain& terrain, Slopes& slopes, LooseSoil& loose, std::span<const Footprint> footprints,
                   double gravity) {
    if (!slopes.anyFirm()) return;
    const Scene scene{terrain, slopes, footprints, gravity};
    if (patchCells_ == 0) patchCells_ = std::max(static_cast<int>(std::lround(kPatchSize / terrain.cellSize())), 1);
    noteChanges(slopes.takeSteepAtStart(), unseen_);
    noteChanges(slopes.visited(), changed_);
    noteLoads(scene);

    stepsToRound_ = std::max(stepsToRound_ - 1, 0);
    if (round_.empty() && !changed_.empty() && stepsToRound_ == 0) beginRound();
    credit_ = std::min(credit_, 0) + kWorkPerStep;
    while (credit_ > 0 && !(round_.empty() && unseen_.empty())) {
        std::vector<Patch>& patches = round_.empty() ? unseen_ : round_;
        check(scene, patches.back());
        patches.pop_back();
    }
    advanceFailures(scene, loose);
}

void CaveIns::review(Terrain& terrain, Slopes& slopes) {
    if (patchCells_ == 0) return;  // the first step will do it
    noteChanges(slopes.takeSteepAtStart(), unseen_);
    surveyed_.clear();
    // A wedge that was past its limit has to be found so again.
    for (const Failure& failure : failures_) closeCrack(terrain, failure.wedge);
    failures_.clear();
}

std::optional<Vec3> CaveIns::bringDown(const Terrain& terrain, const Slopes& slopes, const Vec2& near, double radius,
                                       double gravity) {
    constexpr double kLowestWall = 0.4;  // m
    constexpr double kNearness = 0.01;   // of two walls that are about as high, the nearer goes
    if (!slopes.anyFirm()) return std::nullopt;
    // The wedge at the steepest spot round a point. Its length is the wall's height.
    const auto wallAt = [&](const Vec2& point) -> std::optional<Failure> {
        const Vec2 half(std::max(kPatchSize, terrain.cellSize()) / 2);
        const auto spot = findWall(terrain, slopes, terrain.cellsWithin(point - half, point + half));
        if (!spot) return std::nullopt;
        Failure failure{*spot, survey_.weakest(terrain, slopes, {}, *spot, gravity), kReprieve};
        if (failure.wedge.safety == kInfinity || failure.wedge.length < kLowestWall) return std::nullopt;
        failure.wedge.safety = 0;
        return failure;
    };
    std::optional<Failure> highest;
    double most = -kInfinity;
    const int patches = static_cast<int>(radius / kPatchSize);
    for (int j = -patches; j <= patches; ++j) {
        for (int i = -patches; i <= patches; ++i) {
            const Vec2 offset = kPatchSize * Vec2(i, j);
            const auto wall = glm::length(offset) > radius ? std::nullopt : wallAt(near + offset);
            if (!wall) continue;
            // The end of a trench, or the corner of a pit, is held by its sides.
            const auto& sections = wall->wedge.sections;
            const auto sliding =
                std::count_if(sections.begin(), sections.end(), [](const auto& s) { return s.slides(); });
            const double merit = wall->wedge.length * static_cast<double>(sliding) / WallWedge::kSections -
                                 kNearness * glm::length(offset);
            if (merit > most) highest = wall;
            most = std::max(most, merit);
        }
    }
    if (!highest) return std::nullopt;

    // It takes the stretch on each side with it.
    const WallWedge& wedge = highest->wedge;
    failures_.push_back(*highest);
    for (const double side : {-1.0, 1.0}) {
        const auto next = wallAt(wedge.point(0, side * wedge.length));
        if (next && glm::dot(next->wedge.inward, wedge.inward) > 0.8) failures_.push_back(*next);
    }
    const Vec2 crest = wedge.point(wedge.crest, 0);
    return Vec3(crest, terrain.surface(crest).height);
}

void CaveIns::noteChanges(std::span<const Cell> cells, std::vector<Patch>& patches) const {
    Patch last{-1, -1};
    for (const Cell cell : cells) {
        const Patch patch{cell.j / patchCells_, cell.i / patchCells_};
        if (patch != last) insertOnce(patches, patch);
        last = patch;
    }
}

// A load that goes away makes no wall weaker, so only where it now stands matters.
void CaveIns::noteLoads(const Scene& scene) {
    loads_.resize(scene.footprints.size());
    for (std::size_t k = 0; k < loads_.size(); ++k) {
        if (!differs(scene.footprints[k], loads_[k], scene.terrain.cellSize())) continue;
        loads_[k] = scene.footprints[k];
        if (!walls_.empty()) noteLoad(scene.terrain, loads_[k]);
    }
}

void CaveIns::noteLoad(const Terrain& terrain, const Footprint& footprint) {
    const Vec2 along = glm::abs(footprint.along);
    const Vec2 half = footprint.halfSize.x * along + footprint.halfSize.y * Vec2(along.y, along.x);
    const Cell low = terrain.nearest(footprint.centre - half), high = terrain.nearest(footprint.centre + half);
    for (int y = low.j / patchCells_; y <= high.j / patchCells_; ++y) {
        for (int x = low.i / patchCells_; x <= high.i / patchCells_; ++x) insertOnce(changed_, {y, x});
    }
}

// A round checks the patches that have changed, and the known walls within reach of them.
void CaveIns::beginRound() {
    round_ = changed_;
    for (std::size_t first = 0, last = 0; first < changed_.size(); first = ++last) {
        // Neighbours in a row are taken together.
        const Patch west = changed_[first];
        while (last + 1 < changed_.size() && changed_[last + 1] == Patch{west.y, changed_[last].x + 1}) ++last;
        const int east = changed_[last].x;
        for (int y = west.y - farthestReach_; y <= west.y + farthestReach_; ++y) {
            auto wall = std::lower_bound(walls_.begin(), walls_.end(), Patch{y, west.x - farthestReach_});
            for (; wall != walls_.end() && *wall < Patch{y, east + farthestReach_ + 1}; ++wall) {
                if (std::max({std::abs(y - west.y), west.x - wall->patch.x, wall->patch.x - east}) <= wall->reach)
                    insertOnce(round_, wall->patch);
            }
        }
    }
    changed_.clear();
    surveyed_.clear();
    stepsToRound_ = kStepsPerRound;
}

void CaveIns::check(const Scene& scene, Patch patch) {
    const Site& site = scene.terrain.site();
    const Cell first{patch.x * patchCells_, patch.y * patchCells_};
    const Cell last{std::min(first.i + patchCells_, site.columns) - 1, std::min(first.j + patchCells_, site.rows) - 1};
    const std::optional<WallSpot> spot = findWall(scene.terrain, scene.slopes, {first, last});
    credit_ -= patchCells_ * patchCells_ / 2 + 1;

    auto wall = std::lower_bound(walls_.begin(), walls_.end(), patch);
    const bool known = wall != walls_.end() && wall->patch == patch;
    if (!spot) {
        if (known) walls_.erase(wall);
        return;
    }
    credit_ -= kWorkToFindFallLine;
    const WallWedge& wedge = survey(scene, *spot);
    if (!known) wall = walls_.insert(wall, {patch});

    // Even with no friction, the weakest plane ends within a wall's height of its crest.
    const double reach = (wedge.crest - wedge.foot + wedge.length) / (patchCells_ * site.cell);
    wall->reach = static_cast<int>(std::min<double>(reach + 1, kFarthestReach));
    farthestReach_ = std::max(farthestReach_, wall->reach);
}

// Surveys the wall at `spot`, unless that has just been done, and cracks it if it is weak.
const WallWedge& CaveIns::survey(const Scene& scene, const WallSpot& spot) {
    for (const Failure& failure : failures_) {
        if (covers(failure.wedge, spot, scene.terrain)) return failure.wedge;
    }
    for (const WallWedge& wedge : surveyed_) {
        if (covers(wedge, spot, scene.terrain)) return wedge;
    }
    if (surveyed_.size() == kMostRemembered) surveyed_.erase(surveyed_.begin());
    const WallWedge& wedge =
        surveyed_.emplace_back(survey_.weakest(scene.terrain, scene.slopes, scene.footprints, spot, scene.gravity));
    credit_ -= survey_.work();
    if (wedge.safety < 1) {
        failures_.push_back({spot, wedge});
    } else if (wedge.safety < kCrackingSafety) {
        openCrack(scene.terrain, wedge, kCrackAtLimit * (kCrackingSafety - wedge.safety) / (kCrackingSafety - 1));
    }
    return wedge;
}

void CaveIns::advanceFailures(const Scene& scene, LooseSoil& loose) {
    bool released = false;  // one fall a step
    for (Failure& failure : failures_) {
        WallWedge& wedge = failure.wedge;
        const double before = std::exchange(failure.age, failure.age + kStep);
        if (before < kReprieve && failure.age >= kReprieve) {
            closeCrack(scene.terrain, wedge);
            wedge = survey_.weakest(scene.terrain, scene.slopes, scene.footprints, failure.spot, scene.gravity);
            credit_ -= survey_.work();
            if (wedge.safety >= 1) failure.fallen = kInfinity;
        }
        if (wedge.safety >= 1) continue;
        if (failure.age < kWarning) {
            openCrack(scene.terrain, wedge, glm::mix(kCrackAtLimit, 1.0, failure.age / kWarning));
        } else if (!std::exchange(released, true)) {
            closeCrack(scene.terrain, wedge);
            const double reached =
                fall_.release(wedge, failure.fallen - wedge.length / 2, scene.terrain, loose, scene.footprints);
            failure.fallen = reached < wedge.length / 2 ? reached + wedge.length / 2 : kInfinity;
        }
    }
    // The wall that is left was not surveyed while the failure stood for it.
    for (const Failure& failure : failures_) {
        if (failure.fallen == kInfinity) noteChanges({&failure.spot.cell, 1}, changed_);
    }
    std::erase_if(failures_, [](const Failure& failure) { return failure.fallen == kInfinity; });
}

void CaveIns::hash(Hasher& hasher) const {
    hasher.add(std::array{farthestReach_, credit_, stepsToRound_});
    for (const std::vector<Patch>* patches : {&changed_, &round_, &unseen_}) hasher.add(*patches);
    hasher.add(walls_);
    hasher.add(surveyed_);
    hasher.add(loads_);
    hasher.add(failures_);
}

}  // namespace berm
