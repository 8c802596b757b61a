#include "app/recording/frames.hpp"

#include <algorithm>
#include <map>

#include "app/recording/fields.hpp"

namespace berm::rec {
namespace {

using BedImages = std::vector<std::shared_ptr<const BedImage>>;

// The last numbers of each group in this chunk.
using Memory = std::map<Group, Numbers>;

// One that has as many numbers as the last of its kind is told against that.
const Numbers* baseOf(Group group, std::size_t size, const Memory& memory) {
    const auto last = memory.find(group);
    return last != memory.end() && last->second.size() == size ? &last->second : nullptr;
}

void writeGroup(Group group, Numbers numbers, Memory& memory, ByteWriter& writer) {
    writer.count(static_cast<std::uint64_t>(group));
    writer.count(numbers.size());
    const Numbers* base = baseOf(group, numbers.size(), memory);
    for (std::size_t k = 0; k < numbers.size(); ++k) writer.integer(numbers[k] - (base != nullptr ? (*base)[k] : 0));
    if (group < Group::grains) memory[group] = std::move(numbers);
}

Numbers readGroup(Group group, Memory& memory, ByteReader& reader) {
    Numbers numbers(reader.length());
    const Numbers* base = baseOf(group, numbers.size(), memory);
    for (std::size_t k = 0; k < numbers.size(); ++k) numbers[k] = reader.integer() + (base != nullptr ? (*base)[k] : 0);
    if (group < Group::grains) memory[group] = numbers;
    return numbers;
}

void writeFields(Group group, Frame& frame, Memory& memory, ByteWriter& writer) {
    Numbers numbers;
    numbers.reserve(memory[group].size());
    Fields fields(numbers, false);
    listFields(fields, group, frame);
    writeGroup(group, std::move(numbers), memory, writer);
}

// A frame that leaves the group out has the automatic blade off, and no offset.
bool usesGuidance(const Readings& readings) {
    return std::any_of(readings.machines.begin(), readings.machines.end(), [](const MachineReading& machine) {
        return machine.switches.autoBlade || machine.switches.gradeOffset != 0;
    });
}

enum class BedIs { empty, unchanged, given };

Numbers writeBeds(const BedImages& beds, const BedImages& before) {
    Numbers numbers;
    Fields fields(numbers, false);
    for (std::size_t k = 0; k < beds.size(); ++k) {
        BedIs state = !beds[k]                                    ? BedIs::empty
                      : k < before.size() && beds[k] == before[k] ? BedIs::unchanged
                                                                  : BedIs::given;
        fields.whole(state, 0, 2);
        if (state != BedIs::given) continue;
        BedImage image = *beds[k];
        listBed(fields, image);
    }
    return numbers;
}

void readBeds(Numbers& numbers, BedImages& beds) {
    Fields fields(numbers, true);
    for (std::shared_ptr<const BedImage>& bed : beds) {
        BedIs state = BedIs::empty;
        fields.whole(state, 0, 2);
        if (state == BedIs::empty) bed.reset();
        if (state != BedIs::given) continue;
        auto image = std::make_shared<BedImage>();
        listBed(fields, *image);
        bed = std::move(image);
    }
}

}  // namespace

std::string writeFrames(std::vector<Frame>& frames) {
    ByteWriter writer;
    Memory memory;
    Grains grains;
    BedImages beds;
    writer.count(frames.size());
    for (Frame& frame : frames) {
        const Group last = &frame == &frames.back() ? Group::markers : frame.full ? Group::zones : Group::worksite;
        const int listed = static_cast<int>(last) + 1;
        writer.count(frames.back().snapshot.readings.steps - frame.snapshot.readings.steps);
        const bool guided = usesGuidance(frame.snapshot.readings);
        writer.count(listed + (guided ? 1 : 0) + (frame.full ? 2 : 0));
        for (int k = 0; k < listed; ++k) writeFields(static_cast<Group>(k), frame, memory, writer);
        if (guided) writeFields(Group::guidance, frame, memory, writer);
        if (!frame.full) continue;
        Grains now = grainsOf(frame.snapshot);
        writeGroup(Group::grains, writeGrains(now, grains), memory, writer);
        writeGroup(Group::beds, writeBeds(frame.snapshot.beds, beds), memory, writer);
        grains = std::move(now);
        beds = frame.snapshot.beds;
    }
    return writer.bytes;
}

std::vector<Frame> readFrames(std::string_view bytes, std::int64_t step, const Snapshot& start, int soilKinds) {
    ByteReader reader(bytes);
    Memory memory;
    Grains grains;
    BedImages beds = start.beds;
    std::vector<Frame> frames(reader.count(kStepsPerSecond), Frame{start});
    for (std::int64_t stepsBack = std::min<std::int64_t>(step, kStepsPerSecond) + 1; Frame & frame : frames) {
        if (stepsBack == 0) throw Unsound();
        stepsBack = static_cast<std::int64_t>(reader.count(stepsBack - 1));
        frame.snapshot.readings.steps = step - stepsBack;
        for (std::size_t n = reader.length(); n > 0; --n) {
            const auto group = static_cast<Group>(reader.count(255));
            Numbers numbers = readGroup(group, memory, reader);
            Fields fields(numbers, true);
            listFields(fields, group, frame);
            if (group == Group::beds) readBeds(numbers, beds);
            if (group != Group::grains) continue;
            frame.grains = grains = readGrains(numbers, grains, start.readings.tools.size(), soilKinds);
            frame.full = true;
        }
        frame.snapshot.beds = beds;
    }
    if (frames.empty() || !frames.back().full || frames.back().snapshot.readings.steps != step) throw Unsound();
    return frames;
}

}  // namespace berm::rec
