// berm lab: experiments on grains, the continuum and levelling.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cstdio>
#include <memory>

#include "app/cli/command_line.hpp"
#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/files/std_error.hpp"
#include "app/files/wording.hpp"
#include "app/lab/experiment.hpp"
#include "app/lab/report/report.hpp"
#include "app/scenario/soil_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace berm {
namespace {

constexpr int kMostThreads = 256;

struct Order {
    lab::Experiment experiment;
    lab::Request request;
    std::string soil;
    std::filesystem::path soilFile, out;
    int threads = 0;
    BackendWish backend;
    bool json = false;
    std::map<std::string, bool> flags;
    std::string given;  // the options that bear on the result, as they were typed
};

// A line on stderr that is written over, and wiped at the end. It shows only on a terminal.
class StatusLine {
public:
    StatusLine() = default;
    ~StatusLine() { wipe(); }
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;

    lab::Progress::Show shower() {
        if (isatty(fileno(stderr)) == 0) return {};
        return [this](const std::string& line) {
            width_ = std::max(width_.load(), static_cast<int>(line.size()));
            std::fprintf(stderr, "\r%-*s", width_.load(), line.c_str());
        };
    }

    void wipe() const {
        if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_.load(), "");
    }

private:
    std::atomic<int> width_ = 0;
};

void findSoils(const Order& order, lab::Request& request) {
    SoilLibrary library;
    if (!order.soilFile.empty()) library = readSoilFile(JsonValue::read(order.soilFile));
    std::string name = order.soil;
    if (name.empty()) name = library.size() == 1 ? library.begin()->first : order.experiment.soil;
    const bool all = order.flags.contains("--library") && order.flags.at("--library");
    if (order.soil.empty() && !order.soilFile.empty() && !library.contains(name) && !all) {
        std::vector<std::string_view> own;
        for (const auto& entry : library) own.emplace_back(entry.first);
        throw InputError(order.soilFile.string() + (own.empty()
                                                        ? ": it holds no soil"
                                                        : ": choose one of its soils with --soil: " + listOf(own)));
    }
    library.merge(shippedSoils());

    std::vector<std::string_view> names;
    for (const auto& [key, soil] : library) {
        names.push_back(key);
        request.library.push_back(soil);
    }
    if (order.experiment.soil.empty()) return;
    if (!library.contains(name))
        throw InputError(fmt::format("--soil: there is no soil {}; {}", inQuotes(name), suggest(name, names)));
    request.soil = library.at(name);
}

int carryOut(const Order& order) {
    lab::Request request = order.request;
    request.threads = Workers(order.threads).count();
    findSoils(order, request);
    lab::Report report{.experiment = order.experiment.name,
                       .size = request.bySize("quick", "paper"),
                       .soil = request.soil.name,
                       .seed = request.seed,
                       .command = "berm lab " + order.experiment.name + order.given};
    for (const auto& [name, given] : order.flags) {
        if (!given) continue;
        request.words[name] = "";
        report.command += ' ' + name;
    }
    if (!order.out.empty()) {
        lab::checkFolder(order.out, report.experiment);
        request.keepNow = [&](const lab::Attachment& attachment) {
            OutputFile file(order.out / attachment.name);
            file.write(attachment.bytes);
            file.close();
            file.publish();
        };
    }

    {
        StatusLine status;
        lab::Progress progress(status.shower());
        request.placement = std::make_shared<lab::Placement>(order.backend, [&](const std::string& note) {
            status.wipe();
            printAside("note: " + note);
        });
        const auto start = std::chrono::steady_clock::now();
        report.result = order.experiment.run(request, progress);
        report.wallTime = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        report.choice = request.placement->choice();
        report.deviceFault = request.placement->fault();
    }

    // Neither a full disk nor a reader that has gone may lose a long run's figures, so each way is tried.
    std::exception_ptr unwritten;
    try {
        if (!order.out.empty()) lab::writeReport(report, order.out);
    } catch (const std::exception&) {
        unwritten = std::current_exception();
    }
    fmt::print("{}", order.json ? lab::jsonOf(report) : lab::textOf(report));
    std::fflush(stdout);
    for (const std::string& warning : report.result.warnings) printAside("warning: " + warning);
    if (unwritten) std::rethrow_exception(unwritten);
    if (order.json) return 0;
    if (report.choice.backend != Backend::cpu) fmt::print("\nFor the grains, {}.\n", report.choice.line());
    if (order.out.empty()) {
        fmt::print("\nWith --out DIR, it also writes JSON, CSV and a page with plots.\n");
    } else {
        fmt::print("\nThe page is {}\n", (order.out / (report.experiment + ".html")).string());
    }
    return 0;
}

