#include "app/run/piped_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "app/files/wording.hpp"
#include "app/run/grain_run.hpp"
#include "physics/soil/strata.hpp"
#include "physics/world/checkpoint.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm {
namespace {

using Kind = Request::Kind;

constexpr std::size_t kMostMegabytesSaved = 1024, kMegabyte = std::size_t{1} << 20U;

}  // namespace

PipedRun::PipedRun(Scenario scenario, RunPlan plan, Channel& channel)
    : scenario_(std::move(scenario)),
      plan_(std::move(plan)),
      channel_(channel),
      seat_(plan_.pictures.shot.adjustment.seat.value_or(0)),
      lastStep_(std::llround(plan_.duration * kStepsPerSecond)),
      trace_(*scenario_.model),
      place_(plan_.record, scenario_),
      pictures_(plan_.pictures, plan_.folder,
                {scenario_.model, [this] { return run_->snapshot(); }, [this](Shot& shot) { run_->adjust(shot); }}),
      summary_{.backendReason = plan_.backendReason, .detail = scenario_.model->detail} {
    if (!plan_.folder.empty()) {
        Results::check(scenario_, plan_);
        results_.emplace(scenario_, plan_);
        spool_.emplace(plan_.folder);
    }
    reset(std::nullopt);
    if (plan_.accepted) plan_.accepted();
    pictures_.takeIfDue(world());
    start_ = std::chrono::steady_clock::now();
}

PipedRun::Turn PipedRun::serve(std::chrono::milliseconds patience) {
    if (plan_.abandoned && plan_.abandoned()) {
        throw RunStopped(
            fmt::format("stopped at {:.2f} s, with no new results.{}", world().readings().time(), place_.whatIsKept()));
    }
    if (!std::exchange(greeted_, true)) greet();
    if (stepsOwed_ > 0) {
        if (stepped_ % kStepsPerSecond == 0 || scenario_.model->grains) channel_.checkReader();
        return channel_.readerGone() ? Turn::closed : Turn::stepDue;
    }
    const std::optional<std::string> line = channel_.receive(patience);
    if (!line) return channel_.closed() ? Turn::closed : Turn::waiting;

    ++tally_.requests;
    request_ = readRequest(*line, scenario_, seat_);
    if (request_.problem.empty()) request_.problem = obstacleTo(request_);
    if (request_.problem.empty() && request_.kind == Kind::save) request_.problem = save(request_.name);
    if (request_.problem.empty()) return obey();
    refuse();
    return Turn::served;
}

std::string PipedRun::obstacleTo(const Request& request) const {
    if (request.kind == Kind::step && (terminated() || truncated()))
        return "the episode is over; \"do\" must be \"reset\" or \"restore\" before another step";
    if ((request.kind == Kind::save || request.kind == Kind::restore) && !plan_.record.empty())
        return "states cannot be saved or restored with --record, since a recording only goes forward";
    if ((request.kind == Kind::restore || request.kind == Kind::forget) && !saved_.contains(request.name))
        return fmt::format("name is {}, and no state is saved under it", inQuotes(request.name));
    return "";
}

std::string PipedRun::save(const std::string& name) {
    Saved saved{.outset = {.checkpoint = world().checkpoint()}, .episode = episode_};
    const auto& grains = scenario_.model->grains;
    saved.bytes = std::max(bytesHeld(*saved.outset.checkpoint), grains ? static_cast<std::size_t>(grains->bytes) : 0);
    std::size_t others = 0;
    for (const auto& [otherName, other] : saved_) others += otherName == name ? 0 : other.bytes;
    if (others > 0 && others + saved.bytes > kMostMegabytesSaved * kMegabyte) {
        return fmt::format("the {} saved states fill the {} MiB that are allowed; forget some, or use a name again",
                           saved_.size(), kMostMegabytesSaved);
    }
    if (attempt() != nullptr) saved.outset.attempt = std::make_shared<const Attempt>(*attempt());
    saved.episode.remote = episode_.remote->fork();
    if (spool_) saved.rows = spool_->mark();
    saved_.insert_or_assign(name, std::move(saved));
    return "";
}

PipedRun::Turn PipedRun::obey() {
    const double before = world().readings().time();
    stepped_ = 0;
    switch (request_.kind) {
        case Kind::step:
            for (const auto& [machine, moves] : request_.machines) episode_.remote->move(machine, moves);
            stepsOwed_ = request_.steps;
            if (stepsOwed_ > 0) return Turn::stepDue;
            break;
        case Kind::reset:
            ++tally_.resets;
            reset(request_.variation);
            break;
        case Kind::restore:
            ++tally_.restores;
            restore(saved_.at(request_.name));
            break;
        case Kind::forget:
            saved_.erase(request_.name);
            break;
        case Kind::quit:
            channel_.stopReading();
            break;
        case Kind::look:
        case Kind::save:
            break;
    }
    answer();
    if (request_.kind != Kind::reset && request_.kind != Kind::restore) return Turn::served;
    pictures_.cutTo(world(), before);
    return Turn::jumped;
}

