#include "app/bench/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "app/bench/stopwatch.hpp"
#include "app/records/reports.hpp"
#include "app/records/samples.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr int kLaps = 200, kPage = 10;

struct School {
    int trainees, attemptsEach;
};
constexpr std::array kSchools{School{200, 100}, School{20, 100}, School{200, 10}};

struct Task {
    const char* name;
    void (*run)(Records& records, const School& school, int lap);
};

// Each lap takes another page or another trainee.
constexpr std::array kTasks{
    Task{"classes", [](Records& records, const School&, int) { records.classes(); }},
    Task{"trainees",
         [](Records& records, const School&, int lap) {
             records.trainees(0, {lap * kPage % records.countTrainees(), kPage});
         }},
    Task{"class",
         [](Records& records, const School& school, int lap) { records.trainees(1 + lap % (school.trainees / 20)); }},
    Task{"search",
         [](Records& records, const School&, int) {
             records.trainees(0, {0, kPage}, "t017");
         }},
    Task{"attempts",
         [](Records& records, const School& school, int lap) {
             records.attempts(1 + lap % school.trainees, {lap * kPage % school.attemptsEach, kPage});
         }},
    Task{"trainee_report", [](Records& records, const School& school, int lap) {
             reportHtml(records, ReportOn::trainee, 1 + lap % school.trainees);
         }}};

struct TemporaryFolder {
    fs::path path = fs::temp_directory_path() / fmt::format("berm-bench-{}", std::random_device()());

    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
};

}  // namespace

double RecordsFigure::ratio() const {
    return ms[0] / std::min(ms[1], ms[2]);
}

std::vector<RecordsFigure> runRecords() {
    const TemporaryFolder folder;
    std::array<std::optional<Records>, kSchools.size()> made;
    std::vector<Records*> schools;
    for (std::size_t k = 0; k < kSchools.size(); ++k) {
        schools.push_back(&made.at(k).emplace(folder.path / std::to_string(k)));
        fillWithSamples(*schools.back(), kSchools.at(k).trainees, kSchools.at(k).attemptsEach);
    }
    std::vector<RecordsFigure> figures;
    for (const Task& task : kTasks) {
        // In turns, so that whatever else the computer does slows them all alike.
        std::array<Stopwatch, kSchools.size()> watches;
        for (int lap = 0; lap < kLaps; ++lap) {
            for (std::size_t k = 0; k < kSchools.size(); ++k) {
                watches.at(k).time([&] { task.run(*schools[k], kSchools.at(k), lap); });
            }
        }
        RecordsFigure& figure = figures.emplace_back(RecordsFigure{task.name});
        for (std::size_t k = 0; k < kSchools.size(); ++k) figure.ms.at(k) = watches.at(k).quantile(0.5).cpu;
    }
    return figures;
}

std::string recordsLines(const std::vector<RecordsFigure>& figures) {
    std::string text = fmt::format("{:<28}{:>10}{:>10}{:>10}{:>8}\n", "Trainees x attempts, CPU ms", "200 x 100",
                                   "20 x 100", "200 x 10", "ratio");
    for (const RecordsFigure& one : figures) {
        text += fmt::format("{:<28}{:>10.3f}{:>10.3f}{:>10.3f}{:>8.2f}\n", one.name, one.ms[0], one.ms[1], one.ms[2],
                            one.ratio());
    }
    return text;
}

}  // namespace berm
