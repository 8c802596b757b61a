#include "app/recording/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "app/files/pieces.hpp"
#include "app/files/text_file.hpp"
#include "app/files/utf8.hpp"
#include "app/hardware/choice.hpp"
#include "app/recording/contents.hpp"
#include "app/recording/notes.hpp"
#include "app/recording/stretch.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/json_tree.hpp"

namespace berm {
namespace {

using namespace rec;

constexpr std::size_t kMostMegabytes = 4000, kMostMegabytesOfFiles = 2000;

[[noreturn]] void refuse(const std::filesystem::path& file, std::string_view why) {
    throw InputError(fmt::format("{}: {}", file.string(), why));
}

void checkSignature(std::string_view bytes, const std::filesystem::path& file) {
    if (kSignature.starts_with(bytes.substr(0, kSignature.size()))) return;
    refuse(file, "is not a recording; it must be a file that Berm recorded, such as with --record FILE.bermrec");
}

// As many bytes as a signature has, or fewer. None of a pipe, which can be read only once.
std::string startOf(const std::filesystem::path& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return "";
    std::string start(kSignature.size(), '\0');
    start.resize(
        static_cast<std::size_t>(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount()));
    return start;
}

std::string bytesOf(const std::filesystem::path& file) {
    if (std::error_code error; std::filesystem::is_character_file(file, error))
        refuse(file, "is a device, not a recording");
    checkSignature(startOf(file), file);  // before gigabytes of something else are read
    return readBytes(file, kMostMegabytes);
}

ChunkList chunksOf(std::string_view bytes, const std::filesystem::path& file) {
    checkSignature(bytes, file);
    if (bytes.size() < fileStart().size()) return {};
    ByteReader reader(bytes.substr(kSignature.size()));
    if (const std::uint64_t format = reader.fixed(4); format < 1 || format > kFormat) {
        refuse(file,
               fmt::format("is a recording of format {}, and this version of Berm reads format {}; it is damaged, "
                           "or needs a later version",
                           format, kFormat));
    }
    return findChunks(reader.rest());
}

// Wherever in the recording they are. They stay packed until they are wanted.
std::shared_ptr<Pieces> piecesIn(const std::vector<Chunk>& chunks, const std::shared_ptr<const Contents>& owner) {
    auto pieces = std::make_shared<Pieces>();
    for (const Chunk& chunk : chunks) {
        if (chunk.tag != kPiece) continue;
        pieces->add({ByteReader(chunk.unpack()).text(), [chunk, owner] {
                         const std::string bytes = chunk.unpack();
                         ByteReader reader(bytes);
                         reader.text();
                         return reader.text();
                     }});
    }
    return pieces;
}

// Returns how many chunks that took.
std::size_t readBeginning(const std::vector<Chunk>& chunks, Recording& recording) {
    if (chunks.empty() || chunks[0].tag != kHead) throw Unsound();
    Head head = readHead(chunks[0].unpack());
    if (head.files >= chunks.size()) throw Unsound();
    std::size_t size = 0;
    for (std::size_t k = 1; k <= head.files; ++k) size += chunks[k].unpackedSize();
    if (size > kMostMegabytesOfFiles << 20U)
        throw InputError(fmt::format("its files may come to at most {} MB", kMostMegabytesOfFiles));
    for (std::size_t k = 1; k <= head.files; ++k) {
        if (chunks[k].tag != kFile) throw Unsound();
        const std::string bytes = chunks[k].unpack();
        ByteReader reader(bytes);
        const std::string name = reader.text();
        head.sources.files[name] = reader.text();
    }
    head.sources.pieces = piecesIn(chunks, recording.contents);
    if (head.sources.pieces->size() < head.pieces) throw Unsound();
    recording.header = std::move(head.header);
    const SourcesGiven given(std::make_shared<const Sources>(std::move(head.sources)));
    recording.scenario = readScenario(JsonValue::read(given.sources()->top));
    // A later version's finer soil can still be watched.
    const double detail = std::clamp(recording.header.detail, kLeastDetail, kMostDetail);
    recording.scenario.model = withDetail(*recording.scenario.model, detail);
    return head.files + 1;
}

// Takes in the chunks that follow the beginning, one by one.
class BodyReader {
public:
    BodyReader(Recording& recording, Contents& contents) : recording_(recording), contents_(contents) {}

    // Throws Unsound. Chunks of a kind that it does not know are passed over.
    void add(const Chunk& chunk) {
        if (chunk.tag == kPiece) return;
        if (chunk.step < recording_.steps || chunk.step > recording_.steps + kStretch) throw Unsound();
        if (chunk.tag == kSteps) addStretch(chunk);
        if (chunk.tag == kView) addView(chunk);
        if (chunk.tag == kGround) readGround(chunk.unpack(), chunk.step, *model().site, contents_.ground);
        if (chunk.tag == kNote) addNote(chunk);
        if (chunk.tag == kScore) scores_.push_back(chunk);
        if (chunk.tag == kDone) addEnd(chunk);
    }

