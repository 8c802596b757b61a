#include "app/school/registrar.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/recording/saved_states.hpp"
#include "app/recording/take_over.hpp"
#include "app/records/reports.hpp"
#include "app/scenario/user_files.hpp"
#include "app/school/claim.hpp"
#include "app/school/filing.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, 4> kModeNames{"practice", "ghost", "demo", "exam"};
constexpr int kMostListed = 500;

// An earlier file of that name stays unless the copy is whole.
void copyWhole(const fs::path& from, const fs::path& to) {
    std::ifstream source(from, std::ios::binary);
    OutputFile copy(to);
    std::string part(1 << 16, '\0');
    while (source.read(part.data(), std::ssize(part)).gcount() > 0)
        copy.write({part.data(), static_cast<std::size_t>(source.gcount())});
    if (!source.eof()) throw std::runtime_error(from.string() + " cannot be read");
    copy.publish();
}

}  // namespace

void Registrar::tell(std::string text, bool warning) {
    const std::lock_guard lock(mutex_);
    if (!text.empty()) notes_.push_back({std::move(text), warning});
}

std::vector<Registrar::Note> Registrar::takeNotes() {
    const std::lock_guard lock(mutex_);
    return std::exchange(notes_, {});
}

bool Registrar::tryTo(const std::string& failure, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        warn(fmt::format("{}: {}", failure, error.what()));
        return false;
    }
}

Records* Registrar::records() {
    if (!records_ && !folder_.empty()) {
        tryTo("The records cannot be read", [&] {
            warn(records_.emplace(folder_).takeMessage());
            recover();
        });
    }
    return records_ ? &*records_ : nullptr;
}

void Registrar::recover() {
    if (!records_) return;
    tryTo("An attempt that was cut short cannot be saved", [&] {
        for (std::string& line : recoverAttempts(*records_)) tell(std::move(line));
    });
}

std::vector<Trainee> Registrar::trainees(const std::string& search) {
    std::vector<Trainee> found;
    if (records() == nullptr) return found;
    tryTo("The trainees cannot be listed", [&] {
        const RecordId guest = records_->guest();
        found = records_->trainees(0, {.most = kMostListed}, search);
        std::erase_if(found, [&](const Trainee& trainee) { return trainee.id == guest; });
    });
    return found;
}

bool Registrar::enrol(const std::string& name) {
    return tryTo("The trainee was not added", [&] {
        if (records() == nullptr) throw std::runtime_error("there are no records to add them to");
        if (!records_->traineesCalled(name).empty())
            throw InputError("somebody has that name already. Choose it from the list, or add something to yours");
        trainee_ = records_->findTrainee(records_->addTrainee(name)).value();
    });
}

void Registrar::signIn(RecordId id) {
    if (records() == nullptr) return;
    tryTo("The trainee cannot be found", [&] { trainee_ = records_->findTrainee(id).value_or(Trainee()); });
}

void Registrar::signIn(const std::string& name) {
    if (records() == nullptr) return warn("There are no records, so this attempt is not kept.");
    const std::vector<Trainee> found = records_->traineesCalled(name);
    if (found.size() > 1) {
        throw InputError(
            fmt::format("--trainee: {} trainees are called \"{}\"; give the ID of one", found.size(), name));
    }
    trainee_ = found.empty() ? records_->findTrainee(records_->addTrainee(name)).value() : found.front();
    if (found.empty()) tell("A new trainee has been added: " + trainee_.name);
}

std::vector<Standing> Registrar::standings() {
    std::vector<Standing> found;
    if (records() == nullptr) return found;
    tryTo("The scores cannot be read",
          [&] { found = records_->standings(trainee_.id != 0 ? trainee_.id : records_->guest()); });
    return found;
}

LessonPlan Registrar::begin(const Booking& booking, const Weather& weather, const fs::path& copy) {
    result_ = std::make_shared<AttemptResult>(AttemptResult{.booking = booking});
    Sitting& sitting = result_->sitting;
    sitting = {.trainee = trainee_.id,
               .exam = booking.mode == LessonMode::exam,
               .ghost = booking.mode == LessonMode::ghost,
               .takenOver = booking.from != nullptr};
    const std::shared_ptr<const Exercise>& exercise = booking.scenario.exercise;
    std::shared_ptr<RecordingClaim> claim;
    if (exercise && booking.mode != LessonMode::demonstration && !booking.trial && records() != nullptr) {
        tryTo("This attempt is not being recorded", [&] {
            sitting = records_->begin(sitting, exercise->id);
            claim = std::make_shared<RecordingClaim>(sitting.recording);
        });
    }

    LessonPlan plan{.mode = booking.mode, .from = booking.from};
    if (claim) result_->states = booking.from ? booking.from->states : std::make_shared<SavedStates>();
    if (claim || !copy.empty()) {
        plan.recording = {.file = claim ? sitting.recording : copy,
                          .header = {.trainee = trainee_.name,
                                     .traineeId = trainee_.id,
                                     .mode = kModeNames.at(static_cast<std::size_t>(booking.mode)),
                                     .weather = weather},
                          .states = result_->states};
    }
    plan.keep = [this, result = result_, claim, copy](const LoggedEnd& end) mutable {
        if (claim && !copy.empty()) {
            tryTo("The recording was not copied", [&] { copyWhole(result->sitting.recording, copy); });
        }
        file(*result, end);
        claim.reset();
    };
    return plan;
}

// On the Logbook's thread, and so with a connection of its own.
void Registrar::file(AttemptResult& result, const LoggedEnd& end) {
    warn(end.problem);
    if (!end.score) return;
    result.score = *end.score;
    result.sitting.helped = end.helped;
    const bool kept = result.booking.mode != LessonMode::demonstration && !result.booking.trial && !folder_.empty();
    if (!kept) return;
    tryTo("The attempt is not in the records", [&] {
        Records records(folder_);
        if (end.begun) {
            result.id = fileAttempt(records, result.sitting, result.score, end.comments);
        } else if (!result.sitting.recording.empty()) {
            records.abandon(result.sitting);
            result.sitting.recording.clear();
        }
    });
}

void Registrar::comment(const std::string& text) {
    if (result_->id == 0 || records() == nullptr) return warn("The comment was not kept: the attempt is over.");
    tryTo("The comment was not kept", [&] { records_->addComment(result_->id, text); });
}

void Registrar::report() {
    tryTo("The report was not written", [&] {
        fs::path written = reportsFolder(folder_) / "last-attempt.html";
        if (result_->id != 0 && records() != nullptr) {
            written = writeReport(*records_, ReportOn::attempt, result_->id);
        } else {
            writeWhole(written, reportHtml(result_->score));
        }
        tell(fmt::format("{} {}", openOnDesktop(written) ? "Opening" : "The report is in", written.string()));
    });
}

}  // namespace berm
