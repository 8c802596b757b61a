// What the `berm site` commands share.
#pragma once

#include "app/cli/command_line.hpp"
#include "app/site/landform.hpp"

namespace berm {

// Adds a flag for each of surveyOptions(): --ground-unit for the `role` "ground", or --unit for none.
void addSurveyOptions(CommandLine& command, const std::string& role, SurveyOptions& options);

// The same for a ground and a design, and --unit and its like for both at once. The more particular flag wins.
void addSurveyOptions(CommandLine& command, SurveyOptions& ground, SurveyOptions& design);

// WEST,SOUTH,EAST,NORTH.
SiteBox readCrop(const OptionValue& value);

// On stderr, each with the file's name.
void printNotes(const std::filesystem::path& file, const std::vector<std::string>& assumed,
                const std::vector<std::string>& warnings);

// A line on stderr that counts a long task, and is wiped at the end. It shows only on a terminal.
OnProgress taskProgress(const std::string& task);

}  // namespace berm
