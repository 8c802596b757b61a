// berm_soak FOLDER [HOURS]: has `berm run` work, score and record for four simulated hours, and judges its memory.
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

constexpr int kIntervals = 16;
constexpr int kWarmUp = 4;                // intervals in which the buffers reach their sizes
constexpr double kLeastCarried = 50'000;  // kg in an hour
constexpr double kForATile = 0.25;        // MB, with its loose soil and the recorder's copies
constexpr double kSlack = 2;              // MB, which a leak of 4 bytes a step exceeds in three hours

struct Interval {
    std::vector<double> memory;  // MB
    double carried = 0;          // kg
    int tiles = 0;               // that had been touched by its end

    // The scribe's queue and a full bucket come and go, and a leak does not.
    double usualMemory() const {
        std::vector<double> sorted = memory;
        std::sort(sorted.begin(), sorted.end());
        return sorted.empty() ? std::nan("") : sorted[sorted.size() / 2];
    }
};

std::string exerciseText(double seconds) {
    std::vector<std::string> steps;
    for (int k = 0; k < 200; ++k) {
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

class Soak {
public:
    Soak(fs::path folder, double seconds) : folder_(std::move(folder)), seconds_(seconds) {}

    void run() {
        writeInParts(folder_ / "soak.json", [&](const PutBytes& put) { put(exerciseText(seconds_)); });
        const pid_t process = start({BERM_PROGRAM, "run", folder_ / "soak.json", "--operator", "demo", "--threads", "1",
                                     "--duration", fmt::to_string(seconds_), "--out", folder_, "--record", recording()},
                                    folder_ / "score.txt");
        std::ofstream samples(folder_ / "memory.csv");
        samples << "t,memory_mb\n";
        int status = 0;
        while (waitpid(process, &status, WNOHANG) == 0) {
            const double time = timeReached(folder_ / "trace.csv.partial"), memory = memoryOf(process);
            if (time > 0 && memory > 0) {
                at(time).memory.push_back(memory);
                samples << time << ',' << memory << '\n' << std::flush;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        }
        if (status != 0) throw std::runtime_error("berm run failed");
        weighLoads();
        countTiles();
    }

    bool judge() const {
        fmt::print("Until, min  Carried, t  Tiles touched  Memory, MB\n");
        bool worked = true;
        double excess = 0;
        const Interval& warm = intervals_[kWarmUp - 1];
        for (int k = 0; k < kIntervals; ++k) {
            const Interval& now = intervals_.at(k);
            fmt::print("{:10.1f}  {:10.1f}  {:13}  {:10.1f}\n", (k + 1) * seconds_ / kIntervals / 60,
                       now.carried / 1000, now.tiles, now.usualMemory());
            worked = worked && !now.memory.empty() && now.carried >= kLeastCarried * seconds_ / kIntervals / 3600;
            const double more = now.usualMemory() - warm.usualMemory() - kForATile * (now.tiles - warm.tiles);
            if (k >= kWarmUp) excess = std::max(excess, more);
        }
        fmt::print("The machine {} in every interval.\n", worked ? "worked" : "DID NOT WORK");
        fmt::print("After the first quarter, memory grew by {:.1f} MB beyond the terrain's; {} MB is allowed.\n",
                   excess, kSlack);
        return worked && excess <= kSlack;
    }

private:
    fs::path recording() const { return folder_ / "soak.bermrec"; }

    Interval& at(double time) {
        return intervals_.at(std::min(kIntervals - 1, static_cast<int>(time / seconds_ * kIntervals)));
    }

    // Each bucketful counts, with the most that it weighed, once it has been emptied.
    void weighLoads() {
        constexpr double kEmpty = 20, kLoaded = 200;  // kg
        std::ifstream trace(folder_ / "trace.csv");
        std::string line;
        std::getline(trace, line);
        const std::string before = line.substr(0, line.find("machine0.load"));
        const auto column = std::count(before.begin(), before.end(), ',');
        for (double most = 0; std::getline(trace, line);) {
            std::size_t place = 0;
            for (int k = 0; k < column; ++k) place = line.find(',', place) + 1;
            const double load = std::strtod(&line[place], nullptr);
            most = std::max(most, load);
            if (load < kEmpty && most > kLoaded) at(std::stod(line)).carried += std::exchange(most, 0);
        }
    }

    void countTiles() {
        const std::shared_ptr<const Recording> whole = Recording::open(recording());
        if (whole->ending != Recording::Ending::finished || whole->duration() < seconds_ - 1)
            throw std::runtime_error("the recording does not cover the whole time");
        for (const auto& [place, patches] : whole->contents->ground)
            ++at(static_cast<double>(patches.front().step) * kStep).tiles;
        for (int k = 1; k < kIntervals; ++k) intervals_.at(k).tiles += intervals_.at(k - 1).tiles;
    }

    fs::path folder_;
    double seconds_;
    std::array<Interval, kIntervals> intervals_;
};

}  // namespace
}  // namespace berm

int main(int argc, char** argv) {
    const double hours = argc == 3 ? std::strtod(argv[2], nullptr) : 4;
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || !(hours > 0 && hours <= 6)) {
        std::fputs("usage: berm_soak FOLDER [HOURS, up to 6]. Four hours leave about 400 MB in the folder.\n", stderr);
        return 2;
    }
    try {
        berm::Soak soak(argv[1], 3600 * hours);
        soak.run();
        return soak.judge() ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "berm_soak: %s\n", error.what());
        return 1;
    }
}
