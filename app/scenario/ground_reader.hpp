// The starting ground of a scenario: flat, or from a survey.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {

class Landform;

// Sizes a site whose cell is set, from "size".
void readFlatGround(const JsonValue& terrain, Site& site);

// The same from "file", "read" and "crop". It gives the site its heights, lowers its rock by the lowest of them, and
// sets the model's origin and what the scenario tells of its ground. Returns the survey, for designs to be lined up
// with.
std::shared_ptr<const Landform> readSurveyedGround(const JsonValue& terrain, Site& site, Model& model,
                                                   Scenario& scenario);

}  // namespace berm
