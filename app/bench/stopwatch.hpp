#pragma once

#include <vector>

namespace berm {

struct Timing {
    double wall = 0;  // ms
    double cpu = 0;   // ms that the calling thread ran for, which other programs disturb much less
};

// Times one step after another.
class Stopwatch {
public:
    template <class Work>
    void time(const Work& work) {
        const Timing start = now();
        work();
        const Timing end = now();
        laps_.push_back({end.wall - start.wall, end.cpu - start.cpu});
    }

    void add(const Timing& lap) { laps_.push_back(lap); }
    const Timing& last() const { return laps_.back(); }

    Timing mean() const;

    // The time that `share` of the laps stayed within.
    Timing quantile(double share) const;

private:
    static Timing now();

    std::vector<Timing> laps_;
};

}  // namespace berm
