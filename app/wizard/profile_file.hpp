// A controls profile as JSON. docs/trainee/controls.md describes the format.
#pragma once

#include <string>

#include "app/scenario/json_reader.hpp"
#include "input/profile.hpp"

namespace berm {

// Whether a file is meant to be one, sound or not.
bool isControlProfile(const JsonValue& top);

// It is named for its file. Throws an InputError.
ControlProfile readControlProfile(const JsonValue& top);

std::string textOf(const ControlProfile& profile);

// As a JSON string. Bytes that are not UTF-8 are replaced.
std::string asJsonText(const std::string& text);

}  // namespace berm
