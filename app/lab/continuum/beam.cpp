// An ANCF cantilever, against beam theory and then in the way of a collapsing column (the continuum's paper, 4.3).

#include <algorithm>
#include <cmath>

#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/experiments.hpp"
#include "physics/flexible/skin.hpp"

namespace berm::lab {
namespace {

// The paper's, in metres and seconds.
constexpr double kColumn = 1, kBinLength = 3, kWidth = 0.2, kPlace = 1.7, kHeight = 0.8, kDuration = 2;

// It gives no materials. These are a strip of PVC and a sand.
constexpr double kThickness = 0.008, kYoung = 3e9, kStripDensity = 1400, kStripFriction = 0.4;
constexpr double kDensity = 1700;
constexpr sph::Material kSand{.friction = 0.5, .extraFriction = sph::kExtraFrictionOfBeads};

constexpr double kArea = kWidth * kThickness;
constexpr flexible::CableSection kSection{kStripDensity * kArea, kYoung* kArea, kYoung* kArea* square(kThickness) / 12};
constexpr int kElements = 16;
constexpr double kFirstRoot = 1.8751041;  // of cos x cosh x = -1
constexpr double kDrag = 6;               // in the soil, 1/s

constexpr double kRound = 0.01;  // s
constexpr int kRounds = 200, kRoundsAtRest = 40;
static_assert(kRounds * kRound == kDuration);

double firstMode() {
    return square(kFirstRoot / kHeight) * std::sqrt(kSection.bending / kSection.massPerLength);  // rad/s
}

// It has no weight, as in the theory.
flexible::Cable upright() {
    flexible::Cable cable({kPlace, 0, 0}, {kPlace, 0, kHeight}, kElements, kSection);
    cable.clamp(0);
    return cable;
}

double deflectionAt(const flexible::Cable& cable, double height) {
    return cable.pointAt(height).of(cable.coordinates).x - kPlace;
}

// By beam theory, at one height for each newton at another.
double flexibility(double height, double loaded) {
    const double low = std::min(height, loaded), high = std::max(height, loaded);
    return square(low) * (3 * high - low) / (6 * kSection.bending);
}

double settleUnder(flexible::Cable& cable, double tipLoad) {
    const double step = 0.01 / firstMode();
    cable.drag = 2 * firstMode();
    for (int k = 0; k < 1200; ++k) {
        cable.push(cable.pointAt(kHeight), {tipLoad * step, 0, 0});
        cable.step(step);
    }
    cable.drag = 0;
    return deflectionAt(cable, kHeight);
}

// From the times at which the tip crosses the upright, Hz.
double frequencyOf(flexible::Cable& bent) {
    constexpr double kTick = 2.5e-4;
    constexpr std::size_t kHalfSwings = 8;
    std::vector<double> crossings;
    for (int k = 0; crossings.size() <= kHalfSwings; ++k) {
        const double before = deflectionAt(bent, kHeight);
        bent.step(kTick);
        if ((before > 0) != (deflectionAt(bent, kHeight) > 0)) crossings.push_back(k * kTick);
    }
    return kHalfSwings / 2.0 / (crossings.back() - crossings.front());
}

std::vector<Figure> checkAgainstTheory() {
    constexpr double kSmallLoad = 0.1;                     // N
    constexpr double kGreatLoad = 2, kElastica = 0.49346;  // P L^2 / E I, and the deflection over L (Mattiasson 1981)
    flexible::Cable slight = upright(), far = upright();
    const double small = settleUnder(slight, kSmallLoad);
    const double great = settleUnder(far, kGreatLoad * kSection.bending / square(kHeight));
    return {{"small_deflection", "Tip's deflection under 0.1 N", small, "m", kSmallLoad * flexibility(kHeight, kHeight),
             "beam theory"},
            {"great_deflection", "The same under 2 EI / L²", great, "m", kElastica * kHeight, "the elastica"},
            {"frequency", "First frequency", frequencyOf(slight), "Hz", firstMode() / (2 * kPi), "beam theory"}};
}

// The means of the last rounds, by height.
struct Rest {
    std::vector<Point> loads;  // the height, and the force along the bin
    std::vector<Point> shape;  // the deflection, and the height

