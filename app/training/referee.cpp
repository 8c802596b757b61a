#include "app/training/referee.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/training/survey.hpp"

namespace berm {

Scrutiny::Scrutiny(const World& seen, const Exercise& set, const std::vector<Bulk>& all)
    : world(seen),
      exercise(set),
      limits(set.rules.limits),
      readings(seen.readings()),
      bulks(all),
      number(set.machine),
      model(*seen.model().machines[number].model),
      machine(readings.machines[number]),
      bulk(all[number]),
      toolHeight(berm::toolHeight(seen, number)),
      onFoot(number < readings.worksite.walks.size() && readings.worksite.walks[number].onFoot) {
    if (const auto first = world.model().toolOf(number)) tool = &readings.tools[*first];
    const int brake = model.powertrain.drive ? model.powertrain.drive->brakeLever : -1;
    for (int k = 0; k < std::ssize(model.levers); ++k)
        working = working || (k != brake && std::abs(machine.levers[k]) > 0.1);
    working = working && machine.switches.ignition && !machine.switches.lock && !onFoot;
    moving = std::abs(machine.speed) > 0.1 ||
             std::any_of(machine.rates.begin(), machine.rates.end(), [](double rate) { return std::abs(rate) > 0.04; });
}

double Referee::levy(const Scrutiny& now, Rule rule, double times) {
    const Sanction& sanction = now.exercise.rules.of(rule);
    if (sanction.severity != Severity::penalty)
        return sanction.severity == Severity::fail ? times * sanction.points : 0;
    double& levied = levied_[static_cast<std::size_t>(rule)];
    const double points = std::min(times * sanction.points, sanction.most - levied);
    levied += points;
    return points;
}

void Referee::charge(const Scrutiny& now, Rule rule, const Vec3& place, std::string what) {
    const Sanction& sanction = now.exercise.rules.of(rule);
    const auto number = static_cast<std::size_t>(rule);
    const bool spent =
        sanction.severity == Severity::penalty && levied_[number] > 0 && levied_[number] >= sanction.most;
    if (sanction.severity == Severity::off || spent) return;
    chargedAt_[number] = now.readings.time();
    const RuleText& text = textOf(rule);
    faults_.push_back({std::string(text.key), sanction.severity, now.readings.time(), place, levy(now, rule, 1),
                       std::string(text.title), std::move(what), std::string(text.instead)});
    failed_ = failed_ || sanction.severity == Severity::fail;
}

void Referee::observe(const Scrutiny& now, Rule rule, const Vec3& place, std::string what, double gap) {
    const double time = now.readings.time();
    if (time - std::exchange(lastSeen_[static_cast<std::size_t>(rule)], time) > gap)
        charge(now, rule, place, std::move(what));
}

void Referee::observeAbuse(const Scrutiny& now, Rule rule, const Vec3& place, std::string what) {
    observe(now, rule, place, what);
    double& since = chargedAt_[static_cast<std::size_t>(rule)];
    if (now.readings.time() - since < now.limits.abuseRepeat) return;
    since = now.readings.time();
    extend(now, rule, 1, std::move(what) + " It went on, and was charged again.");
}

void Referee::extend(const Scrutiny& now, Rule rule, double times, std::string what) {
    const auto last = std::find_if(faults_.rbegin(), faults_.rend(),
                                   [&](const Fault& fault) { return fault.rule == textOf(rule).key; });
    if (last == faults_.rend()) return;
    const double points = levy(now, rule, times);
    if (points == 0 && last->points > 0) return;  // it has cost all that it may
    last->points += points;
    last->what = std::move(what);
}

}  // namespace berm