void take(const lab::Option& option, const OptionValue& value, lab::Request& request) {
    using Kind = lab::Option::Kind;
    if (option.kind == Kind::text && value.text.empty()) value.mustBe(option.valueName);
    if (option.kind == Kind::choice) value.choice({option.choices.begin(), option.choices.end()});
    if (option.kind == Kind::choice || option.kind == Kind::text) {
        request.words[option.name] = value.text;
        return;
    }
    std::vector<double>& numbers = request.numbers[option.name];
    for (const OptionValue& part : option.kind == Kind::numbers ? value.parts() : std::vector{value}) {
        const double number = option.kind == Kind::integer
                                  ? part.integer(static_cast<int>(option.low), static_cast<int>(option.high))
                                  : part.number(option.low, option.high);
        if (std::ranges::find(numbers, number) == numbers.end()) numbers.push_back(number);
    }
}

void addExperiment(CommandLine& commands, const lab::Experiment& experiment) {
    const auto order = std::make_shared<Order>(Order{.experiment = experiment});
    Order& o = *order;
    CommandLine& command = commands.command(experiment.name, experiment.help, [order] { return carryOut(*order); });
    const auto add = [&](const std::string& name, const std::string& valueName, const std::string& help,
                         const CommandLine::Take& use) {
        const auto note = [&o, use](const OptionValue& value) {
            use(value);
            const bool spaced = value.text.find(' ') != std::string::npos;
            o.given += fmt::format(" {0} {2}{1}{2}", value.option, value.text, spaced ? "\"" : "");
        };
        command.option(name, valueName, help, note, false);
    };

    add("--size", "quick|paper", "Seconds to run (default), or the published size", [&o](const OptionValue& value) {
        o.request.size = static_cast<lab::Size>(value.choice({"quick", "paper"}));
    });
    if (!experiment.soil.empty()) {
        add("--soil", "NAME", fmt::format("A soil of the library or of --soils (default: {})", experiment.soil),
            [&o](const OptionValue& value) {
                if (value.text.empty()) value.mustBe("a soil's name");
                o.soil = value.text;
            });
        add("--soils", "FILE", "A soil file of your own",
            [&o](const OptionValue& value) { o.soilFile = value.path(); });
    }
    for (const lab::Option& option : o.experiment.options) {
        if (option.kind == lab::Option::Kind::flag) {
            command.flag(option.name, option.help, o.flags[option.name]);
        } else {
            const std::string choices = fmt::format("{}", fmt::join(option.choices, "|"));
            add(option.name, choices.empty() ? option.valueName : choices, option.help,
                [&o, &option](const OptionValue& value) { take(option, value, o.request); });
        }
    }
    add("--seed", "N", "Another number gives another random sample (default: 0)",
        [&o](const OptionValue& value) { o.request.seed = value.integer(0, INT_MAX); });
    add("--backend", "NAME", "Where the grains are solved: auto (default), cpu, cuda or cuda-on-host",
        [&o](const OptionValue& value) { o.backend = value.backend(); });
    command.option(
        "--threads", "N", "Threads for the physics (default: one for each core)",
        [&o](const OptionValue& value) { o.threads = value.integer(0, kMostThreads); }, false);
    command.option(
        "--out", "DIR", "The folder for JSON, CSV and a page with plots",
        [&o](const OptionValue& value) { o.out = value.path(); }, false);
    command.flag("--json", "Print one JSON document", o.json);
}

void addLab(CommandLine& program) {
    CommandLine& commands =
        program.command("lab", "Run an experiment on grains, the continuum or autonomous levelling", {});
    for (const lab::Experiment& experiment : lab::experiments()) addExperiment(commands, experiment);
}

const MoreCommands kCommands(addLab);

}  // namespace
}  // namespace berm
