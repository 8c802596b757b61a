// What the records hold, as they hand it out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/training/score.hpp"

namespace berm {

using RecordId = std::int64_t;  // from 1, and never used again; 0 is none
using Moment = std::int64_t;    // s since 1970, UTC

struct ClassEntry {
    RecordId id = 0;
    std::string name;
    int trainees = 0;
};

struct Trainee {
    RecordId id = 0;
    std::string name;
    std::string code;  // the school's own ID; it may be empty
    RecordId classId = 0;
    std::string className;

    int attempts = 0;
    int passed = 0;      // exercises
    double seconds = 0;  // in the seat
    Moment lastAt = 0;
};

// How an attempt was made.
struct Sitting {
    RecordId trainee = 0;  // to begin or save, 0 is the guest
    bool exam = false, ghost = false;
    bool takenOver = false;           // from a replay
    bool helped = false;              // somebody else had the levers for a while
    Moment at = 0;                    // when it began; 0 is now
    std::filesystem::path recording;  // empty for none

    // Towards a pass or a best score.
    bool counts() const { return !takenOver && !helped; }
};

// An attempt as lists show it.
struct AttemptEntry : Sitting {
    RecordId id = 0;
    std::string exercise, title;
    bool finished = false, passed = false;
    int total = 0;
    int faults = 0;                              // less warnings
    double seconds = 0, fuel = 0;                // s, L
    std::array<std::optional<double>, 5> parts;  // in the order of kAspectNames; none if it is not marked
};

// An attempt as a chart shows it.
struct ProgressPoint {
    Moment at = 0;
    int total = 0;
    bool passed = false;  // and it counts
    bool exam = false;
};
inline constexpr int kProgressPoints = 50;

// One trainee at one exercise.
struct Standing {
    std::string exercise, title;
    int attempts = 0;
    int first = 0, latest = 0;  // scores
    std::optional<int> best;    // of the passes, if there is one; none if no attempt counts
    bool passed = false, passedExam = false;
    Moment lastAt = 0;
};

struct Comment {
    RecordId id = 0;
    std::optional<double> time;  // in the attempt, s
    std::string text;
    Moment at = 0;
};

// Something to practise, gathered over attempts.
struct Need : Advice {
    int attempts = 0, trainees = 0;  // that it came up in, and for
};

// A part of a list.
struct Slice {
    int skip = 0;
    int most = -1;  // all
};

}  // namespace berm
