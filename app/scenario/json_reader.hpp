// Reads JSON that people write. Every getter throws an InputError that leads to the fix:
//
//     trench.json:14: soils.clay.cohesion must be a number from 0 to 10000000 Pa, got -5
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/files/input_error.hpp"
#include "physics/core/math.hpp"

namespace berm {

struct JsonNode;

// The numbers that a key may hold, both ends included.
struct Range {
    double low = 0, high = 0;
    std::string_view unit;  // for messages, such as "m" or "degrees"
};

// A value and its place in a file. Copies are cheap, and each keeps the file's contents alive.
class JsonValue {
public:
    // The top value. Refuses a file that is too large or too deeply nested, or that repeats a key.
    static JsonValue read(const std::filesystem::path& file);
    static JsonValue parse(std::string_view text, const std::filesystem::path& file);

    // Objects. Call allowKeys first, so that a misspelt key is reported as that, and not as a missing one.
    void allowKeys(const std::vector<std::string_view>& keys) const;
    JsonValue operator[](std::string_view key) const;
    std::optional<JsonValue> find(std::string_view key) const;
    std::vector<JsonValue> members() const;  // in the file's order; see key()

    // Lists.
    bool isList() const;
    std::vector<JsonValue> items(std::size_t least, std::size_t most) const;
    std::vector<double> numbers(std::size_t count, const Range& range) const;
    Vec2 vec2(const Range& range) const;
    Vec3 vec3(const Range& range) const;

    // Single values.
    double number(const Range& range) const;
    int integer(int low, int high) const;
    bool boolean() const;
    const std::string& text() const;
    std::size_t choice(const std::vector<std::string_view>& names) const;  // the index of the text among these
    std::filesystem::path existingFile() const;  // the text, as a path from this file's folder

    // An object's optional keys.
    double numberOr(std::string_view key, const Range& range, double fallback) const;
    int integerOr(std::string_view key, int low, int high, int fallback) const;
    bool booleanOr(std::string_view key, bool fallback) const;
    std::string textOr(std::string_view key, std::string_view fallback) const;
    std::vector<JsonValue> itemsOrNone(std::string_view key, std::size_t most) const;

    bool isText() const;
    bool isBoolean() const;
    bool isObject() const;
    const std::string& key() const;  // in the object that holds this value
    const std::filesystem::path& file() const;
    const std::string& fileText() const;  // the whole of it

    // "FILE:LINE: KEY.PATH <problem>", returned or thrown.
    std::string describe(std::string_view problem) const;
    [[noreturn]] void fail(std::string_view problem) const;
    // Throws "FILE:LINE: KEY.PATH must be <allowed>, got <the value>".
    [[noreturn]] void mustBe(std::string_view allowed) const;

private:
    struct Document;

    JsonValue(std::shared_ptr<const Document> document, const JsonNode* node);
    const std::vector<JsonNode>& memberNodes() const;

    std::shared_ptr<const Document> document_;
    const JsonNode* node_;
};

// Checks a file's "format" key. Call it before allowKeys: a later format has keys that this one does not know.
void requireFormat(const JsonValue& top, int format);

}  // namespace berm
