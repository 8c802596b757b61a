// Printable reports. Each is one HTML page that needs no other file, no script and no network.
#pragma once

#include "app/records/records.hpp"

namespace berm {

enum class ReportOn { attempt, trainee, wholeClass };

// Class 0 is everybody.
std::string reportHtml(Records& records, ReportOn subject, RecordId id);

// Writes it beneath reports/, and returns the file.
std::filesystem::path writeReport(Records& records, ReportOn subject, RecordId id);

// Of an attempt that is in no records.
std::string reportHtml(const Score& score);

// Asks the desktop to open a file or folder, and does not wait. Returns false if there is nothing to ask, or if the
// environment's BERM_NO_BROWSER is set.
bool openOnDesktop(const std::filesystem::path& file);

}  // namespace berm
