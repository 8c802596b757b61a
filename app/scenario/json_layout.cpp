#include "app/scenario/json_layout.hpp"

#include <nlohmann/json.hpp>
#include <optional>

namespace berm {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kLineLength = 120;

std::string dumped(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// With an indent of none, all of it is on one line.
std::string laidOut(const Json& value, std::optional<std::size_t> indent) {
    if (!value.is_structured()) return dumped(value);
    if (indent) {
        std::string flat = laidOut(value, std::nullopt);
        if (*indent > 0 && *indent + flat.size() < kLineLength - 16) return flat;
    }
    const std::string start = indent ? "\n" + std::string(*indent + 2, ' ') : "";
    std::string text;
    for (const auto& item : value.items()) {
        text += text.empty() ? start : indent ? "," + start : ", ";
        if (value.is_object()) text += dumped(item.key()) + ": ";
        text += laidOut(item.value(), indent ? std::optional(*indent + 2) : std::nullopt);
    }
    if (indent) text += "\n" + std::string(*indent, ' ');
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

}  // namespace

std::string layOutJson(const Json& top) {
    return laidOut(top, 0) + "\n";
}

}  // namespace berm
