// Exercises that take seconds.
#pragma once

#include <string>

namespace berm {

inline constexpr const char* kTwoLevers = R"(
    {"do": "lever", "prompt": "Raise the boom.", "lever": "boom", "way": 1, "seconds": 0.5},
    {"do": "lever", "prompt": "Swing to the left.", "lever": "swing", "way": 1, "seconds": 0.5})";

// `machine` is more keys for the excavator, and `more` for the file; each ends in a comma.
inline std::string drill(const std::string& steps = kTwoLevers, const std::string& machine = "",
                         const std::string& more = "") {
    return R"({"format": 1, "name": "Drill", "terrain": {"size": [30, 30], "soil": "clay"}, )" + more +
           R"("machines": [{)" + machine + R"("model": "excavator", "at": [15, 15]}],
        "exercise": {"summary": "A few moves.", "briefing": ["Move each lever in turn."], "steps": [)" +
           steps + "]}}";
}

}  // namespace berm
