#include <functional>

#include "app/files/bytes.hpp"
#include "app/recording/chunks.hpp"
#include "app/recording/notes.hpp"
#include "app/site/survey_bytes.hpp"
#include "tests/fuzz/faults.hpp"
#include "tests/fuzz/forgeries.hpp"

namespace berm::fuzz {
namespace {

constexpr std::size_t kLesson = 0, kSurveyed = 1;  // among the seeds
constexpr const char* kDamaged = "is damaged or cut short";

using Change = std::function<void(std::string&)>;

// With the contents of the chunks of one kind changed, and every checksum right.
std::string changed(const std::string& recording, std::string_view tag, const Change& change) {
    std::string bytes = rec::fileStart();
    for (const rec::Chunk& chunk : rec::findChunks(std::string_view(recording).substr(bytes.size())).sound) {
        std::string contents = chunk.unpack();
        if (chunk.tag == tag) change(contents);
        bytes += rec::ChunkPacker().pack(chunk.tag, chunk.step, contents);
    }
    return bytes;
}

std::string twoTexts(const std::string& first, const std::string& second) {
    rec::ByteWriter writer;
    writer.text(first);
    writer.text(second);
    return writer.bytes;
}

// The same for the file or piece whose name ends so.
std::string changed(const std::string& recording, std::string_view tag, const std::string& ending,
                    const Change& change) {
    return changed(recording, tag, [&](std::string& contents) {
        rec::ByteReader reader(contents);
        const std::string name = reader.text();
        std::string text = reader.text();
        if (name.ends_with(ending)) change(text);
        contents = twoTexts(name, text);
    });
}

Change setTo(const std::string& text) {
    return [text](std::string& contents) { contents = text; };
}

Change swap(const std::string& piece, const std::string& with) {
    return [=](std::string& text) { text = replaced(text, piece, with); };
}

std::string withScore(const std::string& json) {
    return changed(seed("recording", kLesson), rec::kScore, setTo(twoTexts("", json)));
}

TEST(RecordingFaults, NoMemoryIsTakenOnAChunksWord) {
    EXPECT_THAT(refusal("recording", rec::fileStart() + headOf(1) + forgedChunk(rec::kFile, 1'000'000'000, 20)),
                HasSubstr(kDamaged));
}

TEST(RecordingFaults, NorOnTheLengthOfAListInAFrame) {
    constexpr std::size_t kNumbers = 3'000'000;
    rec::ByteWriter view;
    for (const std::size_t count : {1UL, 0UL, 1UL, 6UL, kNumbers + 2}) view.count(count);  // one frame, of the zones
    view.integer(0);
    view.integer(kNumbers);  // wedges
    view.bytes.append(kNumbers, '\0');
    EXPECT_EQ(refusal("recording", changed(seed("recording", kSurveyed), rec::kView, setTo(view.bytes))), "");
}

TEST(RecordingFaults, NorOnThePixelsOfAPhoto) {
    using namespace std::string_literals;
    const Change enlarge = [](std::string& bytes) {
        bytes.replace(bytes.find("\xFF\xC0\x00\x11\x08"s) + 5, 4, "\x30\x00\x30\x00"s);
    };
    EXPECT_THAT(refusal("recording", changed(seed("recording", kSurveyed), rec::kPiece, "\nphoto", enlarge)),
                HasSubstr(kDamaged));
}

TEST(RecordingFaults, NorOnTheSizeOfAGrid) {
    const Change enlarge = [](std::string& bytes) {
        rec::ByteWriter lattice;
        for (int k = 0; k < 2; ++k) lattice.count(100'000);
        for (const double value : {0.0, 0.0, 0.001, 0.001}) lattice.real(value);
        bytes.replace(bytes.size() - 34, 34, lattice.bytes);
    };
    EXPECT_THAT(refusal("recording", changed(seed("recording", kSurveyed), rec::kPiece, "ground.asc\n", enlarge)),
                HasSubstr(kDamaged));
}

TEST(RecordingFaults, AGridsHeightsAreThoseOfEarth) {
    const Change raise = [](std::string& bytes) {
        HeightGrid grid = gridFromBytes(bytes);
        grid.heights[0] = 1e11;
        bytes = gridBytes(grid);
    };
    EXPECT_THAT(refusal("recording", changed(seed("recording", kSurveyed), rec::kPiece, "\n0 0", raise)),
                HasSubstr("damaged"));
}

TEST(RecordingFaults, AGridKeptAsTextNeedsAHeight) {
    const Change asText = setTo("ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 9\n32767 32767 32767 32767\n");
    EXPECT_THAT(refusal("recording", changed(seed("recording", kSurveyed), rec::kFile, "ground.asc", asText)),
                HasSubstr("covers no ground that was measured"));
}

TEST(RecordingFaults, TheUsualSoilMayBeMissing) {
    EXPECT_THAT(
        refusal("recording", changed(seed("recording"), rec::kFile, "reference.json", swap("dirt-1", "dirt-0"))),
        HasSubstr("needs the key \"soil\""));
}

TEST(RecordingFaults, TheScenarioMayHaveNoName) {
    const std::string scenario = R"({"format": 1, "terrain": {"file": "absent.asc"}})";
    EXPECT_THAT(refusal("recording",
                        rec::fileStart() + headOf(1) + rec::ChunkPacker().pack(rec::kFile, 0, twoTexts("", scenario))),
                HasSubstr("terrain.file must be a file"));
}

TEST(RecordingFaults, ItsWordsNeedNotBeUtf8) {
    EXPECT_EQ(refusal("recording", changed(seed("recording"), rec::kHead, swap("Tra", "\xED\xA0\x80"))), "");
    EXPECT_EQ(
        refusal("recording", changed(seed("recording"), rec::kNote,
                                     setTo(rec::writeNote({.kind = Event::Kind::comment, .text = "\xE0\x80\x80"})))),
        "");
}

TEST(RecordingFaults, AScoreMayBeDeepOrEndless) {
    EXPECT_EQ(
        refusal("recording", withScore("{\"a\": " + repeated("[", 300'000) + repeated("]", 300'000) + ", \"b\": 1}")),
        "");
    EXPECT_EQ(refusal("recording", withScore(R"({"passed": true, "score": 1, "time_s": 1e300})")), "");
}

}  // namespace
}  // namespace berm::fuzz
