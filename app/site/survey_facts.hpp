// What `berm site info` tells of a file. Lengths are in its site metres.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

struct SurveyFacts {
    SiteBox box;  // of a grid's cells from edge to edge, or of all the points
    double lowest = 0, highest = 0;
    double area = 0;                    // in plan, where it has heights, m^2
    std::int64_t missing = 0;           // cells or points with no height
    std::vector<std::string> warnings;  // the reader's, and any that a look at every height adds
};

// It goes through all of a grid. Throws an InputError if that is damaged or has no height.
SurveyFacts factsOf(const SurveyFile& survey, const OnProgress& progress = {});

// As names and values, for people.
std::vector<std::pair<std::string, std::string>> describeSurvey(const SurveyFile& survey, const SurveyFacts& facts);

}  // namespace berm
