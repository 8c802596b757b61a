// Keeps the list of faults, and holds what the watchers of the rules share.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "app/training/exercise.hpp"
#include "app/training/score.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/bulk.hpp"
#include "physics/world/world.hpp"

namespace berm {

// One step, as the rules see it.
struct Scrutiny {
    Scrutiny(const World& seen, const Exercise& set, const std::vector<Bulk>& all);

    const World& world;
    const Exercise& exercise;
    const Limits& limits;
    const Readings& readings;
    const std::vector<Bulk>& bulks;  // one for each machine

    // The trainee's machine.
    std::size_t number;
    const MachineModel& model;
    const MachineReading& machine;
    const Bulk& bulk;
    const ToolReading* tool = nullptr;  // its bucket or blade
    double toolHeight = 0;              // m
    bool working = false;               // a lever is out of rest, and can act
    bool moving = false;                // any part of it
    bool onFoot = false;

    Vec3 toolPlace() const { return tool != nullptr ? tool->pose.position : machine.position; }
    bool every(int steps) const { return readings.steps % steps == 0; }
};

class Referee {
public:
    Referee() { lastSeen_.fill(-kInfinity); }

    // For something that happened once.
    void charge(const Scrutiny& now, Rule rule, const Vec3& place, std::string what);

    // For something that goes on: call it whenever that is seen. It is charged again only after `gap` seconds without.
    void observe(const Scrutiny& now, Rule rule, const Vec3& place, std::string what, double gap = 5);

    // The same, but the fault grows for as long as it goes on.
    void observeAbuse(const Scrutiny& now, Rule rule, const Vec3& place, std::string what);

    // Charges the rule's last fault this many times more.
    void extend(const Scrutiny& now, Rule rule, double times, std::string what);

    const std::vector<Fault>& faults() const { return faults_; }
    bool failed() const { return failed_; }

private:
    // Points for breaking it this many times, as far as they are within the most that it may cost.
    double levy(const Scrutiny& now, Rule rule, double times);

    std::vector<Fault> faults_;
    std::array<double, kRules> lastSeen_{}, chargedAt_{};  // s
    std::array<double, kRules> levied_{};
    bool failed_ = false;
};

}  // namespace berm
