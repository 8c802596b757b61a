// The records for other programs: spreadsheets, scripts, and whoever asks for a trainee's data.
#pragma once

#include "app/records/class_list.hpp"

namespace berm {

// A row for each attempt of these trainees, in order of time; or a row for each of them, which imports again.
std::string attemptsCsv(Records& records, const std::vector<Trainee>& trainees, char separator = ',');
std::string traineesCsv(const std::vector<Trainee>& trainees, char separator = ',');

// Everything that is kept of one trainee. Throws an InputError unless the folder is new or empty. Returns the
// recordings that are no longer there to be copied.
std::vector<std::filesystem::path> exportTrainee(Records& records, RecordId trainee,
                                                 const std::filesystem::path& folder);

// Each is one JSON value.
std::string asJson(const std::string& text);
std::string asJson(const std::vector<std::filesystem::path>& files);
std::string asJson(const std::vector<ClassEntry>& classes);
std::string asJson(const std::vector<Trainee>& trainees);
std::string asJson(const std::vector<AttemptEntry>& attempts);
std::string asJson(const std::vector<Comment>& comments);
std::string asJson(const Imported& imported);

}  // namespace berm
