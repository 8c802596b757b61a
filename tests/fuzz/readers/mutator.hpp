// Changes an input in ways that get past its syntax and its checksums.
#pragma once

#include <functional>
#include <map>
#include <random>

#include "tests/fuzz/readers/reader.hpp"

namespace berm::fuzz {

class Mutator {
public:
    using ChangeBytes = std::function<std::string(std::string)>;

    // `changeBytes` knows nothing of the format.
    Mutator(const Reader& reader, const Texts& seeds, ChangeBytes changeBytes);

    // A JSON reader's refusal says what is allowed. The next mutant of that input takes it at its word, so the ends
    // of every range are tried, and keys that no seed has.
    void note(const std::string& input, const std::string& refusal);

    std::string mutated(const std::string& input, unsigned seed);

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    template <class List>
    auto& anyOf(List& list) {
        return list[below(std::size(list))];
    }

    double numberNear(double number);
    std::string mutatedText(std::string text);
    std::string mutatedRecording(const std::string& bytes);
    void mutateChunk(std::string_view tag, std::string& contents);

    std::string mutatedJson(const std::string& text);
    void change(JsonNode& node);
    bool mend(JsonNode& top, std::string_view refusal);
    bool mendValue(JsonNode& node, std::string_view problem);
    JsonNode valueFor(const std::string& key);
    void gather(const JsonNode& node);

    Reader::Form form_;
    ChangeBytes changeBytes_;
    std::mt19937 random_;
    std::map<std::string, std::vector<JsonNode>> values_;  // that the seeds have, by key
    Texts texts_;                                          // and their keys and texts
    std::string refused_, refusal_, accepted_;             // the latest
};

}  // namespace berm::fuzz
