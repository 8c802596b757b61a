// The school's records: one SQLite file in the user's data folder. docs/instructor/records.md describes it.
#pragma once

#include <functional>
#include <memory>

#include "app/records/entries.hpp"

namespace berm {

class Database;

// Beneath the data folder, where the window puts exports. They are the user's to give away, so erasing leaves them.
inline constexpr std::string_view kExports = "exports";

// Beneath reports/, the folder for whatever shows more than one trainee.
inline constexpr std::string_view kClassReports = "classes";

// Any number of these may use one folder at once, in any processes; each is for one thread at a time. A call that
// returns has reached the disk. Calls throw an InputError for a bad name or an unknown number, and otherwise
// std::runtime_error, with a message for the user.
class Records {
public:
    // Makes the folder and the file if need be. An older schema is brought up to date, and a newer one is refused and
    // left as it is. A damaged file is set aside, and what can be read of it is kept; see takeMessage().
    explicit Records(std::filesystem::path dataFolder);
    ~Records();
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    const std::filesystem::path& folder() const { return folder_; }

    // For the user, about a file that was set aside or could not be rewritten; mostly empty.
    std::string takeMessage();

    // All that `work` does is kept, or none of it if it throws. It is run again if the file had to be mended.
    void together(const std::function<void()>& work);

    RecordId addClass(const std::string& name);  // or finds the one of that name
    void renameClass(RecordId id, const std::string& name);
    void removeClass(RecordId id);  // its trainees stay
    std::vector<ClassEntry> classes();
    std::optional<ClassEntry> findClass(RecordId id);

    // Names may repeat, and codes may not.
    RecordId addTrainee(const std::string& name, const std::string& code = "", RecordId classId = 0);
    void changeTrainee(const Trainee& trainee);  // the name, code and class
    RecordId guest();                            // the trainee for whoever does not sign in
    std::optional<Trainee> findTrainee(RecordId id);
    std::vector<Trainee> traineesCalled(const std::string& nameOrCode);  // whatever the case

    // By name. Class 0 is everybody. A name or code must hold `search`, whatever its case and accents.
    std::vector<Trainee> trainees(RecordId classId = 0, Slice slice = {}, const std::string& search = "");
    int countTrainees(RecordId classId = 0, const std::string& search = "");

    // Notes that an attempt begins, and returns `sitting` with its time and a new path to record to, whose folder is
    // there. The recording then goes with its trainee in an export or erasure, even if the attempt is never saved.
    Sitting begin(Sitting sitting, const std::string& exercise);

    // A second save with the same recording returns the first one's number.
    RecordId save(const Sitting& sitting, const Score& score);

    // Forgets one that was begun and in which nothing was done, and removes its recording.
    void abandon(const Sitting& sitting);

    // Those begun and not saved, the latest first: they are going on, or were cut short. Trainee 0 is everybody.
    std::vector<Sitting> unsaved(RecordId trainee = 0);

    std::vector<AttemptEntry> attempts(RecordId trainee, Slice slice = {});  // the latest first
    std::vector<ProgressPoint> progress(RecordId trainee);  // the latest kProgressPoints, in order of time
    std::optional<AttemptEntry> findAttempt(RecordId id);
    Score score(RecordId attempt);
    std::vector<Standing> standings(RecordId trainee);  // by exercise, for those that were tried

    // At most three, the most pressing first, from each trainee's latest attempts.
    std::vector<Need> needsOfTrainee(RecordId trainee);
    std::vector<Need> needsOfClass(RecordId classId);

    RecordId addComment(RecordId attempt, const std::string& text, std::optional<double> time = {});
    void removeComment(RecordId id);
    std::vector<Comment> comments(RecordId attempt);

    // Beneath recordings/ and reports/, the name of the folder for all that is this trainee's.
    std::string folderName(RecordId trainee);

    // Their rows, recordings and reports, and the reports and tables of classes. Returns the files that may still hold
    // something of them: exports, damaged databases, and recordings that are elsewhere or cannot be removed.
    std::vector<std::filesystem::path> erase(RecordId trainee);

private:
    std::filesystem::path folder_;
    std::unique_ptr<Database> database_;
};

}  // namespace berm
