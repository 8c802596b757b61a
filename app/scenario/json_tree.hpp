// A parsed JSON file that remembers its lines, which nlohmann::json does not.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace berm {

struct JsonNode {
    enum class Kind { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    int line = 1;
    double number = 0;  // a boolean is 0 or 1
    std::string key;    // in the object that holds it
    std::string text;
    std::vector<JsonNode> children;
};

// Comments are skipped. Throws an InputError that names `fileName`.
JsonNode parseJsonTree(std::string_view text, const std::string& fileName);

}  // namespace berm
