#include "app/recording/recorder.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/files/pieces.hpp"
#include "app/recording/contents.hpp"
#include "app/recording/frames.hpp"
#include "app/recording/notes.hpp"
#include "app/recording/scribe.hpp"
#include "app/recording/stretch.hpp"
#include "app/recording/take_over.hpp"
#include "physics/soil/strata.hpp"

namespace berm {
namespace {

using namespace rec;

// The two that look over all the worked ground fall in different seconds.
constexpr std::int64_t kStepsToAHash = 5 * kStretch, kStepsToAScore = 10 * kStretch, kFirstScore = 2 * kStretch;

// A hash of the whole state reads all that a device holds. With more particles than this it would hold up the step.
constexpr std::size_t kMostHashed = 30'000;

RecordingHeader stamped(RecordingHeader header, const Model& model) {
    header.backend = nameOf(model.backend);
    header.detail = model.detail;
    header.version = BERM_VERSION;
    header.started = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    return header;
}

std::string packScore(ChunkPacker& packer, std::int64_t step, const Score& score, bool withMap) {
    ByteWriter writer;
    writer.integer(score.total);
    writer.text(scoreJson(score, withMap));
    return packer.pack(kScore, step, writer.bytes);
}

std::string packFiles(ChunkPacker& packer, const Sources& sources) {
    std::string chunks;
    for (const auto& [name, bytes] : sources.files) {
        ByteWriter writer;
        writer.text(name);
        writer.text(bytes);
        chunks += packer.pack(kFile, 0, writer.bytes);
    }
    return chunks;
}

std::string packPiece(ChunkPacker& packer, const Pieces::Piece& piece) {
    ByteWriter writer;
    writer.text(piece.name);
    writer.text(piece.bytes());
    return packer.pack(kPiece, 0, writer.bytes);
}

bool isComment(const Chunk& chunk) {
    const std::optional<Event> event = chunk.tag == kNote ? readNote(chunk.unpack()) : std::nullopt;
    return event && event->kind == Event::Kind::comment;
}

// All that is gathered in a second. It is turned into bytes on the scribe's thread.
struct Second {
    std::int64_t step = 0;      // its last
    std::vector<Frame> frames;  // the last is a full one. A second that was cut short may have none
    std::optional<Score> score;
    std::string stretch;  // empty at the start

    std::string packFrames(ChunkPacker& packer, GroundWriter& ground) {
        const std::int64_t last = frames.back().snapshot.readings.steps;
        std::string chunks = packer.pack(kView, last, writeFrames(frames));
        ByteWriter patches;
        for (const Frame& frame : frames)
            ground.add(frame.snapshot.tiles, last - frame.snapshot.readings.steps, patches);
        if (!patches.bytes.empty()) chunks += packer.pack(kGround, last, patches.bytes);
        return chunks;
    }

    std::string pack(ChunkPacker& packer, GroundWriter& ground) {
        std::string chunks = frames.empty() ? "" : packFrames(packer, ground);
        if (score) chunks += packScore(packer, step, *score, false);
        if (!stretch.empty()) chunks += packer.pack(kSteps, step, stretch);
        return chunks;
    }
};

}  // namespace

struct Recorder::Inside {
    Inside(RecorderOptions options, const Sources& sources, const World& world)
        : pieces(sources.pieces ? sources.pieces : std::make_shared<Pieces>()),
          states(std::move(options.states)),
          steps(world.readings().steps),
          stretch(world.model()),
          ground(world.model().site),
          scribe(std::move(options.file), options.waitForDisk) {}

    void takeFrame(const World& world, bool full) {
        Frame& frame = second.frames.emplace_back();
        frame.full = full;
        if (!full) {
            frame.snapshot.readings = world.readings();
            return;
        }
        frame.snapshot = world.look();
        thinParticles(frame.snapshot);
        frame.snapshot.tiles = world.tilesChanged(seen);
    }

