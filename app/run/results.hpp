// The files that a run leaves.
#pragma once

#include "app/files/output_file.hpp"
#include "app/run/run.hpp"

namespace berm {

class Results {
public:
    // So that a long run is not lost to a wrong name. Throws an InputError, and makes none of the results.
    static void check(const Scenario& scenario, const RunPlan& plan);

    // Begins each file. The scenario and the plan must outlive this.
    Results(const Scenario& scenario, const RunPlan& plan);

    OutputFile& trace() { return trace_; }

    // Puts them in place of an earlier run's. It may add to the summary's notes.
    void publish(const World& world, Summary& summary, bool replayed);
    void publishAsBuilt(const World& world) const;

    // For a run that broke down: saves the trace under a name of its own. Returns a sentence on that, after a space.
    std::string keepUnfinishedTrace(const std::function<void(OutputFile&)>& fill = {});

private:
    const Scenario& scenario_;
    const RunPlan& plan_;
    OutputFile trace_, terrain_, summary_;
};

// Does each, so that one file's failure does not cost the others, and then throws the first failure.
void tryEach(std::initializer_list<std::function<void()>> tasks);

// Throws an InputError if one has proved damaged.
void checkSurveys(const Scenario& scenario);

// Notes the back end, and returns words for the user if the CPU has just taken over from a device.
std::optional<std::string> noteBackend(const World& world, Summary& summary);

}  // namespace berm
