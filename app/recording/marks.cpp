#include "app/recording/marks.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/utf8.hpp"
#include "app/recording/chunks.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr double kDragTime = 2;  // s

TimeMark markOf(const Event& event, const Recording& recording) {
    const auto other = [&](const char* title, const std::string& text) {
        return TimeMark{TimeMark::Kind::other, event.time(), title, text};
    };
    const Weather& sky = event.weather;
    const std::vector<PlacedMachine>& machines = recording.scenario.model->machines;
    switch (event.kind) {
        case Event::Kind::comment:
            return {TimeMark::Kind::comment, event.time(), "Comment", event.text};
        case Event::Kind::weather:
            return other("The weather was changed",
                         fmt::format("Cloud {:.0f} %, fog {:.0f} %, rain {:.0f} %, at {}.", 100 * sky.cloud,
                                     100 * sky.fog, 100 * sky.rain, playingTime(60 * sky.hour)));
        case Event::Kind::soil:
            return other("The soil was changed",
                         fmt::format("Friction {:.0f} degrees, cohesion {:.1f} kPa.", degrees(event.soil.frictionAngle),
                                     event.soil.cohesion / 1e3));
        case Event::Kind::pause:
            return other("Paused", event.text);
        case Event::Kind::seat:
            return other("Changed seats", machines.empty() ? "" : machines[recording.seatAt(event.step)].model->name);
        case Event::Kind::help:
            return other("Helped", event.text);
        case Event::Kind::deviceFault:
            return other("The GPU was given up", fmt::format("The CPU carried on, since {}.", event.text));
        case Event::Kind::takeOver:
            break;
    }
    return other("Taken over", "What came before this is from an earlier try.");
}

TimeMark markOf(const Recording::TimedHazard& timed) {
    constexpr std::array<const char*, Hazard::kNames.size()> kTitles{"Somebody walks in", "A hose bursts",
                                                                     "A wall is made to give way"};
    return {TimeMark::Kind::hazard, static_cast<double>(timed.step) / kStepsPerSecond,
            kTitles.at(static_cast<std::size_t>(timed.hazard.kind))};
}

void addScoreMarks(const Score& score, std::vector<TimeMark>& marks) {
    for (std::size_t k = 0; k < score.steps.size(); ++k) {
        const StepResult& step = score.steps[k];
        if (step.doneAt)
            marks.push_back({TimeMark::Kind::stepDone, *step.doneAt, fmt::format("Step {} done", k + 1), step.prompt});
    }
    for (const Fault& fault : score.faults) {
        marks.push_back({fault.severity == Severity::warning ? TimeMark::Kind::warning : TimeMark::Kind::fault,
                         fault.time, fault.title, fault.what, fault});
    }
}

// In quotes. Bytes that are not UTF-8 become question marks.
std::string jsonText(const std::string& text) {
    std::string quoted = "\"";
    for (const char c : mendedUtf8(text)) {
        const bool escaped = static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\';
        quoted += escaped ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    }
    return quoted + '"';
}

std::string dateOf(const Recording& recording) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(static_cast<std::time_t>(recording.header.started)));
}

std::string describeInJson(const Recording& recording) {
    std::vector<std::string> marks;
    for (const TimeMark& mark : marksOf(recording)) {
        marks.push_back(fmt::format(R"({{"t": {}, "title": {}, "text": {}}})", mark.time, jsonText(mark.title),
                                    jsonText(mark.text)));
    }
    const RecordingHeader& header = recording.header;
    return fmt::format(
        R"({{"kind": "recording", "format": {}, "name": {}, "recorded_by": {}, "started": "{}", "trainee": {}, )"
        R"("mode": {}, "backend": {}, "soil_detail": {}, "steps": {}, "simulated_s": {}, "ending": "{}", )"
        R"("marks": [{}]{}}})"
        "\n",
        rec::kFormat, jsonText(recording.scenario.model->name), jsonText(header.version), dateOf(recording),
        jsonText(header.trainee), jsonText(header.mode), jsonText(header.backend), header.detail, recording.steps,
        recording.duration(), Recording::kEndingNames.at(static_cast<std::size_t>(recording.ending)),
        fmt::join(marks, ", "), recording.score ? R"(, "exercise": )" + scoreJson(*recording.score, false) : "");
}

}  // namespace

std::vector<TimeMark> marksOf(const Recording& recording) {
    std::vector<TimeMark> marks;
    for (const Event& event : recording.events) {
        TimeMark mark = markOf(event, recording);
        if (!marks.empty() && mark.kind == TimeMark::Kind::other && marks.back().title == mark.title &&
            mark.time < marks.back().time + kDragTime) {
            marks.pop_back();
        }
        marks.push_back(std::move(mark));
    }
    for (const Recording::TimedHazard& hazard : recording.hazards) marks.push_back(markOf(hazard));
    if (recording.score) addScoreMarks(*recording.score, marks);
    for (TimeMark& mark : marks) mark.time = std::clamp(mark.time, 0.0, recording.duration());
    std::stable_sort(marks.begin(), marks.end(), [](const TimeMark& a, const TimeMark& b) { return a.time < b.time; });
    return marks;
}

std::string playingTime(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds + 1e-6);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string endingNotice(const Recording& recording) {
    if (recording.ending == Recording::Ending::finished) return "";
    return fmt::format("This recording {} {}, and plays that far.",
                       recording.ending == Recording::Ending::damaged ? "is damaged after" : "was cut short at",
                       playingTime(recording.duration()));
}

std::string describeRecording(const Recording& recording, bool json) {
    if (json) return describeInJson(recording);
    const RecordingHeader& header = recording.header;
    std::string text = fmt::format("{}: a recording of \"{}\", {} long, made by Berm {} at {}\n",
                                   recording.file.string(), recording.scenario.model->name,
                                   playingTime(recording.duration()), header.version, dateOf(recording));
    if (!header.trainee.empty()) text += fmt::format("Trainee: {}\n", header.trainee);
    if (!header.mode.empty()) text += fmt::format("Mode: {}\n", header.mode);
    if (header.backend != nameOf(Backend::cpu) || header.detail != 1)
        text += fmt::format("Back end: {}. Soil detail: {}\n", header.backend, detailName(header.detail));
    if (recording.score)
        text += fmt::format("Score: {} of 100. {}\n", recording.score->total, recording.score->verdict);
    for (const TimeMark& mark : marksOf(recording))
        text += fmt::format("{:>8}  {}{}{}\n", playingTime(mark.time), mark.title, mark.text.empty() ? "" : ": ",
                            mark.text);
    const std::string notice = endingNotice(recording);
    return mendedUtf8(notice.empty() ? text : text + notice + '\n');
}

}  // namespace berm
