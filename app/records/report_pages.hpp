// The three kinds of report, and the parts that they share.
#pragma once

#include "app/records/records.hpp"

namespace berm::html {

std::string attemptPage(Records& records, const AttemptEntry& attempt);
std::string traineePage(Records& records, const Trainee& trainee);
std::string classPage(Records& records, const ClassEntry& group);

// Each is empty if the score has no such thing.
std::string groundPart(const Score& score);
std::string cyclesPart(const Score& score);

std::string commentText(const Comment& comment);

// The ID and the class, each followed by a dot that sets it off.
std::string particulars(const Trainee& trainee);

}  // namespace berm::html
