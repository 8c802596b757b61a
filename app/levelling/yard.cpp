#include "app/levelling/yard.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace berm::levelling {
namespace {

// The patch's edges lie between samples.
constexpr double kSample = 0.1;  // m
constexpr int kColumns = 1000, kRows = 500;
constexpr Vec2 kMiddle((kColumns - 1) * kSample / 2, (kRows - 1) * kSample / 2);
constexpr double kDepth = 1;  // m
constexpr int kParticleBudget = 10000;

constexpr double kStandOff = 5.5;     // of the dozer's middle, before a strip, m
constexpr double kLeastPile = 0.005;  // that counts as under it, m
constexpr double kLeastChange = 0.001;
constexpr double kApproach = 0.01;        // the slope on which the edge comes down to the strip
constexpr double kRunOn = 3, kEmpty = 1;  // past the strip, it feathers out its load for up to the first: m, kg
constexpr double kLead = 0.12;            // by which the valves are asked for a change of slope early, m
constexpr double kGentleSteer = 0.5;      // of the lever. With more, the tracks tear the ground
constexpr double kPatience = 60;          // for each move, s

std::vector<Vec2> outlineOf(const Vec2& size) {
    std::vector<Vec2> corners;
    for (const Vec2 way : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)})
        corners.push_back(kMiddle + way * size / 2.0);
    return corners;
}

bool onPatch(const Vec2& point) {
    return glm::all(glm::lessThan(glm::abs(point - kMiddle), kPatch / 2.0));
}

}  // namespace

std::shared_ptr<const Model> yardModel(const Pile& pile, std::shared_ptr<const MachineModel> dozer) {
    auto site = std::make_shared<Site>(Site{.columns = kColumns, .rows = kRows, .cell = kSample, .rock = -kDepth});
    double volume = 0;
    for (int k = 0; k < kColumns * kRows; ++k) {
        const Vec2 point = Vec2(k % kColumns, k / kColumns) * kSample, away = (point - kMiddle - pile.at) / pile.spread;
        site->heights.push_back(onPatch(point) ? pile.height * std::exp(-glm::dot(away, away) / 2) : 0);
        volume += site->heights.back() * square(kSample);
    }
    const Design design{{.name = "apron", .outline = outlineOf({kLength + 2 * kStandOff, kAcross * kCell})},
                        {.name = "patch", .outline = outlineOf(kPatch), .level = volume / (kPatch.x * kPatch.y)}};
    return std::make_shared<const Model>(
        Model{.name = "Levelling",
              .soil = pile.soil,
              .site = site,
              .machines = {{.model = std::move(dozer), .at = kMiddle - Vec2(kLength / 2 + kStandOff, 0)}},
              .worksite = {.design = design},
              .particleBudget = kParticleBudget});
}

Yard::Yard(std::shared_ptr<const Model> model, int threads)
    : world_(std::move(model), threads), hands_(DozerHands::of(world_.model(), 0)) {
    if (!hands_) throw std::invalid_argument("levelling needs a dozer with a blade that lifts and tilts");
    hands_->leadValves();
}

double Yard::layer() const {
    return world_.model().worksite.design.back().level;
}

Lane Yard::lane() const {
    const Vec2 along(passes_ % 2 == 0 ? 1 : -1, 0);
    return Lane{kMiddle - along * kLength / 2.0, along, kLength}.shifted(shift_);
}

Terrain Yard::survey() const {
    return {reliefOf(lane(), [&](const Vec2& point) { return world_.groundHeight(point); }),
            reliefOf(lane(), [&](const Vec2& point) { return startingHeight(*world_.model().site, point); })};
}

Relief Yard::target() const {
    return reliefOf(lane(), [&](const Vec2& point) { return onPatch(point) ? layer() : 0; });
}