    void judge(const World& world, const Attempt& attempt) {
        if (!attempt.over()) second.frames.back().markers = attempt.coach().markers(world);
        const std::size_t news = attempt.faults().size() + attempt.coach().step();
        if (std::exchange(told, news) != news || steps % kStepsToAScore == kFirstScore)
            second.score = attempt.score(world);
    }

    void endStretch(const World& world, bool withState) {
        Hashes hashes{motionHash(world.readings())};
        if (withState && world.readings().particles <= kMostHashed) hashes.state = world.stateHash();
        second.stretch = stretch.take(hashes);
    }

    // All that motionHash() reads, since the world may be gone or broken when it is wanted.
    void notePlaces(const Readings& readings) {
        places.moved = readings.moved;
        places.tools = readings.tools;
        places.machines.resize(readings.machines.size());
        for (std::size_t k = 0; k < places.machines.size(); ++k)
            places.machines[k].position = readings.machines[k].position;
    }

    void cutShort() {
        if (std::exchange(finished, true) || stretch.steps() == 0) return;
        while (!second.frames.empty() && !second.frames.back().full) second.frames.pop_back();
        second.stretch = stretch.take({motionHash(places)});
        postSecond();
    }

    void postNote(Event event) {
        event.step = steps;
        scribe.post([event = std::move(event)](ChunkPacker& packer) {
            return packer.pack(kNote, event.step, writeNote(event));
        });
    }

    // Returns whether the world's device has failed since the last call.
    bool noteFault(const World& world) {
        std::string fault = world.backend().fault;
        if (fault.empty() || std::exchange(faultNoted, true)) return false;
        postNote({.kind = Event::Kind::deviceFault, .text = std::move(fault)});
        return true;
    }

    // Those that have been used since the last call. A job holds its bytes until it ends, so many are split up.
    void postPieces() {
        constexpr std::size_t kMostJobs = 32;
        const std::size_t count = pieces->size(), batch = (count - piecesPosted) / kMostJobs + 1;
        while (piecesPosted < count) {
            const std::size_t first = std::exchange(piecesPosted, std::min(piecesPosted + batch, count));
            scribe.post([from = pieces, first, end = piecesPosted](ChunkPacker& packer) {
                std::string chunks;
                for (std::size_t k = first; k < end; ++k) chunks += packPiece(packer, from->at(k));
                return chunks;
            });
        }
    }

    void postSecond() {
        postPieces();
        second.step = steps;
        scribe.post([this, whole = std::exchange(second, {})](ChunkPacker& packer) mutable {
            return whole.pack(packer, ground);
        });
    }

    std::shared_ptr<const Pieces> pieces;
    std::size_t piecesPosted = 0;
    std::shared_ptr<SavedStates> states;
    std::int64_t steps;
    StretchWriter stretch;
    Second second;
    Readings places;  // of the last step
    World::TilesSeen seen;
    std::optional<std::size_t> told;  // how many faults and steps done the last stored score has
    bool finished = false, faultNoted = false;

