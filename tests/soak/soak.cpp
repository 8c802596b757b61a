// berm_soak FOLDER: has `berm run` work, score and record for four simulated hours, and judges its memory.
// The excavator moves soil to and fro, so that the terrain touched soon stops growing and cannot hide a leak.
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <thread>
#include <utility>

#include "app/files/whole_file.hpp"
#include "app/recording/contents.hpp"
#include "app/recording/recording.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecording = "soak.bermrec";
constexpr int kIntervals = 16;
constexpr int kWarmUp = 4;                // intervals in which the buffers reach their sizes
constexpr double kLeastCarried = 50'000;  // kg in an hour
constexpr double kForATile = 0.25;        // MB, with its loose soil and the recorder's copies
constexpr double kForAParticle = 0.003;   // MB, for the most that there have been, since lists keep their room
constexpr double kSlack = 2;              // MB, which a leak of 4 bytes a step exceeds in three hours

struct Interval {
    std::vector<double> memory;  // MB
    double carried = 0;          // kg
    int tiles = 0;               // that had been touched by its end
    double particles = 0;        // the most at once, by its end

    // The scribe's queue and a full bucket come and go, and a leak does not.
    double usualMemory() const {
        std::vector<double> sorted = memory;
        std::sort(sorted.begin(), sorted.end());
        return sorted.empty() ? std::nan("") : sorted[sorted.size() / 2];
    }
};

std::string exerciseText(double seconds) {
    constexpr int kSteps = 200;  // the most that there may be; each takes over two minutes
    std::vector<std::string> steps;
    steps.reserve(kSteps);
    for (int k = 0; k < kSteps; ++k) {
        steps.push_back(fmt::format(
            R"({{"do": "move_soil", "prompt": "Move the heap.", "volume": 3, "from": [21, {}], "to": [21, {}]}})",
            k % 2 == 0 ? 11.5 : 18.5, k % 2 == 0 ? 18.5 : 11.5));
    }
    return fmt::format(R"({{"format": 1, "terrain": {{"size": [40, 30], "depth": 4, "soil": "dirt-1"}},
 "machines": [{{"model": "excavator", "at": [15, 15]}}],
 "exercise": {{"time_limit": {}, "stop_on_fail": false, "steps": [
  {}]}}}})",
                       seconds, fmt::join(steps, ",\n  "));
}

pid_t start(std::vector<std::string> words, const fs::path& log) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    pid_t process = 0;
    const int error = posix_spawn(&process, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error(words[0] + " cannot be started");
    return process;
}

// What it has allocated and touched, in MB, without the pages of its files, which the system takes and gives back.
double memoryOf(pid_t process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    double total = 0;
    for (std::string key; status >> key;) {
        if (double kibibytes = 0; (key == "RssAnon:" || key == "VmSwap:") && status >> kibibytes) total += kibibytes;
    }
    return total * 1024 / 1e6;
}

// That of the last row but one of a trace that is being written, s; 0 if there is none.
double timeReached(const fs::path& trace) {
    std::ifstream stream(trace);
    stream.seekg(-600, std::ios::end);
    std::string line;
    return std::getline(stream, line) && std::getline(stream, line) ? std::strtod(line.c_str(), nullptr) : 0;
}

void work(const fs::path& folder, double seconds) {
    writeInParts(folder / "soak.json", [&](const PutBytes& put) { put(exerciseText(seconds)); });
    const pid_t process =
        start({BERM_PROGRAM, "run", folder / "soak.json", "--operator", "demo", "--threads", "1", "--duration",
               fmt::to_string(seconds), "--out", folder, "--record", folder / kRecording},
              folder / "score.txt");
    std::ofstream samples(folder / "memory.csv");
    samples << "t,memory_mb\n";
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        const double time = timeReached(folder / "trace.csv.partial"), memory = memoryOf(process);
        if (time > 0 && memory > 0) samples << time << ',' << memory << '\n' << std::flush;
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
    if (status != 0) throw std::runtime_error("berm run failed");
}

