#include "app/scenario/json_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>
#include <unordered_set>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostNesting = 32;
constexpr std::size_t kMostValues = 2'000'000;

// Feeds the parser, and knows the line that it has reached.
class LineCounter : public std::streambuf {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    // The line of the last mark read. The parser looks one character past a number, which may be a line's end.
    int line() const { return markLine_; }

    // The word that holds the last character read.
    std::string_view word() const {
        constexpr std::string_view kBreaks = " \t\r\n,:[]{}";
        const std::size_t start = text_.substr(0, next_ - 1).find_last_of(kBreaks) + 1;
        return text_.substr(start, text_.find_first_of(kBreaks, start) - start);
    }

private:
    int_type underflow() override {
        return next_ < text_.size() ? traits_type::to_int_type(text_[next_]) : traits_type::eof();
    }

    int_type uflow() override {
        const int_type c = underflow();
        if (c == '\n' || (c == '\r' && text_.substr(next_ + 1, 1) != "\n")) ++line_;
        if (c > ' ') markLine_ = line_;
        if (c != traits_type::eof()) ++next_;
        return c;
    }

    std::string_view text_;
    std::size_t next_ = 0;
    int line_ = 1, markLine_ = 1;
};

// The parser's own words, less its error number, its position and its echo of the input, which may be huge.
std::string parserComplaint(std::string_view what, std::string_view word) {
    const std::size_t dash = what.find(" - ");
    if (dash == std::string_view::npos) return "a number is too large";
    what.remove_prefix(dash + 3);
    if (what.starts_with("invalid literal")) {
        return fmt::format("found {}; keys and text go in straight double quotes, and numbers are digits with no unit",
                           inQuotes(word));
    }
    if (what.starts_with("unexpected '}'; expected string") || what.starts_with("unexpected ']'; expected '['")) {
        return "remove the comma after the last item";
    }
    if (what.find("backslash") != std::string_view::npos) return "write / or \\\\ for a backslash in text";
    std::string complaint(what.substr(0, what.find("; last read")));
    if (complaint.ends_with("expected '}'") || complaint.ends_with("expected ']'")) complaint += " or ','";
    return complaint;
}

class TreeBuilder : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(const LineCounter& input, const std::string& fileName) : input_(input), fileName_(fileName) {}

    JsonNode takeTop() { return std::move(top_); }

    bool null() override { return addNumber(JsonNode::Kind::null, 0); }
    bool boolean(bool value) override { return addNumber(JsonNode::Kind::boolean, value ? 1 : 0); }
    bool number_integer(number_integer_t value) override { return number_float(static_cast<double>(value), {}); }
    bool number_unsigned(number_unsigned_t value) override { return number_float(static_cast<double>(value), {}); }
    bool number_float(number_float_t value, const string_t& /*spelling*/) override {
        return addNumber(JsonNode::Kind::number, value);
    }
    bool string(string_t& value) override {
        add(JsonNode::Kind::text).text = value;
        return true;
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(JsonNode::Kind::object); }
    bool start_array(std::size_t /*size*/) override { return open(JsonNode::Kind::list); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        open_.pop_back();
        return true;
    }

    bool key(string_t& name) override {
        if (!open_.back().keys.insert(name).second) fail(fmt::format("the key {} is given twice", inQuotes(name)));
        key_ = name;
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        fail("not valid JSON: " + parserComplaint(error.what(), input_.word()));
    }

private:
    struct Open {
        JsonNode* node;
        std::unordered_set<std::string> keys;
    };

    [[noreturn]] void fail(std::string_view problem) const {
        throw InputError(fmt::format("{}:{}: {}", fileName_, input_.line(), problem));
    }

    JsonNode& add(JsonNode::Kind kind) {
        if (++count_ > kMostValues) fail(fmt::format("a file may hold at most {} values", kMostValues));
        JsonNode& node = open_.empty() ? top_ : open_.back().node->children.emplace_back();
        node.kind = kind;
        node.line = input_.line();
        node.key.swap(key_);
        return node;
    }

    bool addNumber(JsonNode::Kind kind, double value) {
        add(kind).number = value;
        return true;
    }

    bool open(JsonNode::Kind kind) {
        if (open_.size() == kMostNesting) fail(fmt::format("lists and objects may nest at most {} deep", kMostNesting));
        open_.push_back({&add(kind), {}});
        return true;
    }

    const LineCounter& input_;
    const std::string& fileName_;
    JsonNode top_;
    std::vector<Open> open_;
    std::string key_;
    std::size_t count_ = 0;
};

}  // namespace

JsonNode parseJsonTree(std::string_view text, const std::string& fileName) {
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw InputError(fmt::format("{}: the file is empty; it must hold a JSON object", fileName));
    }
    LineCounter input(text);
    std::istream stream(&input);
    TreeBuilder builder(input, fileName);
    nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return builder.takeTop();
}

}  // namespace berm
