// libFuzzer's entries. tests/fuzz/run starts it as `fuzzers --reader=NAME [--start=FOLDER] LIBFUZZER_ARGS`.
// `--start` only writes the reader's seeds and dictionary there. With no reader it lists them.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <span>

#include "tests/fuzz/readers/mutator.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace berm::fuzz {
namespace {

const Reader* reader = nullptr;
std::optional<Mutator> mutator;

std::string changeBytes(std::string bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 64);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
    return bytes;
}

std::string dictionaryOf(std::string_view words) {
    std::string lines = "\"1e308";
    for (const unsigned char byte : words) {
        constexpr std::string_view kDigits = "0123456789ABCDEF";
        lines += byte == '|' ? "\"\n\"" : std::string{'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
    }
    return lines + "\"\n";
}

void writeStart(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder / "corpus");
    const Texts seeds = seedsOf(*reader);
    for (std::size_t k = 0; k < seeds.size(); ++k) written(folder / "corpus" / ("seed-" + std::to_string(k)), seeds[k]);
    written(folder / "dictionary", dictionaryOf(reader->words));
}

void start(std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--reader=")) reader = &readerNamed(value);
        if (!argument.starts_with("--start=") || reader == nullptr) continue;
        writeStart(value);
        std::exit(0);
    }
    if (reader == nullptr) {
        for (const Reader& one : allReaders()) std::puts(std::string(one.name).c_str());
        std::exit(0);
    }
    mutator.emplace(*reader, reader->form == Reader::Form::json ? seedsOf(*reader) : Texts(), changeBytes);
}

}  // namespace
}  // namespace berm::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    berm::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace berm::fuzz;
    const std::string input(data, data + size);
    mutator->note(input, refusalOf(*reader, input));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    return berm::fuzz::mutator->mutated({data, data + size}, seed).copy(reinterpret_cast<char*>(data), most);
}