    // What was told of a second that never ended is dropped, though its events are kept to be read.
    void finish() {
        const std::int64_t steps = recording_.steps;
        std::erase_if(contents_.views, [&](const Chunk& view) { return view.step > steps; });
        for (auto score = scores_.rbegin(); score != scores_.rend() && !recording_.score; ++score) {
            if (score->step <= steps) recording_.score = scoreIn(*score);
        }
    }

private:
    const Model& model() const { return *recording_.scenario.model; }

    void addStretch(const Chunk& chunk) {
        const Stretch stretch = readStretch(chunk.unpack(), model());
        std::int64_t& steps = recording_.steps;
        if (stretch.steps.empty() || steps % kStretch != 0 || chunk.step != steps + std::ssize(stretch.steps))
            throw Unsound();
        for (const Controls& controls : stretch.steps) {
            ++steps;
            for (const Hazard& hazard : controls.hazards) recording_.hazards.push_back({steps, hazard});
        }
        contents_.stretches.push_back(chunk);
    }

    void addView(const Chunk& chunk) {
        if (!contents_.views.empty() && chunk.step <= contents_.views.back().step) throw Unsound();
        contents_.views.push_back(chunk);
    }

    void addNote(const Chunk& chunk) {
        if (!recording_.events.empty() && chunk.step < recording_.events.back().step) throw Unsound();
        std::optional<Event> event = readNote(chunk.unpack());
        if (!event) return;
        event->step = chunk.step;
        recording_.events.push_back(std::move(*event));
    }

    void addEnd(const Chunk& chunk) {
        if (chunk.step != recording_.steps) throw Unsound();
        const std::string bytes = chunk.unpack();
        contents_.finalHash = ByteReader(bytes).fixed(8);
        recording_.ending = Recording::Ending::finished;
    }

    static std::optional<Score> scoreIn(const Chunk& chunk) {
        try {
            const std::string bytes = chunk.unpack();
            ByteReader reader(bytes);
            reader.integer();
            const std::string json = reader.text();
            parseJsonTree(json, "");  // for its limits on size and nesting
            return readScore(json);
        } catch (const std::runtime_error&) {
            return std::nullopt;
        }
    }

    Recording& recording_;
    Contents& contents_;
    std::vector<Chunk> scores_;
};

}  // namespace

std::shared_ptr<const Recording> Recording::open(const std::filesystem::path& file) {
    return open(file, Backend::cpu);
}

std::shared_ptr<const Recording> Recording::open(const std::filesystem::path& file, BackendWish wish) {
    const auto recording = std::make_shared<Recording>();
    const auto contents = std::make_shared<Contents>();
    recording->file = file;
    recording->contents = contents;
    contents->bytes = bytesOf(file);
    ChunkList list = chunksOf(contents->bytes, file);
    if (list.damaged) recording->ending = Ending::damaged;

    std::size_t next = 0;
    try {
        next = readBeginning(list.sound, *recording);
    } catch (const Unsound&) {
        refuse(file, "is damaged or cut short before its first step, so none of it can be played");
    } catch (const InputError& error) {
        refuse(file, fmt::format("the scenario in it cannot be read: {}", mendedUtf8(error.what())));
    }
    std::shared_ptr<const Model>& model = recording->scenario.model;
    recording->choice = chooseBackendAgain(wish, recording->header.backend, "the recording", workloadOf(*model));
    model = withBackend(*model, recording->choice.backend);

    BodyReader body(*recording, *contents);
    try {
        for (; next < list.sound.size() && recording->ending != Ending::finished; ++next) body.add(list.sound[next]);
    } catch (const Unsound&) {
        recording->ending = Ending::damaged;
    }
    body.finish();
    const auto later = std::stable_partition(list.sound.begin() + static_cast<std::ptrdiff_t>(next), list.sound.end(),
                                             [](const Chunk& chunk) { return chunk.tag == kPiece; });
    list.sound.erase(later, list.sound.end());
    contents->chunks = std::move(list.sound);
    return recording;
}

bool Recording::has(Event::Kind kind, std::int64_t beforeStep) const {
    return std::any_of(events.begin(), events.end(),
                       [&](const Event& event) { return event.kind == kind && event.step < beforeStep; });
}

Weather Recording::weatherAt(std::int64_t step) const {
    Weather weather = header.weather;
    for (const Event& event : events) {
        if (event.kind == Event::Kind::weather && event.step <= step) weather = event.weather;
    }
    return weather;
}

std::size_t Recording::seatAt(std::int64_t step) const {
    std::size_t seat = header.seat;
    for (const Event& event : events) {
        if (event.kind == Event::Kind::seat && event.step <= step) seat = static_cast<std::size_t>(event.number);
    }
    return seat < scenario.model->machines.size() ? seat : 0;
}

bool isRecording(const std::filesystem::path& file) {
    return file.extension() == ".bermrec" || startOf(file) == kSignature;
}

}  // namespace berm