    double theoryAt(double height) const {
        double sum = 0;
        for (const auto& [loaded, force] : loads) sum += force * flexibility(height, loaded);
        return sum;
    }
};

struct Collapse {
    std::vector<Point> tips, forces;  // by time
    Rest rest;
};

double impulseOn(const flexible::Skin& skin) {
    double sum = 0;
    for (const Vec3& impulse : skin.impulses()) sum += impulse.x;
    return sum;
}

Collapse collapse(ContinuumBin& bin, flexible::Cable& cable, double spacing, Progress& progress) {
    cable.drag = kDrag;
    flexible::Skin skin(cable, {0, kWidth, 0}, spacing,
                        {.friction = kStripFriction, .massPerArea = kStripDensity * kThickness});
    Collapse found{{{0, 0}}, {{0, 0}}};
    auto& [loads, shape] = found.rest;
    for (std::size_t k = 0; k < skin.facetCount(); ++k) loads.push_back({skin.facet(k).point.z, 0});
    for (int node = 0; node <= kElements; ++node) shape.push_back({0, kHeight * node / kElements});
    const auto tally = [&](double sign) {
        for (std::size_t k = 0; k < skin.facetCount(); ++k)
            found.rest.loads[k].y += sign * skin.impulses()[k].x / (kRoundsAtRest * kRound);
    };

    bin.makeAll();
    for (int left = kRounds; left > 0; --left) {
        if (left == kRoundsAtRest) tally(-1);
        const double before = impulseOn(skin);
        bin.run(kRound, &skin);
        progress.advance(1);
        found.tips.push_back({bin.time(), deflectionAt(cable, kHeight)});
        found.forces.push_back({bin.time(), (impulseOn(skin) - before) / kRound});
        if (left > kRoundsAtRest) continue;
        for (Point& point : shape) point.x += deflectionAt(cable, point.y) / kRoundsAtRest;
    }
    tally(1);
    return found;
}

// The top of the soil, in slices two spacings long.
std::vector<Point> surfaceOf(const dem::Grains& particles, double spacing) {
    std::map<int, double> tops;
    for (const dem::Grain& particle : particles) {
        double& top = tops[static_cast<int>(particle.position.x / (2 * spacing))];
        top = std::max(top, particle.position.z + spacing / 2);
    }
    std::vector<Point> points;
    points.reserve(tops.size());
    for (const auto& [slice, top] : tops) points.push_back({(2 * slice + 1) * spacing, top});
    return points;
}

void addSoil(Result& result, const Collapse& found, const ContinuumBin& bin, double spacing) {
    const Rest& rest = found.rest;
    double load = 0, depth = 0, beyond = 0;
    for (const Point& part : rest.loads) load += part.y;
    for (const dem::Grain& particle : bin.particles) {
        const double before =
            kPlace + rest.theoryAt(std::clamp(particle.position.z, 0.0, kHeight)) - particle.position.x;
        if (before < 0) beyond += bin.particleMass();
        if (before >= 0 && before < 2 * spacing) depth = std::max(depth, particle.position.z + spacing / 2);
    }
    result.figures.insert(
        result.figures.end(),
        {{"peak_deflection", "Tip's greatest deflection by the soil", std::ranges::max(found.tips, {}, &Point::y).y,
          "m"},
         {"final_deflection", "Its deflection at the end", rest.shape.back().x, "m", rest.theoryAt(kHeight),
          "beam theory, under the measured load"},
         {"peak_load", "Soil's greatest load", std::ranges::max(found.forces, {}, &Point::y).y, "N"},
         {"final_load", "Its load at the end", load, "N"},
         {"soil_depth", "Its depth at the beam", depth, "m"},
         {"pressure_ratio", "That load over a liquid's", load / (kDensity * kGravity * kWidth * square(depth) / 2)},
         {"mass_beyond", "Soil beyond the beam", beyond, "kg"}});

    std::vector<Point> theory, beam;
    for (const auto& [deflection, height] : rest.shape) {
        theory.push_back({rest.theoryAt(height), height});
        beam.push_back({kPlace + deflection, height});
    }
    const Column time{"t", "Time", "s"}, deflection{"deflection", "Deflection", "m"}, height{"z", "Height", "m"};
    result.plots = {{"deflection", "The tip's deflection", time, deflection, {{"", found.tips}}},
                    {"load", "The soil's load", time, {"load", "Load", "N"}, {{"", found.forces}}},
                    {"shape",
                     "The beam at the end",
                     deflection,
                     height,
                     {{"ANCF", rest.shape, Series::Style::dots}, {"Beam theory", theory, Series::Style::dashes}}},
                    {"deposit",
                     "The soil at the end",
                     {"x", "Along the bin", "m"},
                     height,
                     {{"Soil", surfaceOf(bin.particles, spacing)}, {"Beam", beam}},
                     true}};
}

Result run(const Request& request, Progress& progress) {
    const double across = std::round(kWidth * 1000 / request.number("--spacing", request.bySize(40.0, 10.0)));
    const double spacing = kWidth / across, particles = across * square(std::round(kColumn / spacing));
    ContinuumBin::check(request, "beam", particles, 1);
    progress.plan("Collapsing", kRounds);
    Result result{
        .title = "A flexible beam, alone and in soil",
        .method =
            "An upright strip, 0.8 m high, 0.2 m wide and 8 mm thick, is clamped at its foot. It is an ANCF cable of "
            "16 elements, with E = 3 GPa, 1,400 kg/m³ and no weight. It is first pulled at its tip, and let go. Then "
            "a column of sand 1 m square collapses along a smooth bin as wide as the strip, which stands 1.7 m from "
            "the back wall. A drag of 6 a second stills the strip, and the end is the mean of the last 0.4 s of 2. "
            "The sizes are those of the continuum's paper, which gives no materials and no result but its speed.",
        .settings = {{"particles", "Particles", particles},
                     {"spacing", "Their spacing", spacing, "m"},
                     {"bending_stiffness", "The beam's EI", kSection.bending, "N·m²"}},
        .figures = checkAgainstTheory()};

    const Vec3 corner(0, -kWidth / 2, 0);
    Workers workers(request.threads);
    ContinuumBin bin(request, {.spacing = spacing, .activeReach = kInfinity, .materials = {kSand}}, kDensity,
                     sph::levelDeposit(corner, {kColumn, kWidth, kColumn}, spacing),
                     {.barriers = dem::bin(corner, {kBinLength, kWidth / 2, kColumn})}, workers);
    flexible::Cable cable = upright();
    const Collapse found = collapse(bin, cable, spacing, progress);
    addSoil(result, found, bin, spacing);
    return result;
}

}  // namespace

Experiment beamExperiment() {
    return {"beam",
            "Check a flexible beam against beam theory, and then collapse a column of soil on it",
            "",
            {{"--spacing", "MM", "Of the particles, rounded to fit the bin (default: 40, or 10 at the paper's size)",
              Option::Kind::number, 4, 50}},
            run};
}

}  // namespace berm::lab
