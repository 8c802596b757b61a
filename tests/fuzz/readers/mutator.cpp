// Numbers, plain text and recordings. json_mutator.cpp has the rest.
#include "tests/fuzz/readers/mutator.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdlib>

#include "app/files/bytes.hpp"
#include "app/recording/chunks.hpp"

namespace berm::fuzz {
namespace {

constexpr std::array kExtremes{0.0,    0.0,    5e-324, 1e-300, 1e-12, 1e-7,  1e-3,   0.5, 1.0,
                               2.0,    3.0,    17.0,   90.0,   256.0, 1e4,   1e6,    1e8, 2e9,
                               0x1p31, 0x1p32, 0x1p53, 0x1p63, 1e39,  1e300, 1.7e308};

}  // namespace

Mutator::Mutator(const Reader& reader, const Texts& seeds, ChangeBytes changeBytes)
    : form_(reader.form), changeBytes_(std::move(changeBytes)), texts_{"", "a b", "\x1B\xC3\xA9"} {
    for (const std::string& seed : seeds) {
        if (form_ == Reader::Form::json && seed.find_first_of("{[") == 0) gather(requireJson(seed));
    }
}

void Mutator::note(const std::string& input, const std::string& refusal) {
    (refusal.empty() ? accepted_ : refused_) = input;
    if (!refusal.empty()) refusal_ = refusal;
}

std::string Mutator::mutated(const std::string& input, unsigned seed) {
    random_.seed(seed);
    if (oneIn(form_ == Reader::Form::text ? 2 : 12)) return changeBytes_(input);
    if (form_ == Reader::Form::json) return mutatedJson(input);
    // One fault hides all that follow it.
    const std::string& from = input == refused_ && !accepted_.empty() && !oneIn(3) ? accepted_ : input;
    return form_ == Reader::Form::text ? mutatedText(from) : mutatedRecording(from);
}

double Mutator::numberNear(double number) {
    const std::array near{-number,     number / 10, number / 2, number * 2,
                          number * 10, number + 1,  number - 1, number + 1e-7};
    return oneIn(2) ? anyOf(near) : anyOf(kExtremes) * (oneIn(3) ? -1 : 1);
}

std::string Mutator::mutatedText(std::string text) {
    constexpr std::string_view kInNumbers = "-.0123456789";
    const std::size_t place = below(text.size() + 1), digit = text.find_first_of(kInNumbers.substr(2), place);
    if (digit == std::string::npos || oneIn(4)) {
        const std::size_t start = text.rfind('\n', place) + 1;
        const std::string line = text.substr(start, text.find('\n', start) - start) + '\n';
        return oneIn(2) ? text.erase(start, line.size()) : text.insert(start, line);
    }
    const std::size_t start = text.find_last_not_of(kInNumbers, digit) + 1;
    const std::string old = text.substr(start, text.find_first_not_of(kInNumbers, digit) - start);
    const std::string number = fmt::format("{}", numberNear(std::strtod(old.c_str(), nullptr)));
    // Now and then all that follow too, which moves a whole row of a survey.
    const bool all = oneIn(4);
    for (std::size_t at = start; at != std::string::npos;
         at = all ? text.find(old, at + number.size()) : std::string::npos)
        text.replace(at, old.size(), number);
    return text;
}

std::string Mutator::mutatedRecording(const std::string& bytes) {
    const std::string start = rec::fileStart();
    std::vector<rec::Chunk> chunks =
        rec::findChunks(std::string_view(bytes).substr(std::min(start.size(), bytes.size()))).sound;
    if (chunks.empty()) return changeBytes_(bytes);
    std::size_t chosen = below(chunks.size());
    if (chunks[chosen].tag == rec::kFile) chosen = below(chunks.size());  // they have fuzzers of their own
    rec::Chunk chunk = chunks[chosen];
    std::string contents;
    try {
        contents = chunk.unpack();
        if (!oneIn(10)) mutateChunk(chunk.tag, contents);
    } catch (const rec::Unsound&) {
        contents = changeBytes_(contents);
    }
    if (oneIn(20)) chunk.step = oneIn(2) ? anyOf(chunks).step : static_cast<std::int64_t>(below(130));
    if (oneIn(40)) chunk.tag = anyOf(chunks).tag;

    std::string result = start;
    for (std::size_t k = 0; k < chunks.size(); ++k) {
        if (k != chosen) result += chunks[k].whole;
        if (k == chosen && !oneIn(20)) result += rec::ChunkPacker().pack(chunk.tag, chunk.step, contents);
        if (k == chosen && oneIn(20)) result += anyOf(chunks).whole;
    }
    return result;
}

void Mutator::mutateChunk(std::string_view tag, std::string& contents) {
    // These hold a name or a number, and then a text.
    const bool named = tag == rec::kFile || tag == rec::kPiece;
    if (named || tag == rec::kScore) {
        rec::ByteReader reader(contents);
        rec::ByteWriter writer;
        named ? writer.text(reader.text()) : writer.integer(reader.integer());
        std::string text = reader.text();
        if (tag == rec::kPiece) {
            mutateChunk("", text);
        } else {
            text = mutatedJson(text);
        }
        writer.text(text);
        contents = writer.bytes;
        return;
    }
    // What says how to read the rest comes first.
    const std::size_t at = below((oneIn(2) ? contents.size() : std::min<std::size_t>(contents.size(), 100)) + 1);
    rec::ByteWriter writer;
    switch (below(4)) {
        case 0:
            writer.real(oneIn(10) ? std::nan("") : numberNear(1));
            contents.replace(at, 8, writer.bytes);
            break;
        case 1:
            writer.count((std::uint64_t{1} << below(oneIn(4) ? 64 : 32)) - below(2));
            contents.replace(at, 1, writer.bytes);
            break;
        case 2:
            contents.replace(at, 1, 1, static_cast<char>(random_()));
            break;
        default:
            contents = changeBytes_(contents);
    }
}

}  // namespace berm::fuzz
