// Changes one value of a JSON file, or mends the one that was refused.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "app/batch/json_nodes.hpp"
#include "app/batch/key_path.hpp"
#include "app/files/input_error.hpp"
#include "tests/fuzz/readers/mutator.hpp"

namespace berm::fuzz {
namespace {

using batch::nodeOf;
using Kind = JsonNode::Kind;

constexpr double kLongestList = 70;

void listNodes(JsonNode& node, std::vector<JsonNode*>& nodes) {
    nodes.push_back(&node);
    for (JsonNode& child : node.children) listNodes(child, nodes);
}

void setValue(JsonNode& node, JsonNode value) {
    value.key = node.key;
    node = std::move(value);
}

// Empty if the mark is not there.
std::string after(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    return at == std::string_view::npos ? "" : std::string(text.substr(at + mark.size()));
}

double numberAfter(std::string_view text, std::string_view mark) {
    return std::strtod(after(text, mark).c_str(), nullptr);
}

// Of "a, b or c, got d".
Texts namesIn(std::string list) {
    list = list.substr(0, list.find(", got "));
    if (const std::size_t last = list.rfind(" or "); last != std::string::npos) list.replace(last, 4, ", ");
    Texts names;
    for (; !list.empty(); list = after(list, ", ")) names.push_back(list.substr(0, list.find(", ")));
    return names;
}

JsonNode* nodeAt(JsonNode& top, const std::string& path) {
    JsonNode* node = &top;
    if (path == "the") return node;  // file
    for (const batch::KeyStep& step : batch::readKeyPath("top" + (path.starts_with('[') ? path : "." + path), "")) {
        const std::size_t* index = std::get_if<std::size_t>(&step);
        if (step == batch::KeyStep("top") || node == nullptr) continue;
        node = index == nullptr                 ? batch::memberOf(*node, std::get<std::string>(step))
               : *index < node->children.size() ? &node->children[*index]
                                                : nullptr;
    }
    return node;
}

}  // namespace

void Mutator::gather(const JsonNode& node) {
    if (!node.key.empty()) {
        if (!values_.contains(node.key)) texts_.push_back(node.key);
        values_[node.key].push_back(node);
    }
    if (node.kind == Kind::text && node.text.size() < 30) texts_.push_back(node.text);
    for (const JsonNode& child : node.children) gather(child);
}

JsonNode Mutator::valueFor(const std::string& key) {
    const auto known = values_.find(key);
    return known == values_.end() ? nodeOf(numberNear(1)) : anyOf(known->second);
}

std::string Mutator::mutatedJson(const std::string& text) {
    try {
        JsonNode top = parseJsonTree(text, "");
        if (text == refused_) {
            if (mend(top, refusal_)) return batch::asJson(top);
            if (!accepted_.empty()) top = parseJsonTree(accepted_, "");
        }
        std::vector<JsonNode*> nodes;
        listNodes(top, nodes);
        change(*anyOf(nodes));
        return batch::asJson(top);
    } catch (const InputError&) {
        return changeBytes_(text == refused_ && !accepted_.empty() ? accepted_ : text);
    }
}

void Mutator::change(JsonNode& node) {
    std::vector<JsonNode>& children = node.children;
    if (oneIn(12)) return setValue(node, {.kind = static_cast<Kind>(below(6))});
    if (oneIn(8)) return setValue(node, valueFor(node.key));
    if (node.kind == Kind::number) {
        node.number = numberNear(node.number);
    } else if (node.kind == Kind::text) {
        node.text = oneIn(4) ? changeBytes_(node.text) : anyOf(texts_);
    } else if (node.kind == Kind::object && (children.empty() || !oneIn(3))) {
        batch::addMember(node, "?", {});  // the refusal lists the keys
    } else if (children.empty()) {
        setValue(node, {.kind = Kind::boolean, .number = node.number == 0 ? 1.0 : 0.0});
    } else if (node.kind == Kind::list && !oneIn(3)) {
        const JsonNode copy = anyOf(children);
        oneIn(2) ? children.push_back(copy) : setValue(anyOf(children), copy);
    } else {
        children.erase(children.begin() + static_cast<std::ptrdiff_t>(below(children.size())));
    }
}

// "FILE:LINE: KEY.PATH <problem>"
bool Mutator::mend(JsonNode& top, std::string_view refusal) {
    const std::string problem = after(refusal, ": ");
    try {
        JsonNode* node = nodeAt(top, problem.substr(0, problem.find(' ')));
        return node != nullptr && mendValue(*node, problem);
    } catch (const InputError&) {
        return false;
    }
}

bool Mutator::mendValue(JsonNode& node, std::string_view problem) {
    const auto says = [&](std::string_view words) { return problem.find(words) != std::string_view::npos; };
    const double low = numberAfter(problem, " from "), high = numberAfter(problem, " to ");
    const auto inRange = [&] {
        const std::array numbers{low, low, high, high, std::min(std::max(1.0, low), high), low + (high - low) / 2};
        return nodeOf(anyOf(numbers));
    };
    Texts names = namesIn(after(problem, says("llowed: ") ? "llowed: " : "must be one of "));
    if (says("is not a known key") && !names.empty()) {
        node.key = anyOf(names);
        setValue(node, valueFor(node.key));
    } else if (says("needs the key \"")) {
        const std::string key = after(problem, "\"").substr(0, after(problem, "\"").find('"'));
        batch::addMember(node, key, valueFor(key));
    } else if (!names.empty()) {
        setValue(node, nodeOf(anyOf(names)));
    } else if (says("must be a list of ")) {
        const double count = says(" items") && oneIn(4) ? high : numberAfter(problem, "must be a list of ");
        if (count > kLongestList) return false;
        const JsonNode item = node.children.empty() ? JsonNode{.kind = Kind::object} : node.children[0];
        setValue(node, {.kind = Kind::list});
        while (static_cast<double>(node.children.size()) < count)
            node.children.push_back(says(" numbers") ? inRange() : item);
    } else if (says("number from ")) {
        setValue(node, inRange());
    } else if (says("must be text")) {
        setValue(node, nodeOf(anyOf(texts_)));
    } else if (says("must be true or false") || says("must be an object")) {
        setValue(node, {.kind = says("true or false") ? Kind::boolean : Kind::object, .number = 1});
    } else {
        return false;
    }
    return true;
}

}  // namespace berm::fuzz
