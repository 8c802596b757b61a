// The contents of a STEP chunk: the controls of up to a second, exactly, and what the world then came to.
#pragma once

#include <optional>
#include <vector>

#include "app/files/bytes.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"

namespace berm::rec {

// Every stretch but the last has this many steps.
inline constexpr std::int64_t kStretch = kStepsPerSecond;

struct Hashes {
    std::uint64_t motion = 0;
    std::optional<std::uint64_t> state;  // World::stateHash(), which costs far more
};

// Of where the machines and the tools are, to the last bit.
std::uint64_t motionHash(const Readings& readings);

// Levers at rest and switches as they start, for every machine.
Controls startingControls(const Model& model);

class StretchWriter {
public:
    explicit StretchWriter(const Model& model) : starting_(startingControls(model)) {}

    void add(const Controls& controls);
    std::size_t steps() const { return steps_; }

    // It then begins the next.
    std::string take(const Hashes& hashes);

private:
    Controls starting_, last_;
    ByteWriter written_, changes_;
    std::size_t steps_ = 0;
};

struct Stretch {
    std::vector<Controls> steps;
    Hashes hashes;
};

Stretch readStretch(std::string_view bytes, const Model& model);

}  // namespace berm::rec
