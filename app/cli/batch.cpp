#include "app/batch/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "app/batch/json_nodes.hpp"
#include "app/batch/tasks.hpp"
#include "app/cli/command_line.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/interruption.hpp"
#include "app/files/input_error.hpp"
#include "app/run/terrain_writer.hpp"
#include "app/training/exercise.hpp"

namespace berm {
namespace {

using batch::Status;

constexpr int kMostAtOnce = 4096, kMostThreads = 256, kMostShards = 1'000'000;

struct BatchOptions {
    std::vector<std::string> names;
    batch::Axes axes;
    batch::Plan plan;
    bool dryRun = false, json = false;
};

// `name` is one of batch::kRunOptions.
void takeRunOption(std::string_view name, const OptionValue& value, RunOptions& options) {
    if (name == "operator") {
        constexpr std::array kKinds{OperatorKind::script, OperatorKind::demo, OperatorKind::idle};
        const OperatorKind kind = kKinds.at(value.choice({"script", "demo", "idle"}));
        if (kind != OperatorKind::script) options.operatorKind = kind;
    } else if (name == "duration") {
        options.duration = value.number(0, kLongestDuration);
    } else if (name == "engine") {
        options.grains = value.choice({"multiscale", "dem", "sph"}) > 0;
        options.continuum = value.text == "sph";
    } else if (name == "backend") {
        options.backend = value.backend();
        options.backendGiven = true;
    } else if (name == "soil_detail") {
        options.detail = value.detail();
    } else {
        options.activeReach = value.text == "all" ? kInfinity : value.number(1, 10);
    }
}

void checkRunOptions(const batch::Entry& entry) {
    RunOptions unused;
    for (const auto& axis : entry.axes) {
        if (axis->runOption() == nullptr) continue;
        const std::string named = axis->where.starts_with("--s") ? axis->where + " " + axis->key : axis->where;
        for (const JsonNode& value : axis->values) {
            if (value.kind != JsonNode::Kind::null)
                takeRunOption(*axis->runOption(), {named, batch::asTyped(value)}, unused);
        }
    }
}

RunOptions optionsOf(const batch::Job& job) {
    RunOptions options;
    options.scenario = job.entry->file.string();
    for (const auto& [name, text] : job.options()) takeRunOption(name, {name, text}, options);
    return options;
}

Scenario loadJob(const batch::Job& job) {
    const RunOptions options = optionsOf(job);
    Scenario scenario = scenarioOf(options, true);
    if (options.duration) scenario.duration = options.duration;
    if (!scenario.duration && scenario.exercise) scenario.duration = scenario.exercise->timeLimit;
    if (!scenario.duration)
        throw InputError(options.scenario + ": a job needs a length; add \"duration\", or give --duration SECONDS");
    checkWindowSize(scenario);
    makeOperator(options.operatorKind.value_or(OperatorKind::script), scenario);
    return scenario;
}

void runJob(const batch::Job& job, const std::filesystem::path& folder, int threads) {
    RunOptions options = optionsOf(job);
    options.out = folder;
    options.threads = threads;
    options.resume = options.grains && std::filesystem::exists(folder / "grains.checkpoint");
    runCommand(options);
}

void printCounts(const batch::Outcome& outcome, const BatchOptions& o) {
    const std::vector<Status>& all = outcome.table.statuses;
    const auto count = [&](Status status) { return std::ranges::count(all, status); };
    if (o.dryRun) {
        fmt::print("{} job{}: {} done, {} refused, {} to run. Nothing was written.\n", all.size(),
                   all.size() == 1 ? "" : "s", count(Status::done), count(Status::failed), count(Status::pending));
        return;
    }
    fmt::print(
        "{}{} job{}: {} done{}, {} failed, {} pending. The table is {}\n",
        o.plan.shards > 1 ? fmt::format("Shard {}/{} has ended. The batch has ", o.plan.shard, o.plan.shards) : "",
        all.size(), all.size() == 1 ? "" : "s", count(Status::done),
        outcome.kept > 0 ? fmt::format(" ({} kept from before)", outcome.kept) : "", count(Status::failed),
        count(Status::pending), (o.plan.folder / batch::kCsvTable).string());
}

int batchCommand(const BatchOptions& o) {
    const batch::Entries entries = batch::readEntries(o.names, o.axes);
    for (const auto& entry : entries.all) checkRunOptions(*entry);

    const Interruption interruption;
    const batch::Outcome outcome = o.dryRun ? tryBatch(entries, o.plan) : runBatch(entries, o.plan);
    const std::vector<Status>& statuses = outcome.table.statuses;
    if (Interruption::requested() && !o.dryRun) printNote("stopped; the same command goes on from here");
    if (!statuses.empty() && o.json) fmt::print("{}", outcome.table.json);
    if (!statuses.empty() && !o.json) printCounts(outcome, o);

    for (std::size_t k = 0; k < statuses.size(); ++k) {
        if (!o.plan.owns(k + 1)) continue;
        if (o.dryRun && statuses[k] == Status::failed) return 2;
        if (!o.dryRun && statuses[k] != Status::done) return 1;
    }
    return 0;
}

void takeNames(const OptionValue& value, BatchOptions& o) {
    std::error_code error;
    const bool hasCommaInName = std::filesystem::exists(value.text, error);
    for (const OptionValue& part : hasCommaInName ? std::vector{value} : value.parts()) {
        if (part.text.empty()) value.mustBe("scenarios, folders or batch files, with commas between them");
        o.names.push_back(part.text);
    }
}

void takeShard(const OptionValue& value, batch::Plan& plan) {
    const std::size_t slash = value.text.find('/');
    const OptionValue before{"", value.text.substr(0, slash)};
    const OptionValue after{"", slash == std::string::npos ? "" : value.text.substr(slash + 1)};
    try {
        const int shards = after.integer(1, kMostShards);
        plan.shard = static_cast<std::size_t>(before.integer(1, shards));
        plan.shards = static_cast<std::size_t>(shards);
    } catch (const InputError&) {
        value.mustBe("I/N with I from 1 to N, such as 1/4");
    }
}

void addRunOptions(CommandLine& command, BatchOptions& o) {
    const auto add = [&](const std::string& name, const std::string& valueName, const std::string& help) {
        std::string key = "run." + name;
        std::ranges::replace(key, '-', '_');
        const auto take = [&o, key](const OptionValue& value) {
            JsonNode node = batch::nodeOf(value.text);
            char* end = nullptr;
            if (const double number = std::strtod(value.text.c_str(), &end); *end == '\0' && !value.text.empty())
                node = batch::nodeOf(number);
            addAxis(o.axes, batch::makeAxis(key, {node}, value.option));
        };
        command.option("--" + name, valueName, help, take, false);
    };
    add("operator", "script|demo|idle", "Who works the levers (default: script, the scenario's controls)");
    add("duration", "SECONDS", "Of simulated time, in place of each scenario's");
    add("engine", "multiscale|dem|sph", "As in run");
    add("backend", "NAME", "As in run");
    add("soil-detail", "NAME", "As in run");
    add("active-domain", "FACTOR|all", "As in run");
}

void addBatch(CommandLine& program) {
    const auto options = std::make_shared<BatchOptions>();
    BatchOptions& o = *options;
    o.plan = {.load = loadJob, .run = runJob, .stopAsked = Interruption::requested};
    CommandLine& command = program.command("batch", "Run many scenarios, or a sweep over keys of one, into one table",
                                           [options] { return batchCommand(*options); });
    const auto add = [&](const char* name, const char* valueName, const char* help, const CommandLine::Take& take) {
        command.option(name, valueName, help, take, false);
    };
    command.option(
        "SCENARIOS", "A,...", "Files, shipped scenarios' names, folders of scenarios, or batch files",
        [&o](const OptionValue& value) { takeNames(value, o); }, true);
    command.option(
        "--out", "DIR", "The folder for the table and each job's results; the same one resumes",
        [&o](const OptionValue& value) { o.plan.folder = value.path(); }, true);
    add("--sweep", "KEY=VALUES;...", "Such as 'terrain.soil=clay,dry-sand;machines[0].at[1]=2:6:0.5'; keys make a grid",
        [&o](const OptionValue& value) {
            for (auto& axis : batch::readAxes(value.text, value.option)) addAxis(o.axes, std::move(axis));
        });
    addRunOptions(command, o);
    add("--shard", "I/N", "Run every Nth job, from the Ith; I is from 1 to N",
        [&o](const OptionValue& value) { takeShard(value, o.plan); });
    add("--jobs", "N", "Jobs at once (default: one for each core)",
        [&o](const OptionValue& value) { o.plan.atOnce = value.integer(0, kMostAtOnce); });
    add("--threads", "N", "Threads for each job (default: 1, or more if cores would be idle)",
        [&o](const OptionValue& value) { o.plan.threads = value.integer(0, kMostThreads); });
    add("--memory", "GB", "For all the jobs that run at once (default: 80 % of what there is)",
        [&o](const OptionValue& value) { o.plan.memory = 1e9 * value.number(0.001, 1e6); });
    add("--timeout", "SECONDS", "Of wall time, after which a job fails",
        [&o](const OptionValue& value) { o.plan.timeout = value.number(0.01, 1e9); });
    command.flag("--dry-run", "Check the jobs, and run none", o.dryRun);
    command.flag("--json", "Print the table as one JSON document", o.json);
}

const MoreCommands kCommands(addBatch);

}  // namespace

std::size_t checkBatchFile(const std::filesystem::path& file) {
    const batch::Entries entries = batch::readEntries({file.string()}, {});
    for (const auto& entry : entries.all) checkRunOptions(*entry);
    const std::vector<batch::Job> jobs = batch::jobsOf(entries);
    std::vector<const batch::Job*> all(jobs.size());
    std::ranges::transform(jobs, all.begin(), [](const batch::Job& job) { return &job; });

    const Interruption interruption;
    for (const batch::Task& task : checkJobs(all, {.load = loadJob, .stopAsked = Interruption::requested})) {
        if (task.refused())
            throw InputError(fmt::format("{}: {} is refused: {}", file.string(), task.job->title(), task.result.error));
    }
    return jobs.size();
}

}  // namespace berm
