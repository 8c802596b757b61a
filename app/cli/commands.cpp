// The options of the commands in commands.hpp. The others keep theirs in their own files.
#include "app/cli/commands.hpp"

#include <fmt/format.h>

#include <array>
#include <memory>
#include <utility>

#include "app/cli/command_line.hpp"
#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/weather_reader.hpp"

namespace berm {
namespace {

constexpr int kMostThreads = 256, kMostSeats = 1000;
constexpr const char* kThreadsInWindow = "enough cores are left to draw";

void addOption(CommandLine& command, const std::string& name, const std::string& valueName, const std::string& help,
               const CommandLine::Take& take) {
    command.option(name, valueName, help, take, false);
}

CommandLine::Take into(std::string& text) {
    return [&text](const OptionValue& value) { text = value.text; };
}

void addThreads(CommandLine& command, int& threads, const std::string& usual = "one for each core") {
    addOption(command, "--threads", "N", "Threads for the physics (default: " + usual + ")",
              [&](const OptionValue& value) { threads = value.integer(0, kMostThreads); });
}

void addQuality(CommandLine& command, std::optional<Quality>& quality) {
    addOption(command, "--quality", "NAME", "auto, light, medium, full or ultra", [&](const OptionValue& value) {
        quality = static_cast<Quality>(value.choice({kQualityNames.begin(), kQualityNames.end()}));
    });
}

void addPictureOptions(CommandLine& command, SimulationOptions& options) {
    addOption(command, "--size", "WxH",
              fmt::format("In pixels (default: {}x{})", options.size.width, options.size.height),
              [&](const OptionValue& value) { options.size = value.size(); });
    addQuality(command, options.quality);
    addOption(command, "--screens", "1|3", "Three screens side by side share the picture's width",
              [&](const OptionValue& value) {
                  options.screens = value.choice({"1", "3"}) == 0 ? 1 : 3;
              });
}

void addShotOptions(CommandLine& command, SimulationOptions& options) {
    addOption(command, "--view", "NAME", "The camera: cab, chase (default), top, zones, orbit or free",
              [&](const OptionValue& value) { options.view = value.view(); });
    addOption(command, "--seat", "N", "The machine to sit in and to follow, counted from 0",
              [&](const OptionValue& value) { options.seat = value.integer(0, kMostSeats); });
    addOption(command, "--look", "LEFT,UP[,ZOOM]", "Turn the camera by these degrees, and zoom",
              [&](const OptionValue& value) { options.look = value.look(); });
    addOption(command, "--overlay", "A,B",
              "Show wedges, planes, aggregates, forces, speed, size, fluid, compaction or section",
              [&](const OptionValue& value) { options.overlays = value.overlays(); });
    addOption(command, "--weather", "NAME", listOf(weatherNames()), [&](const OptionValue& value) {
        options.weather = namedWeathers()[value.choice(weatherNames())].weather;
    });
    addOption(command, "--hour", "H", "The time of day, 0 to 24",
              [&](const OptionValue& value) { options.hour = value.number(0, 24); });
}

void addScreenshot(CommandLine& command, SimulationOptions& options) {
    addOption(command, "--screenshot", "FILE.png", "Save the last frame",
              [&](const OptionValue& value) { options.screenshot = value.path(".png"); });
}

void addBackend(CommandLine& command, SimulationOptions& options, const std::string& usual = "auto") {
    addOption(command, "--backend", "NAME",
              "Where the soil is solved: auto, cpu, cuda or cuda-on-host (default: " + usual + ")",
              [&](const OptionValue& value) {
                  options.backend = value.backend();
                  options.backendGiven = true;
              });
}

void addSoilDetail(CommandLine& command, SimulationOptions& options) {
    addOption(command, "--soil-detail", "NAME",
              "auto, low, standard, high, very-high, ultra, or a number that multiplies the particles",
              [&](const OptionValue& value) { options.detail = value.detail(); });
}

void addEngineOptions(CommandLine& command, SimulationOptions& options) {
    addOption(command, "--engine", "multiscale|dem|sph",
              "The soil: the real-time model (default), grains or a continuum", [&](const OptionValue& value) {
                  const auto engine = value.choice({"multiscale", "dem", "sph"});
                  options.grains = engine > 0;
                  options.continuum = engine == 2;
              });
    addOption(command, "--active-domain", "FACTOR|all",
              "For the continuum: widen the part of the soil that is solved by a factor of 1 to 10, or solve it all",
              [&](const OptionValue& value) {
                  try {
                      options.activeReach = value.text == "all" ? kInfinity : value.number(1, 10);
                  } catch (const InputError&) {
                      value.mustBe("a number from 1 to 10, or all");
                  }
              });
    addBackend(command, options);
}

void addDuration(CommandLine& command, SimulationOptions& options) {
    addOption(command, "--duration", "SECONDS", "Stop after this much simulated time",
              [&](const OptionValue& value) { options.duration = value.number(0, kLongestDuration); });
}

void addHint(CommandLine& command, SimulationOptions& options) {
    command.flag("--hint", "Show a dozer the planner's next pass", options.hint);
}

void addSimulationOptions(CommandLine& command, SimulationOptions& options) {
    command.option("SCENARIO", "", "A file, or a shipped scenario's or exercise's name, such as demo",
                   into(options.scenario), true);
    addOption(command, "--operator", "demo|idle|pipe",
              "Let the demo operator work, leave the levers at rest, or obey JSON lines on stdin",
              [&](const OptionValue& value) {
                  constexpr std::array kKinds{OperatorKind::demo, OperatorKind::idle, OperatorKind::pipe};
                  options.operatorKind = kKinds.at(value.choice({"demo", "idle", "pipe"}));
              });
    addDuration(command, options);
    addEngineOptions(command, options);
    addSoilDetail(command, options);
    addShotOptions(command, options);
    addScreenshot(command, options);
    addPictureOptions(command, options);
    addOption(command, "--record", "FILE", "Make a recording, such as dig.bermrec",
              [&](const OptionValue& value) { options.record = value.path(); });
    command.flag("--exam", "Take an exercise with no aids", options.exam);
    addHint(command, options);
}

void addWindowOptions(CommandLine& command, PlayOptions& options) {
    addOption(command, "--fps", "N", "Draw at most this many frames a second",
              [&](const OptionValue& value) { options.frameRateLimit = value.number(1, 1000); });
    addOption(command, "--bindings", "FILE", "Your own keys and buttons",
              [&](const OptionValue& value) { options.bindings = value.path(); });
    command.flag("--instructor", "Open the instructor's panel in a second window", options.instructor);
    addOption(command, "--trainee", "NAME", "Whose attempts these are", into(options.trainee));
    command.flag("--fullscreen", "Fill the screen", [&] { options.fullScreen = true; });
    command.flag("--windowed", "Do not, whatever the settings say", [&] { options.fullScreen = false; });
}

void addMenu(CommandLine& program) {
    const auto kept = std::make_shared<PlayOptions>();
    PlayOptions& options = *kept;
    options.menu = true;
    CommandLine& command =
        program.command("menu", "Open the main menu, as with no command", [kept] { return playCommand(*kept); });
    addThreads(command, options.threads, kThreadsInWindow);
    addBackend(command, options);
    addSoilDetail(command, options);
    addScreenshot(command, options);
    addPictureOptions(command, options);
    addWindowOptions(command, options);
    command.flag("--attract", "Show the machines at work until a control is touched", options.attract);
}

void addPlay(CommandLine& program) {
    const auto kept = std::make_shared<PlayOptions>();
    PlayOptions& options = *kept;
    CommandLine& command =
        program.command("play", "Open a scenario in the window", [kept] { return playCommand(*kept); });
    addSimulationOptions(command, options);
    addThreads(command, options.threads, kThreadsInWindow);
    addWindowOptions(command, options);
    addOption(command, "--out", "DIR", "With --operator pipe: the folder for the results, as in run",
              [&](const OptionValue& value) { options.out = value.path(); });
    command.flag("--paused", "Start paused", options.paused);
    command.flag("--ghost", "Follow the demonstration of an exercise as a ghost", options.ghost);
    command.excludes("--ghost", "--exam");
}

void addPicturesAndSound(CommandLine& command, RunOptions& options) {
    addOption(command, "--pictures-every", "SECONDS", "Save numbered pictures in the results' folder",
              [&](const OptionValue& value) { options.picturesEvery = value.number(0.01, kLongestDuration); });
    addOption(command, "--sound", "FILE.wav", "Save the sound, as it is heard in the cab",
              [&](const OptionValue& value) { options.sound = value.path(".wav"); });
    addOption(command, "--guidance", "on|off", "Show the grade guidance in pictures", [&](const OptionValue& value) {
        options.guidance = value.choice({"on", "off"}) == 0;
    });
}

void addAsBuilt(CommandLine& command, RunOptions& options) {
    addOption(command, "--as-built", "FILE,...",
              "Save the final surface as .tif, .asc or .xml, in the survey's own coordinates",
              [&](const OptionValue& list) {
                  // A comma that follows no extension is part of a name.
                  std::string name;
                  for (const OptionValue& part : list.parts()) {
                      name += (name.empty() ? "" : ",") + part.text;
                      if (std::filesystem::path(name).has_extension())
                          options.asBuilt.emplace_back(std::exchange(name, ""));
                  }
                  if (!name.empty() || list.text.empty())
                      options.asBuilt.push_back(OptionValue{list.option, name}.path());
              });
}

void addGrainOptions(CommandLine& command, RunOptions& options) {
    addOption(command, "--vtk-every", "SECONDS", "Save the grains for ParaView in the results' folder",
              [&](const OptionValue& value) { options.vtkEvery = value.number(0.01, kLongestDuration); });
    addOption(command, "--checkpoint-every", "SECONDS", "Of wall time, between the grains' checkpoints (default: 300)",
              [&](const OptionValue& value) { options.checkpointEvery = value.number(0, 1e9); });
    command.flag("--resume", "Go on from the grains' checkpoint in the results' folder", options.resume);
}

void addRun(CommandLine& program) {
    const auto kept = std::make_shared<RunOptions>();
    RunOptions& options = *kept;
    CommandLine& command = program.command("run", "Run a scenario with no window, and write the results",
                                           [kept] { return runCommand(*kept); });
    addOption(command, "--out", "DIR",
              "The folder for summary.json, trace.csv and terrain.asc. Only a pipe can do without",
              [&](const OptionValue& value) { options.out = value.path(); });
    addSimulationOptions(command, options);
    addThreads(command, options.threads);
    addPicturesAndSound(command, options);
    addAsBuilt(command, options);
    addGrainOptions(command, options);
}

int replay(const RunOptions& run, PlayOptions play) {
    if (run.grains) throw InputError("--engine must be multiscale for a replay, since recordings are of that model");
    if (!run.out.empty()) return replayCommand(run);
    static_cast<SimulationOptions&>(play) = static_cast<const SimulationOptions&>(run);
    play.replay = run.scenario;
    play.menu = true;
    return playCommand(play);
}

// The options that both ways of replaying take go into `run`.
void addReplay(CommandLine& program) {
    const auto kept = std::make_shared<std::pair<RunOptions, PlayOptions>>();
    RunOptions& run = kept->first;
    PlayOptions& play = kept->second;
    CommandLine& command =
        program.command("replay", "Review a recording in the window, or simulate it again with --out",
                        [kept] { return replay(kept->first, kept->second); });
    command.option("FILE", "", "A recording", into(run.scenario), true);
    addOption(command, "--out", "DIR", "Open no window, and write the results as run does",
              [&](const OptionValue& value) { run.out = value.path(); });
    addThreads(command, run.threads, std::string(kThreadsInWindow) + ", or with --out all");
    addEngineOptions(command, run);
    addDuration(command, run);
    addShotOptions(command, run);
    addScreenshot(command, run);
    addPictureOptions(command, run);
    addPicturesAndSound(command, run);
    addAsBuilt(command, run);
    command.flag("--as-recorded", "Pictures show what was stored, and not the new simulation", run.asRecorded);
    command.flag("--exam", "Pictures show no aids", run.exam);
    addHint(command, run);
    addWindowOptions(command, play);
    command.flag("--paused", "Start paused", play.paused);
    for (const char* name : {"--duration", "--pictures-every", "--sound", "--as-built", "--guidance", "--as-recorded",
                             "--exam", "--hint", "--seat"})
        command.needs(name, "--out");
    for (const char* name :
         {"--fps", "--bindings", "--instructor", "--trainee", "--fullscreen", "--windowed", "--paused"})
        command.excludes(name, "--out");
}

void addCheck(CommandLine& program) {
    const auto kept = std::make_shared<CheckOptions>();
    CheckOptions& options = *kept;
    CommandLine& command =
        program.command("check", "Validate a file of Berm's, describe a recording, or print a machine's data sheet",
                        [kept] { return checkCommand(*kept); });
    command.option("FILE", "", "A file, or a shipped scenario's, exercise's or machine's name", into(options.file),
                   true);
    addOption(command, "--range", "FILE.svg", "Draw a machine's working range",
              [&](const OptionValue& value) { options.range = value.path(".svg"); });
    command.flag("--json", "Print one JSON document", options.json);
}

void addBench(CommandLine& program) {
    const auto kept = std::make_shared<BenchOptions>();
    BenchOptions& options = *kept;
    CommandLine& command =
        program.command("bench", "Measure the speed of the particle solver, of a whole step or of drawing",
                        [kept] { return benchCommand(*kept); });
    addOption(command, "NAME", "", listOf(benchmarkNames()) + " (default: bed and demo)", into(options.name));
    addOption(command, "--scenario", "SCENARIO", "What demo, render and training run (default: demo, or a trench)",
              into(options.scenario));
    addOption(command, "--particles", "N", "Spheres in the bed (default: 5000)",
              [&](const OptionValue& value) { options.particles = value.integer(100, 1'000'000); });
    addOption(command, "--frames", "N", "Frames that render draws, or moves that latency times (default: 60)",
              [&](const OptionValue& value) { options.frames = value.integer(1, 100'000); });
    addShotOptions(command, options);
    addPictureOptions(command, options);
    addThreads(command, options.threads);
    addBackend(command, options, "cpu, or cuda for gpu");
    addSoilDetail(command, options);
    command.flag("--json", "Print one JSON document", options.json);
}

void addGallery(CommandLine& program) {
    const auto kept = std::make_shared<GalleryOptions>();
    GalleryOptions& options = *kept;
    CommandLine& command = program.command("gallery", "Make pictures of every machine, soil, weather, view and overlay",
                                           [kept] { return galleryCommand(*kept); });
    command.option(
        "--out", "DIR", "The folder for them, and for index.html",
        [&](const OptionValue& value) { options.out = value.path(); }, true);
    addOption(command, "--only", "A,B", "Only the files whose names contain one of these",
              [&](const OptionValue& value) {
                  for (const OptionValue& part : value.parts()) options.only.push_back(part.text);
              });
    addOption(command, "--list", "FILE", "Your own list of pictures",
              [&](const OptionValue& value) { options.list = value.path(); });
    addOption(command, "--size", "WxH", "In pixels (default: 1280x720)",
              [&](const OptionValue& value) { options.size = value.size(); });
    addQuality(command, options.quality);
    addThreads(command, options.threads);
}

void addCommands(CommandLine& program) {
    for (const auto add : {addMenu, addPlay, addRun, addReplay, addCheck, addBench, addGallery}) add(program);
    program.command("doctor", "List the graphics and CUDA devices, controllers and vector instructions", doctorCommand);
}

const MoreCommands kCommands(addCommands);

}  // namespace
}  // namespace berm