void PipedRun::reset(const std::optional<Variation>& variation) {
    const Scenario varied =
        variation ? withMachineMoved(scenario_, seat_, *variation, !plan_.record.empty()) : scenario_;
    Outset outset;
    if (variation && variation->soil > 0) {
        const Strata strata(varied.model->soil, varied.model->layers);
        for (int kind = 0; kind < strata.kinds(); ++kind) outset.soils.push_back(strata.soil(kind));
        outset.soils = variedSoils(std::move(outset.soils), *variation);
    }
    run_.reset();  // so that two worlds never hold memory and workers at once
    episode_ = {.remote = makeRemoteOperator(varied)};
    if (variation) episode_.seed = variation->seed;
    if (seat_ < varied.model->machines.size()) episode_.remote->move(seat_, {});
    if (spool_) spool_->goTo({});
    run_.emplace(varied, episode_.remote.get(), nullptr, plan_, outset);
    watchDevice();
}

void PipedRun::restore(const Saved& saved) {
    run_.reset();
    episode_ = saved.episode;
    episode_.remote = saved.episode.remote->fork();
    if (spool_) spool_->goTo(*saved.rows);
    run_.emplace(scenario_, episode_.remote.get(), nullptr, plan_, saved.outset);
    watchDevice();
}

void PipedRun::step() {
    try {
        times_.add(static_cast<float>(1000 * run_->step()));
        ++tally_.stepsTaken;
    } catch (const Breakdown& fault) {
        const auto fill = [&](OutputFile& file) { writeTrace(file); };
        throw Breakdown(fmt::format("{}.{}{}{}", fault.what(), results_ ? results_->keepUnfinishedTrace(fill) : "",
                                    place_.whatIsKept(), run_->adviceToRecord()));
    }
    checkSurveys(scenario_);
    ++stepped_;
    stepsOwed_ = terminated() || truncated() ? 0 : stepsOwed_ - 1;
    if (stepsOwed_ == 0) answer();

    summary_.particlesPeak = std::max(summary_.particlesPeak, world().readings().particles);
    if (spool_) spool_->add(trace_.row(world().readings()));
    watchDevice();
    pictures_.takeIfDue(world());
}

bool PipedRun::terminated() const {
    if (!run_->over()) return false;
    return attempt()->coach().done() || run_->world().readings().time() + kStep / 2 <= scenario_.exercise->timeLimit;
}

bool PipedRun::truncated() const {
    return !terminated() && (run_->over() || run_->world().readings().steps >= lastStep_);
}

void PipedRun::watchDevice() {
    if (const auto notice = noteBackend(world(), summary_); notice && plan_.tell) plan_.tell(*notice);
}

void PipedRun::greet() {
    json_.clear();
    json_.open('{').key("protocol").integer(kProtocol);
    writeAbout(scenario_, seat_, plan_.duration, json_.key("about"));
    addState();
    channel_.send(json_.close('}').line());
}

void PipedRun::answer() {
    beginAnswer();
    addState();
    channel_.send(json_.close('}').line());
}

void PipedRun::refuse() {
    ++tally_.errors;
    beginAnswer();
    channel_.send(json_.key("error").text(request_.problem).key("line").integer(tally_.requests).close('}').line());
}

void PipedRun::beginAnswer() {
    json_.clear();
    json_.open('{');
    if (!request_.id.empty()) json_.key("id").raw(request_.id);
}

void PipedRun::addState() {
    const Readings& readings = world().readings();
    json_.key("step").integer(readings.steps).key("t").number(readings.time(), 6);
    json_.key("terminated").boolean(terminated()).key("truncated").boolean(truncated());
    json_.key("moved").number(readings.moved, 4);
    writeMachines(world(), json_.key("machines"));
    if (const Attempt* tried = attempt()) {
        episode_.score.renewIfDue(world(), *tried);
        episode_.score.write(*tried, json_.key("exercise"));
        if (request_.score) writeScore(tried->score(world()), json_.key("score"));
    }
    if (request_.heights) writeHeights(*request_.heights, world(), json_.key("heights"));
    if (request_.things) writeThings(world(), json_.key("things"));
    if (request_.hash) json_.key("state_hash").text(fmt::format("{:016x}", world().stateHash()));
    if (request_.kind == Kind::step) return;
    episode_.seed ? json_.key("seed").integer(static_cast<std::int64_t>(*episode_.seed))
                  : json_.key("seed").raw("null");
    writeSoils(world(), json_.key("soils"));
    writeControls(world().model(), *episode_.remote, json_.key("controls"));
}

void PipedRun::writeTrace(OutputFile& file) {
    file.write(trace_.header());
    if (spool_) spool_->copyTo(file);
}

Summary PipedRun::finish() {
    saved_.clear();
    summary_.wall = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    summary_.stepTimes = times_.times();
    summary_.pipe = tally_;
    summary_.pipe->protocol = kProtocol;
    summary_.pipe->seed = episode_.seed;
    if (scenario_.model->grains) summary_.grains = grainSummary(world());
    run_->finish(scenario_, summary_);
    watchDevice();
    if (results_) {
        writeTrace(results_->trace());
        results_->publish(world(), summary_, false);
    }
    tryEach({[&] { results_ ? results_->publishAsBuilt(world()) : void(); }, [&] { pictures_.finish(world()); },
             [&] { checkSurveys(scenario_); },
             [&] {
                 run_->checkRecording();
                 place_.dropEarlier();
             }});
    return summary_;
}

Summary runPiped(const Scenario& scenario, const RunPlan& plan, Channel& channel) {
    constexpr std::chrono::milliseconds kPatience(200);  // between looks at whether the run is to be stopped
    PipedRun run(scenario, plan, channel);
    for (PipedRun::Turn turn; (turn = run.serve(kPatience)) != PipedRun::Turn::closed;) {
        if (turn == PipedRun::Turn::stepDue) run.step();
    }
    return run.finish();
}

}  // namespace berm
