// Made-up records, for measuring speed and for pictures of the pages.
#pragma once

#include "app/records/records.hpp"

namespace berm {

// Of a small trench. `skill` is 0 to 1. It has a map and cycles if it is `detailed`.
Score sampleScore(int exercise, double skill, bool detailed = true);

// "Trainee 1" and so on, in classes of 20, who work through 20 exercises. Each one's last attempt is detailed.
void fillWithSamples(Records& records, int trainees, int attemptsEach);

}  // namespace berm
