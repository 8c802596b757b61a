// How the records' lists and reports slow down as a school grows.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace berm {

struct RecordsFigure {
    std::string name;

    // With 200 trainees of 100 attempts each; with 20 of 100; and with 200 of 10.
    std::array<double, 3> ms{};

    double ratio() const;  // of the first to the quicker of the others
};

// It works in a temporary folder.
std::vector<RecordsFigure> runRecords();

std::string recordsLines(const std::vector<RecordsFigure>& figures);

}  // namespace berm
