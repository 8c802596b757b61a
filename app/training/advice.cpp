#include "app/training/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "app/training/exercise.hpp"

namespace berm {
namespace {

struct Candidate {
    double cost = 0;  // in points of the total, roughly
    Advice advice;
};
using Candidates = std::vector<Candidate>;

const ScorePart& partOf(const Score& score, Aspect aspect) {
    return score.parts[static_cast<std::size_t>(aspect)];
}

double lostOn(const Score& score, Aspect aspect) {
    return (100 - partOf(score, aspect).score) * partOf(score, aspect).weight;
}

void addFaults(const Score& score, Candidates& all) {
    for (const Fault& fault : score.faults) {
        const double cost = fault.severity == Severity::fail ? 1000 : 2 + 0.4 * fault.points;
        const auto same =
            std::find_if(all.begin(), all.end(), [&](const Candidate& one) { return one.advice.key == fault.rule; });
        if (same != all.end()) {
            same->cost += cost;
        } else {
            all.push_back({cost, {fault.rule, fault.title, fault.instead}});
        }
    }
}

void addQuality(const Score& score, Candidates& all) {
    if (partOf(score, Aspect::quality).weight == 0 || score.progress < 0.5) return;
    const double cost = lostOn(score, Aspect::quality);
    if (!score.grade) {
        all.push_back({cost,
                       {"accuracy", "Fine control",
                        "Slow down over the last half metre, and feather the levers to stop on the mark."}});
    } else if (score.grade->overDug > score.grade->left) {
        all.push_back({cost,
                       {"over_digging", "Staying above the design",
                        fmt::format("{:.2f} cubic metres are missing below the design. Stop a hand's width high, and "
                                    "take the rest off in thin passes.",
                                    score.grade->overDug)}});
    } else {
        all.push_back(
            {cost,
             {"grade", "Finishing to grade",
              fmt::format(
                  "{:.0f} % of the surface is within {:g} mm. Finish with long, thin passes, and clear the loose soil.",
                  100 * score.grade->shares[1], 1000 * score.grade->bands[1])}});
    }
}

void addCycles(const Score& score, Candidates& all) {
    static const std::array<Advice, Cycle::kPhaseNames.size()> kByPhase{{
        {"dig", "Filling the tool",
         "Take a thin slice that keeps the tool moving, and come out as soon as it is full."},
        {"carry", "Carrying the load",
         "Work two levers at once, and set up so that the load has the shortest way to go."},
        {"dump", "Dumping", "Begin to open the tool as you arrive, and leave as soon as it is empty."},
        {"return", "Returning to the cut",
         "Set the tool for the next cut on the way back, so that it goes straight in."},
        {"idle", "Keeping the work flowing",
         "Plan the next move while you make this one, so that the machine does not stand."},
    }};
    constexpr std::array kSpentOn{"Digging", "Carrying", "Dumping", "Coming back empty", "Standing still"};
    const double cost = lostOn(score, Aspect::production) * score.progress;
    std::array<double, Cycle::kPhaseNames.size()> sums{};
    for (const Cycle& cycle : score.cycles) {
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += cycle.phases[k];
    }
    const double whole = std::accumulate(sums.begin(), sums.end(), 0.0);
    if (whole == 0) {
        all.push_back(
            {cost, {"pace", "Working smoothly", "Look ahead to the next step, and blend one movement into the next."}});
        return;
    }
    sums.back() *= 3;  // all idle time is lost, but only a part of the others'
    const auto longest = static_cast<std::size_t>(std::max_element(sums.begin(), sums.end()) - sums.begin());
    sums.back() /= 3;
    Advice advice = kByPhase[longest];
    advice.text =
        fmt::format("{} took {:.0f} % of your cycles. {}", kSpentOn[longest], 100 * sums[longest] / whole, advice.text);
    all.push_back({cost, advice});
}

}  // namespace

std::vector<Advice> adviseOn(const Score& score) {
    Candidates all;
    addFaults(score, all);
    const auto undone =
        std::find_if(score.steps.begin(), score.steps.end(), [](const StepResult& step) { return !step.doneAt; });
    if (undone != score.steps.end())
        all.push_back({5 + 20 * (1 - score.progress),
                       {"finish", "Finishing the task", "Watch the demonstration of this step: " + undone->prompt}});
    addQuality(score, all);
    addCycles(score, all);
    all.push_back({lostOn(score, Aspect::fuel) * score.progress,
                   {"fuel", "Saving fuel",
                    "Avoid stalling the tool and moving soil twice, and turn the throttle down while you wait."}});
    all.push_back({0,
                   {"look_round", "Looking all round",
                    "Check the mirrors and the camera before every move, until it is a habit."}});
    std::stable_sort(all.begin(), all.end(), [](const Candidate& a, const Candidate& b) { return a.cost > b.cost; });
    return {all[0].advice, all[1].advice, all[2].advice};
}

}  // namespace berm
