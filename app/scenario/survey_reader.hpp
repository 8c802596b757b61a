// A survey or design file that a scenario names, read so that a recording can do without it.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/site/survey_file.hpp"

namespace berm {

struct OpenedSurvey {
    SurveyFile survey;                     // its raster is a keptRaster()
    std::string name;                      // with which the names of its pieces begin
    std::shared_ptr<const Raster> direct;  // that raster, with nothing kept; null in a recording
};

// From the keys "file" and "read" of `owner`, or from a file's name alone. In a recording it comes from the pieces.
OpenedSurvey openSurvey(const JsonValue& owner);

// Adds what was assumed of it, and its warnings.
void noteSurvey(const SurveyFile& survey, std::vector<std::string>& notes);

}  // namespace berm
