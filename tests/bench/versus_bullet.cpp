// Runs Berm and Bullet side by side, and sets the results against Berm's speed targets.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "app/bench/report.hpp"
#include "physics/particles/solver.hpp"
#include "tests/bench/bullet_bed.hpp"

namespace berm {
namespace {

constexpr int kRounds = 3;  // of the short runs, which a moment's disturbance would spoil

BedResult show(std::string_view engine, const Bed& bed, int threads, const BedResult& result) {
    fmt::print("{}", bedLine(engine, bed, threads, result));
    std::fflush(stdout);
    return result;
}

BedResult runBullet(const Bed& bed) {
    return show("Bullet", bed, 1, runBed(bed, *makeBulletBed(bed)));
}

// The round with the median time.
BedResult runBerm(const Bed& bed, int threads) {
    std::vector<BedResult> rounds(kRounds);
    for (BedResult& round : rounds) round = runBed(bed, *makeBermBed(bed, threads));
    std::sort(rounds.begin(), rounds.end(), [](const auto& a, const auto& b) { return a.step.wall < b.step.wall; });
    return show("Berm", bed, threads, rounds[kRounds / 2]);
}

class Verdicts {
public:
    void atLeast(std::string_view what, double value, double target) {
        add(what, value, ">=", target, value >= target);
    }
    void atMost(std::string_view what, double value, double target) { add(what, value, "<=", target, value <= target); }

    int print() const {
        fmt::print("\n{:64}{:>8}  target\n{}", "", "measured", text_);
        return allMet_ ? 0 : 1;
    }

private:
    void add(std::string_view what, double value, std::string_view sign, double target, bool met) {
        text_ += fmt::format("{:64}{:8.3g}  {} {:<5} {}\n", what, value, sign, target, met ? "met" : "MISSED");
        allMet_ = allMet_ && met;
    }

    std::string text_;
    bool allMet_ = true;
};

void compareBeds(Verdicts& verdicts) {
    const Bed bed(5000);
    const BedResult bullet = runBullet(bed);
    const BedResult berm = runBerm(bed, 1);
    verdicts.atLeast("5,000 spheres: speed over Bullet's, by the wall clock", bullet.step.wall / berm.step.wall, 20);
    verdicts.atLeast("5,000 spheres: speed over Bullet's, by CPU time", bullet.step.cpu / berm.step.cpu, 20);
    verdicts.atMost("5,000 spheres: mean overlap over Bullet's", berm.quality.meanOverlap / bullet.quality.meanOverlap,
                    1);
    verdicts.atMost("5,000 spheres: lost", static_cast<double>(berm.quality.lost), 0);
}

void compareThreads(Verdicts& verdicts) {
    const Bed bed(20000);
    const BedResult one = runBerm(bed, 1);
    const BedResult two = runBerm(bed, 2);
    verdicts.atLeast("20,000 spheres: two threads' speed over one's, by the wall clock", one.step.wall / two.step.wall,
                     1.5);
}

void compareDemo(Verdicts& verdicts) {
    const Bed bed(1000);
    runBerm(bed, 1);
    const BedResult bullet = runBullet(bed);
    const DemoResult demo = runDemo(1);
    fmt::print("\n{}", demoLines(1, demo));
    verdicts.atMost("Demo: step over Bullet's for 1,000 spheres, by the wall clock", demo.step.wall / bullet.step.wall,
                    0.25);
    verdicts.atMost("Demo: step over Bullet's for 1,000 spheres, by CPU time", demo.step.cpu / bullet.step.cpu, 0.25);
    verdicts.atLeast("Demo: share of steps with 1,000 or more particles", demo.busyShare, 0.25);
}

int compare(std::string_view part) {
    if (!part.empty() && part != "bed" && part != "threads" && part != "demo") {
        fmt::print(stderr, "usage: berm_versus_bullet [bed|threads|demo]\n");
        return 2;
    }
    fmt::print("Berm with {}, and Bullet {}\n\n{}", vectorInstructions(), bulletVersion(), bedHeading());
    Verdicts verdicts;
    if (part.empty() || part == "bed") compareBeds(verdicts);
    if (part.empty() || part == "threads") compareThreads(verdicts);
    if (part.empty() || part == "demo") compareDemo(verdicts);
    return verdicts.print();
}

}  // namespace
}  // namespace berm

int main(int argc, char** argv) try {
    return berm::compare(argc > 1 ? argv[1] : "");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