// `done` sets the levers for a step, unless it returns true.
bool Yard::until(double patience, const std::function<bool()>& done) {
    for (int step = 0; step < patience * kStepsPerSecond; ++step) {
        hands_->look(world_);
        if (done()) return true;
        hands_->spareEndStops();
        controls_.machines[0] = hands_->levers();
        world_.step(controls_);
        if (afterEachStep) afterEachStep();
    }
    return false;
}

// A quarter circle ahead, another backward, and a run up to the strip.
bool Yard::turnRound() {
    DozerHands& hands = *hands_;
    const Lane way = lane();
    const auto curve = [&](double drive, const Vec2& heading) {
        return until(kPatience, [&] {
            const Vec2 facing = hands.facing(), left(-facing.y, facing.x);
            hands.stow();
            hands.driveTo(hands.position() + drive * (2.0 * facing + left), drive);
            hands.steerAtMost(kGentleSteer);
            return glm::dot(left, heading) <= 0;
        });
    };
    return curve(1, -way.left()) && curve(-1, way.along) && until(kPatience, [&] {
               hands.stow();
               hands.follow(way, 1);
               hands.steerAtMost(kGentleSteer);
               return way.place(hands.position()).x > -kStandOff;
           });
}

bool Yard::work(const std::function<void(double station)>& blade, bool automatic) {
    DozerHands& hands = *hands_;
    const Lane way = lane();
    const auto station = [&](const Vec2& point) { return way.place(point).x; };
    if (passes_ > 0 && !turnRound()) return false;

    controls_.switches[0].autoBlade = automatic;
    const bool through = until(kPatience, [&] {
        hands.stow();
        blade(station(hands.edge()));
        hands.follow(way, 1);
        hands.steerAtMost(kGentleSteer);
        const double past = station(hands.edge()) - kLength;
        if (automatic) return past > (kPatch.x - kLength) / 2;
        if (past < 0) carriedOff_ = hands.blade().load;
        return past > kRunOn || (past > 0 && hands.blade().load < kEmpty);
    });
    controls_.switches[0].autoBlade = false;
    ++passes_;
    shift_ = 0;
    return through && until(kPatience, [&] {
               hands.stow();
               hands.follow(way, 1);
               hands.steerAtMost(kGentleSteer);
               return station(hands.position()) > kLength + 1;
           });
}

bool Yard::pass(const BladePath& path) {
    const Lane way = lane();
    return work(
        [&](double station) {
            const double slope = (path.heightAt(station + 2 * kLead, 0) - path.heightAt(station, 0)) / (2 * kLead);
            const double crossfall = BladePath::valueAt(path.tilt, station + kLead) / BladePath::kTiltBase;
            const double approach = kApproach * std::max(-station, 0.0);
            hands_->gradeBlade(path.heightAt(station, 0) + approach, slope * way.along + crossfall * way.left());
        },
        false);
}

bool Yard::passOnAutomatic() {
    return work([&](double) { hands_->letGoOfBlade(); }, true);
}

Misfit Yard::misfit() const {
    const Site& site = *world_.model().site;
    Misfit found;
    double counted = 0, all = 0;
    for (int k = 0; k < kColumns * kRows; ++k) {
        const int i = k % kColumns, j = k / kColumns;
        const bool inside = onPatch(Vec2(i, j) * kSample);
        const double start = site.height(i, j), now = world_.sampleHeight(i, j), target = inside ? layer() : 0;
        const bool counts = start > kLeastPile || std::abs(now - start) > kLeastChange;
        if (!counts && !inside) continue;
        ++all;
        found.patchRms += square(now - target);
        found.patchRmsAtStart += square(start - target);
        if (!inside) found.lost += now * square(kSample);
        if (!counts) continue;
        ++counted;
        found.rms += square(now - target);
        found.rmsAtStart += square(start - target);
        found.worst = std::max(found.worst, std::abs(now - target));
    }
    for (double* sum : {&found.rms, &found.rmsAtStart}) *sum = std::sqrt(*sum / counted);
    for (double* sum : {&found.patchRms, &found.patchRmsAtStart}) *sum = std::sqrt(*sum / all);
    return found;
}

}  // namespace berm::levelling
