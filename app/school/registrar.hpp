// Knows who is training, and sees each attempt into the records.
#pragma once

#include <mutex>

#include "app/records/records.hpp"
#include "app/school/logbook.hpp"

namespace berm {

// An attempt that has been asked for.
struct Booking {
    Scenario scenario;
    LessonMode mode = LessonMode::practice;
    std::shared_ptr<const TakeOver> from;
    bool trial = false;  // from the editor, and so not kept
};

struct AttemptResult {
    Booking booking;
    Sitting sitting;
    std::shared_ptr<SavedStates> states;

    // These are set as it is filed.
    Score score;
    RecordId id = 0;  // 0 if it is not in the records
};

// No trouble with the records stops the training: each leaves a line in takeNotes(). It must outlive the plans that it
// makes. Bar those, it is for one thread at a time.
class Registrar {
public:
    struct Note {
        std::string text;
        bool warning = false;
    };

    // With an empty folder, nothing is kept.
    explicit Registrar(std::filesystem::path dataFolder) : folder_(std::move(dataFolder)) {}

    const std::filesystem::path& folder() const { return folder_; }

    // Null if they cannot be opened. The first call also saves the attempts that a kill or a power cut left unsaved.
    Records* records();
    void recover();  // those again, since another seat may have died

    std::vector<Trainee> trainees(const std::string& search);
    const Trainee& trainee() const { return trainee_; }  // number 0 for the guest
    std::string traineeName() const { return trainee_.id != 0 ? trainee_.name : "Guest"; }
    void signIn(Trainee trainee) { trainee_ = std::move(trainee); }
    void signIn(RecordId id);
    bool enrol(const std::string& name);  // and signs in

    // By name or code, and enrolled if nobody has it. Throws an InputError if it fits several, or is no name.
    void signIn(const std::string& name);

    std::vector<Standing> standings();

    // The recording also goes to `copy`, unless that is empty.
    LessonPlan begin(const Booking& booking, const Weather& weather, const std::filesystem::path& copy = {});

    // Of the last attempt that began. The result is whole once its Logbook is filed.
    const Booking& booking() const { return result_->booking; }
    const AttemptResult& result() const { return *result_; }
    void comment(const std::string& text);
    void report();  // writes it, says where, and opens it

    void tell(std::string text, bool warning = false);
    void warn(std::string text) { tell(std::move(text), true); }
    std::vector<Note> takeNotes();

private:
    bool tryTo(const std::string& failure, const std::function<void()>& work);
    void file(AttemptResult& result, const LoggedEnd& end);

    std::filesystem::path folder_;
    std::optional<Records> records_;
    Trainee trainee_;
    std::shared_ptr<AttemptResult> result_ = std::make_shared<AttemptResult>();

    std::mutex mutex_;  // over all below
    std::vector<Note> notes_;
};

}  // namespace berm
