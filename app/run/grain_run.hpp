// What a run on grains needs beyond one of the real-time model: a bed laid, checkpoints, and files for ParaView.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <vector>

#include "app/run/run.hpp"
#include "app/run/vtk_writer.hpp"
#include "physics/dem/archive.hpp"

namespace berm {

class Progress;

// How long the steps so far have taken.
struct TimeSpent {
    double wall = 0;  // s
    std::vector<float> milliseconds;
};

// A run has one for each back end, so a checkpoint's tells which it was made on.
using Identities = std::array<std::uint64_t, kBackendNames.size()>;

// That of the plan's checkpoint, if its folder has one of this same run.
std::optional<Backend> checkpointsBackend(const Scenario& scenario, const RunPlan& plan);

GrainSummary grainSummary(const World& world);

// A checkpoint holds the grains, and a journal of what they told the rest of the world in each step. A run resumes by
// stepping that rest, its operator included, through the journal from the start.
class GrainRun {
public:
    // Throws an InputError if a checkpoint stands in the way, or is to be resumed and cannot be. The plan must outlive
    // this.
    GrainRun(const Scenario& scenario, const RunPlan& plan);

    // Lays the bed, or begins to follow the journal.
    void begin(World& world, Progress& progress);

    // While it does, the world's grains are not there to be seen.
    bool following() const { return following_; }

    void beforeStep(World& world);
    void afterStep(World& world, double milliseconds);

    // For a run that is about to be stopped. Returns a sentence on how to go on, after a space.
    std::string stop(const World& world);

    // Says what the grains were, and the time of this run together with those that it goes on from.
    void summarise(const World& world, Summary& summary) const;

    // Once the results are written.
    void finish(const World& world);

private:
    using Clock = std::chrono::steady_clock;

    TimeSpent spent() const;
    void open(Backend madeOn);
    void noteStep(World& world);
    void takeUpGrains(World& world);
    void save(const World& world);

    const RunPlan& plan_;
    std::filesystem::path file_;
    Identities identities_;
    std::optional<VtkSeries> vtk_;
    dem::ArchiveWriter journal_;
    std::uint64_t particlesPeak_ = 0;
    TimeSpent spent_;  // up to `since_`
    Clock::time_point since_, savedAt_;

    // The checkpoint that is being resumed.
    bool following_ = false;
    Backend madeOn_ = Backend::cpu;
    dem::ArchiveReader reader_;
    std::int64_t steps_ = 0;
    std::uint64_t stateHash_ = 0;
};

}  // namespace berm
