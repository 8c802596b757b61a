// The options of a survey file by name, for scenarios, command lines and the menu alike.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

struct SurveyOption {
    std::string_view key;  // in a scenario; a flag has dashes in place of the underscores
    std::string_view valueName, help;
    bool numeric = false;  // a scenario gives it as a number, or for "corner" as two

    // Throws an InputError that says only what is allowed, as "must be m, ft, us-ft or degree".
    void (*set)(SurveyOptions& options, const std::string& text) = nullptr;
    std::string (*get)(const SurveyOptions& options) = nullptr;  // empty if it is not set
};

// unit, height_unit, crs, columns, axes, surface, no_data, longest_edge, pixel, height_scale, height_offset, corner
std::span<const SurveyOption> surveyOptions();

}  // namespace berm
