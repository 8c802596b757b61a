// Chooses a dozer's next pass over a design of any shape, by trying each lane on paper.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/operator/dozer/sheet.hpp"

namespace berm {

// How the edge cuts, both on paper and in the ground.
struct CuttingRule {
    static constexpr double kDive = 0.15, kClimb = 0.25;  // the steepest that it nears its floor and leaves it, m/m

    double width = 0, capacity = 0;  // of the blade, m and m^3

    // How far over its floor the edge should be, where the ground is this far over it and the blade is this full.
    double wantedAbove(double ground, double load) const;
};

struct PlannedPass {
    EdgeCourse course;
    double start = 0, lastCut = 0,
           limit = 0;  // along the course: it is over once the load is spent after its last cut, m
    double gain = 0;   // the fall in misfit that is expected, m^3
};

class PassPlanner {
public:
    PassPlanner(const Assignment& task, const DozerHands& hands, double tolerance);

    const CuttingRule& rule() const { return rule_; }

    // The volume that is off grade, with more counted where that is deep and wherever it is out of tolerance, m^3.
    double misfit(const CutSheet& sheet) const;

    // The one that mends most for its time. Those like the `failed` ones count for less.
    std::optional<PlannedPass> choose(const World& world, std::span<const CutSheet> sheets,
                                      std::span<const Lane> failed) const;

private:
    struct Trial;
    struct Search;

    double misfitOf(const CutSheet::Spot& spot, double height) const;
    double spareSoil(const CutSheet& sheet) const;
    double cutStation(const EdgeCourse& course, int number, double above, Trial& trial) const;
    double sagAt(const EdgeCourse& course, int number, double edge, const Search& search) const;
    double haulWorth(const EdgeCourse& course, int number, double load, const Search& search) const;
    double timeToReach(const Search& search, const EdgeCourse& course, int start) const;
    void tryFrom(const EdgeCourse& course, int start, Search& search) const;

    const DozerHands& hands_;
    std::size_t machine_;
    CuttingRule rule_;
    double tolerance_;  // m
    double bulking_;    // of fill, over the cut that made it
    bool borrows_;      // the step says where to get fill
};

}  // namespace berm
