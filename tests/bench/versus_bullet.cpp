// Runs Berm and Bullet side by side, and sets the results against Berm's speed targets.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "app/bench/report.hpp"
#include "physics/particles/solver.hpp"
#include "tests/bench/bullet_bed.hpp"
#include "tests/bench/verdicts.hpp"

namespace berm {
namespace {

constexpr int kRounds = 3;  // of the short runs, which a moment's disturbance would spoil
constexpr int kTurns = 5;

BedResult show(std::string_view engine, const StirredBed& bed, int threads, const BedResult& result) {
    fmt::print("{}", bedLine(engine, bed, threads, result));
    std::fflush(stdout);
    return result;
}

struct Peer {
    std::string_view name;
    BedResult result;
};

std::array<Peer, 2> runBullet(const StirredBed& bed) {
    const auto run = [&](std::string_view name, BulletSetup setup) {
        return Peer{name, show(name, bed, 1, runBed(bed, *makeBulletBed(bed, setup)))};
    };
    return {run("Bullet", BulletSetup::stock), run("Bullet, tuned", BulletSetup::tuned)};
}

// The round with the median time.
BedResult runBerm(const StirredBed& bed, int threads) {
    std::vector<BedResult> rounds(kRounds);
    for (BedResult& round : rounds) round = runBed(bed, *makeBermBed(bed, threads));
    std::sort(rounds.begin(), rounds.end(), [](const auto& a, const auto& b) { return a.step.wall < b.step.wall; });
    return show("Berm", bed, threads, rounds[kRounds / 2]);
}

void compareBeds(Verdicts& verdicts) {
    const StirredBed bed(5000);
    const BedResult berm = runBerm(bed, 1);
    for (const auto& [name, peer] : runBullet(bed)) {
        verdicts.heading(fmt::format("5,000 spheres, over {}", name));
        verdicts.atLeast("speed by the wall clock", peer.step.wall / berm.step.wall, 40);
        verdicts.atLeast("speed by CPU time", peer.step.cpu / berm.step.cpu, 40);
        verdicts.atMost("mean overlap", berm.quality.meanOverlap / peer.quality.meanOverlap, 1);
    }
    verdicts.heading("5,000 spheres");
    verdicts.atMost("lost", static_cast<double>(berm.quality.lost), 0);
}

// Takes two runs by turns, so that a change in the machine's pace tells on both. Gives the median of the first's time
// over the second's.
double ratioByTurns(const StirredBed& first, int firstThreads, const StirredBed& second, int secondThreads) {
    const auto time = [](const StirredBed& bed, int threads) {
        return show("Berm", bed, threads, runBed(bed, *makeBermBed(bed, threads))).step.wall;
    };
    std::array<double, kTurns> ratios{};
    for (double& ratio : ratios) {
        ratio = time(first, firstThreads);
        ratio /= time(second, secondThreads);
    }
    std::sort(ratios.begin(), ratios.end());
    return ratios[kTurns / 2];
}

void compareSizes(Verdicts& verdicts) {
    const double ratio = ratioByTurns(StirredBed(50000), 1, StirredBed(5000), 1);
    verdicts.heading("50,000 spheres over 5,000");
    verdicts.atMost("step by the wall clock", ratio, 12);
}

void compareThreads(Verdicts& verdicts) {
    const StirredBed bed(20000);
    const double ratio = ratioByTurns(bed, 1, bed, 2);
    verdicts.heading("20,000 spheres, two threads over one");
    verdicts.atLeast("speed by the wall clock", ratio, 1.7);
}

void compareDemo(Verdicts& verdicts) {
    const StirredBed bed(1000);
    runBerm(bed, 1);
    const std::array<Peer, 2> peers = runBullet(bed);
    const auto judge = [&](std::string_view scenario, double target, double slowTarget) {
        const DemoResult demo = runDemo(1, {}, scenario);
        fmt::print("\n{}", demoLines(scenario, 1, demo));
        verdicts.heading(fmt::format("The scenario {}", scenario));
        for (const auto& [name, peer] : peers) {
            verdicts.atMost(fmt::format("step over {}, wall clock", name), demo.step.wall / peer.step.wall, target);
            verdicts.atMost(fmt::format("step over {}, CPU time", name), demo.step.cpu / peer.step.cpu, target);
            verdicts.atMost(fmt::format("slowest 1 % over {}, CPU time", name), demo.slowStep.cpu / peer.step.cpu,
                            slowTarget);
        }
        verdicts.atLeast("share of steps with 1,000 or more particles", demo.busyShare, 0.25);
    };
    for (const std::string_view scenario : kMachineDemos) judge(scenario, 0.125, 0.5);
    judge(kSiteDemo, 1, 1);
}

// The program is run from outside, so that all its time and memory count.
void compareLevelling(Verdicts& verdicts) {
    const std::array<Peer, 2> peers = runBullet(StirredBed(1000));
    // NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe)
    if (std::system("'" BERM_PROGRAM "' lab level --size paper --out out/level") != 0)
        throw std::runtime_error("berm lab level failed");
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    const auto seconds = static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec);
    verdicts.heading(fmt::format("Autonomous levelling, in {:.0f} s of CPU time", seconds));
    for (const auto& [name, peer] : peers)
        verdicts.atMost(fmt::format("in thousands of steps of {}", name), seconds / peer.step.cpu, 300);
    verdicts.atMost("peak memory, MB", static_cast<double>(used.ru_maxrss) / 1024, 2000);
}

int compare(std::string_view part) {
    if (!part.empty() && part != "bed" && part != "sizes" && part != "threads" && part != "demo" && part != "level") {
        fmt::print(stderr, "usage: berm_versus_bullet [bed|sizes|threads|demo|level]\n");
        return 2;
    }
    fmt::print("Berm with {}, and Bullet {}\n\n{}", vectorInstructions(), bulletVersion(), bedHeading());
    Verdicts verdicts;
    if (part.empty() || part == "bed") compareBeds(verdicts);
    if (part.empty() || part == "sizes") compareSizes(verdicts);
    if (part.empty() || part == "threads") compareThreads(verdicts);
    if (part.empty() || part == "demo") compareDemo(verdicts);
    if (part == "level") compareLevelling(verdicts);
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
