#include "app/run/checkpoint_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <fstream>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/scenario/scenario.hpp"
#include "app/scenario/user_files.hpp"
#include "physics/core/hash.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm {
namespace {

constexpr std::array<char, 8> kMagic{'B', 'E', 'R', 'M', 'D', 'E', 'M', '\n'};

// In the machine's own byte order, as the contents are.
struct Head {
    std::array<char, 8> magic = kMagic;
    std::uint64_t format = kCheckpointFormat;
    std::uint64_t identity = 0;
    std::uint64_t size = 0, checksum = 0;  // of the contents
};

std::uint64_t digestOf(std::string_view bytes) {
    Hasher hasher;
    hasher.addBytes(bytes.data(), bytes.size());
    return hasher.digest();
}

std::optional<Head> readHead(std::ifstream& stream) {
    Head head;
    stream.read(reinterpret_cast<char*>(&head), sizeof head);
    return stream && head.magic == kMagic ? std::optional(head) : std::nullopt;
}

}  // namespace

std::uint64_t identityOf(const Scenario& scenario, const std::string& more) {
    Hasher hasher;
    hasher.add(digestOf(more));
    // A sum, since the files' names and so their order depend on where the run is started from.
    std::uint64_t files = 0;
    const Sources none;
    for (const auto& [name, bytes] : (scenario.sources ? *scenario.sources : none).files) files += digestOf(bytes);
    hasher.add(files);
    hasher.add(scenario.model->site->heights);
    const GrainPlan& plan = *scenario.model->grains;
    hasher.add(std::array{plan.diameter, plan.solidFraction, plan.depth});
    for (const dem::GrainRecipe& recipe : plan.recipes) {
        const dem::GrainMaterial& grain = recipe.material;
        hasher.add(std::array{grain.youngsModulus, grain.friction, grain.rollingResistance, grain.cohesion,
                              grain.restitution, grain.surfaceEnergy});
    }
    return hasher.digest();
}

void writeCheckpoint(const std::filesystem::path& file, std::uint64_t identity,
                     std::initializer_list<std::string_view> contents) {
    Head head{.identity = identity};
    for (const std::string_view part : contents) head.size += part.size();
    std::string bytes;
    bytes.reserve(sizeof head + head.size);
    bytes.resize(sizeof head);
    for (const std::string_view part : contents) bytes += part;
    head.checksum = digestOf(std::string_view(bytes).substr(sizeof head));
    std::memcpy(bytes.data(), &head, sizeof head);
    writeWhole(file, bytes);
}

std::optional<std::uint64_t> identityIn(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const std::optional<Head> head = readHead(stream);
    return head && head->format == kCheckpointFormat ? std::optional(head->identity) : std::nullopt;
}

std::string readCheckpoint(const std::filesystem::path& file, std::uint64_t identity) {
    const auto refusal = [&](std::string_view problem) {
        return InputError(fmt::format("{}: {}", file.string(), problem));
    };
    constexpr std::string_view kDamaged = "is damaged; delete it to start again";
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw refusal("cannot be read");
    const std::optional<Head> head = readHead(stream);
    if (!head) throw refusal(kDamaged);
    if (head->format != kCheckpointFormat) {
        throw refusal(fmt::format("is a checkpoint of format {}, and this version of Berm reads format {}",
                                  head->format, kCheckpointFormat));
    }
    if (head->size != std::filesystem::file_size(file) - sizeof(Head)) throw refusal(kDamaged);
    std::string contents(head->size, '\0');
    stream.read(contents.data(), std::ssize(contents));
    if (!stream || digestOf(contents) != head->checksum) throw refusal(kDamaged);
    if (head->identity != identity) {
        throw refusal(
            "is of a run with other files, or another --operator, --vtk-every or --pictures-every; give the same "
            "ones, or leave out --resume to start again");
    }
    return contents;
}

}  // namespace berm
