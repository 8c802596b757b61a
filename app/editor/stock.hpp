// What the editor can put on a site, and what can be set on each thing.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/editor/manuscript.hpp"

namespace berm {

inline constexpr const char* kStepList = "/exercise/steps";

struct StockItem {
    const char* name;
    const char* list;  // that it goes in
    const char* json;  // with its points round (0, 0), and its levels from the ground
};

// Things, and then the kinds of step.
std::span<const StockItem> stock();

// Puts one at a place. A step goes in before a last one that shuts down. Returns its pointer.
std::string addFromStock(Manuscript& file, const StockItem& item, const Vec2& place);

// A whole exercise to begin from, for a shipped machine.
std::string blankExercise(const std::string& machine);

// The pointers of all the things on the site, bar the steps, from the lowest on the plan to the uppermost.
std::vector<std::string> thingsOf(const Manuscript& file);

// "Service 1: gas", "Step 3: drive".
std::string nameOfThing(const Manuscript& file, const std::string& thing);

// The pointers of its points.
std::vector<std::string> pointsOf(const Manuscript& file, const std::string& thing);

inline std::string listOfThing(const std::string& thing) {
    return thing.substr(0, thing.rfind('/'));
}

}  // namespace berm
