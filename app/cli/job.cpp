#include "app/cli/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "app/cli/site_options.hpp"
#include "app/job/job_maker.hpp"

namespace berm {
namespace {

struct Options {
    JobOrder order;
    std::filesystem::path out;
    bool json = false;
};

// As a shell takes it.
std::string asArgument(const std::filesystem::path& file) {
    std::string name = file.string();
    if (name.find_first_of(" \t'\"\\$&;()<>|*?#`!") == std::string::npos) return name;
    std::string text = "'";
    for (const char letter : name) text += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return text + "'";
}

void printJson(const MadeJob& job) {
    const nlohmann::ordered_json json{{"file", job.file.string()},
                                      {"machine", job.machine},
                                      {"crop", {job.crop.low.x, job.crop.low.y, job.crop.high.x, job.crop.high.y}},
                                      {"cut_m3", job.volumes.cut},
                                      {"fill_m3", job.volumes.fill},
                                      {"area_m2", job.volumes.area},
                                      {"par_time_s", job.parTime},
                                      {"notes", job.notes}};
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void printWords(const MadeJob& job) {
    const bool graded = job.parTime > 0;
    const SiteBox& crop = job.crop;
    fmt::print("{}: {}\n", job.file.string(), graded ? "a graded exercise" : "free play, since there is no design");
    fmt::print("  Crop       {:.1f},{:.1f},{:.1f},{:.1f} ({:.1f} by {:.1f} m)\n", crop.low.x, crop.low.y, crop.high.x,
               crop.high.y, crop.size().x, crop.size().y);
    if (graded) {
        fmt::print("  Work       {:.1f} m3 of cut and {:.1f} m3 of fill, over {:.0f} m2\n", job.volumes.cut,
                   job.volumes.fill, job.volumes.area);
        fmt::print("  Par        {:.0f} min\n", std::ceil(job.parTime / 60));
    }
    fmt::print("  Machine    {}\n", job.machine);
    for (const std::string& note : job.notes) fmt::print("  Note       {}\n", note);
    fmt::print("To play it:          berm play {}\n", asArgument(job.file));
    if (graded)
        fmt::print("To see it worked:    berm run {} --operator demo --out results --as-built results/as-built.tif\n",
                   asArgument(job.file));
}

int makeExercise(const Options& o) {
    const MadeJob job = makeJob(o.order, o.out, taskProgress("Making the exercise"));
    o.json ? printJson(job) : printWords(job);
    return 0;
}

}  // namespace

void addExerciseCommand(CommandLine& site) {
    const auto options = std::make_shared<Options>();
    Options& o = *options;
    JobOrder& order = o.order;
    CommandLine& command = site.command("exercise", "Make a graded exercise from a ground and a design",
                                        [options] { return makeExercise(*options); });
    const auto path = [](std::filesystem::path& into, const char* extension = "") {
        return [&into, extension](const OptionValue& value) { into = value.path(extension); };
    };
    const auto text = [](std::string& into) { return [&into](const OptionValue& value) { into = value.text; }; };
    command.option("GROUND", "", "The surveyed ground", path(order.ground), true);
    command.option("DESIGN", "", "The surface that it is to have. With none, the result is free play",
                   path(order.design), false);
    command.option("--out", "FILE.json", "The exercise. Copies of the ground and the design go beside it",
                   path(o.out, ".json"), true);
    command.option(
        "--crop", "W,S,E,N",
        "The part to work, in the ground's eastings and northings in metres (default: a sitting's work)",
        [&order](const OptionValue& value) { order.crop = readCrop(value); }, false);
    command.option("--machine", "NAME", "A shipped machine, or a machine file (default: one that suits the work)",
                   text(order.machine), false);
    command.option("--soil", "NAME", "A shipped soil, or FILE.json#NAME (default: dirt-1, or clay for steep sides)",
                   text(order.soil), false);
    command.option("--name", "TEXT", "Its title (default: the design file's name)", text(order.name), false);
    command.option(
        "--tolerance", "METRES", "Of the finished surface (default: 0.05)",
        [&order](const OptionValue& value) { order.tolerance = value.number(0.01, 0.5); }, false);
    command.option(
        "--cell", "METRES", "The spacing of the ground's samples (default: 0.1)",
        [&order](const OptionValue& value) { order.cell = value.number(0.05, 1); }, false);
    command.option("--photo", "FILE", "An orthophoto to drape on the ground", path(order.photo), false);
    command.flag("--force", "Replace an exercise that is there already", order.replace);
    command.flag("--json", "Print one JSON document", o.json);
    addSurveyOptions(command, order.groundOptions, order.designOptions);
}

}  // namespace berm