    GroundWriter ground;  // the scribe's
    Scribe scribe;        // after all that its thread uses
};

Recorder::Recorder(RecorderOptions options, const Scenario& scenario, const World& world, const Attempt* attempt) {
    if (!scenario.sources) return;
    const RecordingHeader header = stamped(options.header, world.model());
    inside_ = std::make_unique<Inside>(std::move(options), *scenario.sources, world);
    inside_->scribe.post([header, sources = scenario.sources, pieces = inside_->pieces->size()](ChunkPacker& packer) {
        return fileStart() + packer.pack(kHead, 0, writeHead(header, *sources, pieces)) + packFiles(packer, *sources);
    });
    inside_->takeFrame(world, true);
    if (attempt != nullptr) inside_->judge(world, *attempt);
    inside_->postSecond();

    const Strata loaded(world.model().soil, world.model().layers);
    const std::vector<Soil> soils = world.soils();
    for (int kind = 0; kind < std::ssize(soils); ++kind) {
        if (soils[kind] != loaded.soil(kind)) note({.kind = Event::Kind::soil, .number = kind, .soil = soils[kind]});
    }
}

Recorder::Recorder(RecorderOptions options, const TakeOver& from, const World& world) {
    RecordingHeader header = stamped(options.header, world.model());
    header.seat = from.recording->header.seat;
    header.weather = from.recording->header.weather;
    inside_ = std::make_unique<Inside>(std::move(options), *from.recording->scenario.sources, world);
    const std::size_t pieces = inside_->piecesPosted = inside_->pieces->size();
    inside_->scribe.post([header, pieces, earlier = from.recording, step = from.step](ChunkPacker& packer) {
        std::string bytes = fileStart() + packer.pack(kHead, 0, writeHead(header, *earlier->scenario.sources, pieces));
        // Comments on one trainee must not outlive their erasure in another's recording.
        const bool another = header.traineeId != earlier->header.traineeId;
        for (const Chunk& chunk : earlier->contents->chunks) {
            if (another && isComment(chunk)) continue;
            if (chunk.step <= step && chunk.tag != kHead && chunk.tag != kDone) bytes += chunk.whole;
        }
        return bytes;
    });
    if (from.helped && !from.recording->has(Event::Kind::help, from.step + 1))
        note({.kind = Event::Kind::help,
              .text = from.recording->header.mode == "demo" ? "The demo operator did the part before this."
                                                            : "The soil detail is not the standard one."});
    inside_->faultNoted =
        !world.backend().fault.empty() && from.recording->has(Event::Kind::deviceFault, from.step + 1);
    note({.kind = Event::Kind::takeOver});
}

Recorder::~Recorder() {
    close();
}

void Recorder::step(const World& world, const Controls& controls, const Attempt* attempt) {
    if (!inside_ || inside_->finished) return;
    Inside& in = *inside_;
    in.steps = world.readings().steps;
    in.stretch.add(controls);
    in.notePlaces(world.readings());
    if (in.steps % kStepsToAFrame == 0) in.takeFrame(world, in.steps % kStepsToAFullFrame == 0);
    if (in.steps % kStretch == 0) {
        if (attempt != nullptr) in.judge(world, *attempt);
        in.endStretch(world, in.steps % kStepsToAHash == 0);
        in.postSecond();
    }
    if (in.states && in.steps % SavedStates::kSpacing == 0) in.states->add(savedStateOf(world, attempt));
    // A fault cannot be simulated again. With a state from just after it, no take-over has to.
    if (in.noteFault(world) && in.states) in.states->add(savedStateOf(world, attempt));
}

void Recorder::note(Event event) {
    if (inside_ && !inside_->finished) inside_->postNote(std::move(event));
}

void Recorder::end(const World& world, const std::optional<Score>& score) {
    if (!inside_ || std::exchange(inside_->finished, true)) return;
    Inside& in = *inside_;
    if (in.stretch.steps() > 0) {
        if (in.steps % kStepsToAFullFrame != 0) {
            if (in.steps % kStepsToAFrame == 0) in.second.frames.pop_back();
            in.takeFrame(world, true);
        }
        in.endStretch(world, false);
        in.postSecond();
    }
    in.postPieces();
    const std::uint64_t hash = world.stateHash();
    in.noteFault(world);
    in.scribe.post([score, step = in.steps, hash](ChunkPacker& packer) {
        ByteWriter writer;
        writer.fixed(hash, 8);
        return (score ? packScore(packer, step, *score, true) : "") + packer.pack(kDone, step, writer.bytes);
    });
}

void Recorder::close() {
    if (!inside_) return;
    inside_->cutShort();
    inside_->scribe.close();
}

void Recorder::finish(const World& world, const std::optional<Score>& score) {
    end(world, score);
    close();
}

bool Recorder::opened() const {
    return inside_ && inside_->scribe.opened();
}

std::string Recorder::problem() const {
    return inside_ ? inside_->scribe.problem() : "This scenario was not read from a file, so it cannot be recorded.";
}

}  // namespace berm
