#include "app/batch/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "app/batch/json_nodes.hpp"
#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"

namespace berm::batch {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

// At each `mark` that is outside brackets and quotes.
std::vector<std::string_view> split(std::string_view text, char mark) {
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t k = 0; k < text.size(); ++k) {
        const char c = text[k];
        if (c == '"') quoted = !quoted;
        if (quoted) {
            if (c == '\\') ++k;
        } else if (c == '[' || c == '{') {
            ++depth;
        } else if (c == ']' || c == '}') {
            --depth;
        } else if (c == mark && depth == 0) {
            pieces.push_back(trimmed(text.substr(start, k - start)));
            start = k + 1;
        }
    }
    pieces.push_back(trimmed(text.substr(start)));
    return pieces;
}

// People also type .5 and +2, which JSON does not allow.
std::optional<double> numberIn(std::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    const std::string whole(text);
    char* end = nullptr;
    const double number = std::strtod(whole.c_str(), &end);
    return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::vector<JsonNode> valuesIn(std::string_view text, const std::string& where) {
    if (text.empty()) throw InputError(where + ": a value is missing; write KEY=A,B,C or KEY=FROM:TO:STEP");
    if (std::string_view("[{\"").find(text[0]) != std::string_view::npos || text == "true" || text == "false" ||
        text == "null")
        return {parseJsonTree(text, where)};
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ':')) {
        const std::optional<double> number = numberIn(part);
        if (!number) return {nodeOf(std::string(text))};
        numbers.push_back(*number);
    }
    if (numbers.size() == 1) return {nodeOf(numbers[0])};
    if (numbers.size() == 3) return valuesFrom(numbers[0], numbers[1], numbers[2], where);
    throw InputError(fmt::format("{}: a range must be FROM:TO:STEP, got {}", where, inQuotes(text)));
}

}  // namespace

const std::string* Axis::runOption() const {
    return path.size() == 2 && path[0] == KeyStep("run") ? std::get_if<std::string>(&path[1]) : nullptr;
}

std::shared_ptr<const Axis> makeAxis(std::string_view key, std::vector<JsonNode> values, const std::string& where) {
    Axis axis{.path = readKeyPath(key, where), .values = std::move(values), .where = where};
    axis.key = nameOf(axis.path);
    if (const std::string* option = axis.runOption(); option && std::ranges::count(kRunOptions, *option) == 0) {
        throw InputError(fmt::format("{}: {} is not an option of a job; {}", where, inQuotes(*option),
                                     suggest(*option, {kRunOptions.begin(), kRunOptions.end()})));
    }
    return std::make_shared<const Axis>(std::move(axis));
}

std::vector<JsonNode> valuesFrom(double from, double to, double step, const std::string& where) {
    const double largest = std::max({std::abs(from), std::abs(to), std::abs(step)});
    const double steps = std::floor((to - from) / step + 1e-6);
    if (step == 0 || !(steps >= 0 && steps < kMostJobs)) {
        throw InputError(fmt::format("{}: a step of {} must lead from {} to {} in at most {} values", where, step, from,
                                     to, kMostJobs));
    }
    // To 14 digits, so that 0.1 + 0.2 is the 0.3 that one would type.
    const int decimals = std::max(0, 13 - static_cast<int>(std::floor(std::log10(largest))));
    std::vector<JsonNode> values;
    for (int k = 0; k <= steps; ++k) {
        const double value = std::strtod(fmt::format("{:.{}f}", from + k * step, decimals).c_str(), nullptr);
        values.push_back(nodeOf(value == 0 ? 0 : value));
    }
    return values;
}

std::size_t valuesOf(const Axes& axes) {
    std::size_t count = 0;
    for (const auto& axis : axes) count += axis->values.size() - 1;
    return count;
}

void checkValues(std::size_t count, const std::string& where) {
    if (count > 3 * kMostJobs)
        throw InputError(fmt::format("{}: sweeps too many values; a batch may have at most {} jobs", where, kMostJobs));
}

Axes readAxes(std::string_view text, const std::string& where) {
    Axes axes;
    for (const std::string_view piece : split(text, ';')) {
        if (piece.empty() && !axes.empty()) continue;
        const std::vector<std::string_view> sides = split(piece, '=');
        if (sides.size() != 2) {
            throw InputError(fmt::format("{} must be KEY=A,B,C or KEY=FROM:TO:STEP, with ; between keys, got {}", where,
                                         inQuotes(piece)));
        }
        std::vector<JsonNode> values;
        for (const std::string_view item : split(sides[1], ',')) {
            for (JsonNode& value : valuesIn(item, fmt::format("{} {}", where, sides[0])))
                values.push_back(std::move(value));
            checkValues(valuesOf(axes) + values.size(), where);
        }
        axes.push_back(makeAxis(sides[0], std::move(values), where));
    }
    return axes;
}

void addAxis(Axes& axes, std::shared_ptr<const Axis> axis) {
    if (std::ranges::any_of(axes, [&](const auto& other) { return other->key == axis->key; }))
        throw InputError(fmt::format("{}: {} is given twice", axis->where, axis->key));
    checkValues(valuesOf(axes) + axis->values.size(), axis->where);
    axes.push_back(std::move(axis));
}

}  // namespace berm::batch