double cellOf(const std::string& line, std::ptrdiff_t column) {
    std::size_t place = 0;
    for (; column > 0; --column) place = line.find(',', place) + 1;
    return std::strtod(&line[place], nullptr);
}

class Judge {
public:
    explicit Judge(const fs::path& folder) {
        const std::shared_ptr<const Recording> recording = Recording::open(folder / kRecording);
        if (recording->ending != Recording::Ending::finished) throw std::runtime_error("the recording is not whole");
        seconds_ = recording->duration();
        for (const auto& [place, patches] : recording->contents->ground)
            ++at(static_cast<double>(patches.front().step) * kStep).tiles;
        readTrace(folder / "trace.csv");
        std::ifstream samples(folder / "memory.csv");
        std::string line;
        for (std::getline(samples, line); std::getline(samples, line);)
            at(cellOf(line, 0)).memory.push_back(cellOf(line, 1));
        for (int k = 1; k < kIntervals; ++k) {
            intervals_[k].tiles += intervals_[k - 1].tiles;
            intervals_[k].particles = std::max(intervals_[k].particles, intervals_[k - 1].particles);
        }
    }

    bool passes() const {
        fmt::print("Until, min  Carried, t  Tiles touched  Most particles  Memory, MB\n");
        bool worked = true;
        double unexplained = 0;
        for (int k = 0; k < kIntervals; ++k) {
            const Interval& now = intervals_[k];
            fmt::print("{:10.1f}  {:10.1f}  {:13}  {:14.0f}  {:10.1f}\n", (k + 1) * seconds_ / kIntervals / 60,
                       now.carried / 1000, now.tiles, now.particles, now.usualMemory());
            worked = worked && !now.memory.empty() && now.carried >= kLeastCarried * seconds_ / kIntervals / 3600;
            if (k < kWarmUp) continue;
            // What an interval does not use of its allowance is lost, so that it cannot cover a leak in the others.
            const Interval& last = intervals_[k - 1];
            const double growth = now.usualMemory() - last.usualMemory();
            const Interval& older = intervals_[k - 2];  // a late rise shows in the next interval's median
            const double allowed =
                kForATile * (now.tiles - older.tiles) + kForAParticle * (now.particles - older.particles);
            unexplained += growth - std::clamp(growth, 0.0, allowed);
        }
        fmt::print("The machine {} in every interval.\n", worked ? "worked" : "DID NOT WORK");
        fmt::print(
            "After the first quarter, memory grew by {:.1f} MB beyond new tiles and particles; {} MB is allowed.\n",
            unexplained, kSlack);
        return worked && unexplained <= kSlack;
    }

private:
    Interval& at(double time) {
        return intervals_.at(std::min(kIntervals - 1, static_cast<int>(time / seconds_ * kIntervals)));
    }

    // Each bucketful counts, with the most that it weighed, once it has been emptied.
    void readTrace(const fs::path& file) {
        constexpr double kEmpty = 20, kLoaded = 200;  // kg
        std::ifstream trace(file);
        std::string line;
        std::getline(trace, line);
        const std::string before = line.substr(0, line.find("machine0.load"));
        const auto column = std::count(before.begin(), before.end(), ',');
        for (double most = 0; std::getline(trace, line);) {
            Interval& now = at(cellOf(line, 0));
            now.particles = std::max(now.particles, cellOf(line, 1));
            const double load = cellOf(line, column);
            most = std::max(most, load);
            if (load < kEmpty && most > kLoaded) now.carried += std::exchange(most, 0);
        }
    }

    double seconds_ = 0;
    std::array<Interval, kIntervals> intervals_;
};

}  // namespace
}  // namespace berm

int main(int argc, char** argv) {
    const bool again = argc == 3 && std::string_view(argv[2]) == "--judge";
    if ((argc != 2 && !again) || argv[1][0] == '-') {
        std::fputs(
            "usage: berm_soak FOLDER [--judge]\nIt leaves 400 MB in the folder. --judge judges that run again.\n",
            stderr);
        return 2;
    }
    try {
        if (!again) berm::work(argv[1], 4 * 3600);
        return berm::Judge(argv[1]).passes() ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "berm_soak: %s\n", error.what());
        return 1;
    }
}
