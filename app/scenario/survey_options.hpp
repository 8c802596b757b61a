// How a scenario says what a survey or design file does not.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/site/survey_file.hpp"

namespace berm {

// The "read" key of `owner`, if it has one. Its keys are those of surveyOptions().
SurveyOptions readSurveyOptions(const JsonValue& owner);

}  // namespace berm
