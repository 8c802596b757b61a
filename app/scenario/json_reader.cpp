#include "app/scenario/json_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/files/sources.hpp"
#include "app/files/text_file.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/json_tree.hpp"

namespace berm {
namespace {

using Kind = JsonNode::Kind;

constexpr std::size_t kMostMegabytes = 64;

// Appends the keys that lead from `node` down to `target`, if they do.
bool appendPath(const JsonNode& node, const JsonNode* target, std::string& path) {
    if (&node == target) return true;
    const std::size_t length = path.size();
    for (std::size_t k = 0; k < node.children.size(); ++k) {
        const JsonNode& child = node.children[k];
        if (child.children.empty() && &child != target) continue;
        const std::string quoted = inQuotes(child.key);
        path += node.kind == Kind::list ? fmt::format("[{}]", k)
                                        : (length > 0 ? "." : "") + quoted.substr(1, quoted.size() - 2);
        if (appendPath(child, target, path)) return true;
        path.resize(length);
    }
    return false;
}

std::string inWords(const JsonNode& node) {
    if (node.kind == Kind::null) return "null";
    if (node.kind == Kind::boolean) return node.number != 0 ? "true" : "false";
    if (node.kind == Kind::number) return fmt::format("{}", node.number);
    if (node.kind == Kind::text) return inQuotes(node.text);
    if (node.kind == Kind::object) return "an object";
    const auto isNumber = [](const JsonNode& item) { return item.kind == Kind::number; };
    if (node.children.size() > 4 || !std::all_of(node.children.begin(), node.children.end(), isNumber)) {
        return fmt::format("a list of {}", node.children.size());
    }
    std::vector<double> numbers;
    numbers.reserve(node.children.size());
    for (const JsonNode& item : node.children) numbers.push_back(item.number);
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string inWords(const Range& range) {
    return fmt::format("from {} to {}{}{}", range.low, range.high, range.unit.empty() ? "" : " ", range.unit);
}

}  // namespace

struct JsonValue::Document {
    std::filesystem::path file;
    std::string text;
    JsonNode top;
};

const std::string& JsonValue::fileText() const {
    return document_->text;
}

JsonValue::JsonValue(std::shared_ptr<const Document> document, const JsonNode* node)
    : document_(std::move(document)), node_(node) {}

JsonValue JsonValue::read(const std::filesystem::path& file) {
    return parse(readTextFile(file, kMostMegabytes), file);
}

JsonValue JsonValue::parse(std::string_view text, const std::filesystem::path& file) {
    const auto document =
        std::make_shared<const Document>(Document{file, std::string(text), parseJsonTree(text, file.string())});
    return {document, &document->top};
}

const std::vector<JsonNode>& JsonValue::memberNodes() const {
    if (!isObject()) mustBe("an object, {...}");
    return node_->children;
}

void JsonValue::allowKeys(const std::vector<std::string_view>& keys) const {
    for (const JsonNode& member : memberNodes()) {
        if (std::find(keys.begin(), keys.end(), member.key) != keys.end()) continue;
        JsonValue(document_, &member).fail("is not a known key; " + suggest(member.key, keys));
    }
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (auto member = find(key)) return *std::move(member);
    fail(fmt::format("needs the key \"{}\"", key));
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    for (const JsonNode& member : memberNodes()) {
        if (member.key == key) return JsonValue(document_, &member);
    }
    return std::nullopt;
}

std::vector<JsonValue> JsonValue::members() const {
    std::vector<JsonValue> values;
    for (const JsonNode& member : memberNodes()) values.push_back({document_, &member});
    return values;
}

bool JsonValue::isList() const {
    return node_->kind == Kind::list;
}

std::vector<JsonValue> JsonValue::items(std::size_t least, std::size_t most) const {
    if (node_->kind != Kind::list || node_->children.size() < least || node_->children.size() > most) {
        mustBe(least == most ? fmt::format("a list of {} items", least)
                             : fmt::format("a list of {} to {} items", least, most));
    }
    std::vector<JsonValue> values;
    values.reserve(node_->children.size());
    for (const JsonNode& item : node_->children) values.push_back({document_, &item});
    return values;
}

std::vector<double> JsonValue::numbers(std::size_t count, const Range& range) const {
    if (node_->kind != Kind::list || node_->children.size() != count) {
        mustBe(fmt::format("a list of {} numbers {}", count, inWords(range)));
    }
    std::vector<double> values;
    for (const JsonValue& item : items(count, count)) values.push_back(item.number(range));
    return values;
}

Vec2 JsonValue::vec2(const Range& range) const {
    const std::vector<double> v = numbers(2, range);
    return {v[0], v[1]};
}

Vec3 JsonValue::vec3(const Range& range) const {
    const std::vector<double> v = numbers(3, range);
    return {v[0], v[1], v[2]};
}

double JsonValue::number(const Range& range) const {
    if (node_->kind != Kind::number || node_->number < range.low || node_->number > range.high) {
        mustBe("a number " + inWords(range) + (isText() ? ", without quotes" : ""));
    }
    return node_->number;
}

int JsonValue::integer(int low, int high) const {
    const double value = node_->number;
    if (node_->kind != Kind::number || value < low || value > high || value != std::floor(value)) {
        mustBe(fmt::format("a whole number from {} to {}", low, high));
    }
    return static_cast<int>(value);
}

bool JsonValue::boolean() const {
    if (node_->kind != Kind::boolean) mustBe("true or false");
    return node_->number != 0;
}

const std::string& JsonValue::text() const {
    if (!isText()) mustBe("text in double quotes");
    return node_->text;
}

std::size_t JsonValue::choice(const std::vector<std::string_view>& names) const {
    if (!isText()) mustBe("one of " + listOf(names));
    const auto found = std::find(names.begin(), names.end(), text());
    if (found == names.end())
        fail(fmt::format("is {}, which is not known; {}", inQuotes(text()), suggest(text(), names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::filesystem::path JsonValue::existingFile() const {
    std::string name = text();
    std::replace(name.begin(), name.end(), '\\', '/');  // so that a file written on Windows works everywhere
    std::filesystem::path path = file().parent_path() / std::u8string(name.begin(), name.end());
    if (name.find('\0') != std::string::npos || !isSourceFile(path)) {
        std::error_code error;
        mustBe("a file, by its path from the folder " +
               std::filesystem::absolute(file(), error).parent_path().string());
    }
    return path;
}

double JsonValue::numberOr(std::string_view key, const Range& range, double fallback) const {
    const auto member = find(key);
    return member ? member->number(range) : fallback;
}

int JsonValue::integerOr(std::string_view key, int low, int high, int fallback) const {
    const auto member = find(key);
    return member ? member->integer(low, high) : fallback;
}

bool JsonValue::booleanOr(std::string_view key, bool fallback) const {
    const auto member = find(key);
    return member ? member->boolean() : fallback;
}

std::string JsonValue::textOr(std::string_view key, std::string_view fallback) const {
    const auto member = find(key);
    return member ? member->text() : std::string(fallback);
}

std::vector<JsonValue> JsonValue::itemsOrNone(std::string_view key, std::size_t most) const {
    const auto member = find(key);
    return member ? member->items(0, most) : std::vector<JsonValue>();
}

bool JsonValue::isBoolean() const {
    return node_->kind == Kind::boolean;
}

bool JsonValue::isText() const {
    return node_->kind == Kind::text;
}

bool JsonValue::isObject() const {
    return node_->kind == Kind::object;
}

const std::string& JsonValue::key() const {
    return node_->key;
}

const std::filesystem::path& JsonValue::file() const {
    return document_->file;
}

std::string JsonValue::describe(std::string_view problem) const {
    std::string path;
    appendPath(document_->top, node_, path);
    if (node_ == &document_->top) path = "the file";
    return fmt::format("{}:{}: {} {}", file().string(), node_->line, path, problem);
}

void JsonValue::fail(std::string_view problem) const {
    throw InputError(describe(problem));
}

void JsonValue::mustBe(std::string_view allowed) const {
    fail(fmt::format("must be {}, got {}", allowed, inWords(*node_)));
}

void requireFormat(const JsonValue& top, int format) {
    const auto given = top.find("format");
    if (!given) top.fail(fmt::format("needs the key \"format\": {}", format));
    if (given->isText()) given->mustBe(fmt::format("the number {}, without quotes", format));
    if (given->number({-kInfinity, kInfinity}) != format) {
        given->mustBe(fmt::format("{}, which is the format that this version of Berm reads", format));
    }
}

}  // namespace berm
