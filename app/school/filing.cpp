#include "app/school/filing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/files/input_error.hpp"
#include "app/recording/recording.hpp"
#include "app/school/claim.hpp"

namespace berm {
namespace {

void addComment(Records& records, RecordId attempt, const Event& comment) {
    try {
        records.addComment(attempt, comment.text, comment.time());
    } catch (const InputError&) {
        return;  // one that is blank must not cost the attempt
    }
}

bool isUnsaved(Records& records, const Sitting& sitting) {
    const std::vector<Sitting> all = records.unsaved(sitting.trainee);
    return std::any_of(all.begin(), all.end(), [&](const Sitting& one) { return one.recording == sitting.recording; });
}

// Returns the line for the user; empty if it was left.
std::string recover(Records& records, Sitting sitting) {
    if (std::error_code error; !std::filesystem::exists(sitting.recording, error)) return "";
    const RecordingClaim claim(sitting.recording);
    if (!claim.held() || !isUnsaved(records, sitting)) return "";  // its seat may have saved it this instant
    try {
        const std::shared_ptr<const Recording> recording = Recording::open(sitting.recording);
        if (!recording->score) return "";
        sitting.helped = recording->has(Event::Kind::help, recording->steps + 1);
        fileAttempt(records, sitting, *recording->score, recording->events);
        return fmt::format("An attempt at \"{}\" was cut short. It has been saved as far as it went.",
                           recording->score->title);
    } catch (const InputError&) {
        return "";
    }
}

}  // namespace

RecordId fileAttempt(Records& records, const Sitting& sitting, const Score& score, const std::vector<Event>& events) {
    const auto takesOver = [](const Event& event) { return event.kind == Event::Kind::takeOver; };
    RecordId id = 0;
    records.together([&] {
        id = records.save(sitting, score);
        for (auto event = std::find_if(events.rbegin(), events.rend(), takesOver).base(); event != events.end();
             ++event) {
            if (event->kind == Event::Kind::comment) addComment(records, id, *event);
        }
    });
    return id;
}

std::vector<std::string> recoverAttempts(Records& records) {
    std::vector<std::string> lines;
    for (const Sitting& sitting : records.unsaved()) {
        if (std::string line = recover(records, sitting); !line.empty()) lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace berm
