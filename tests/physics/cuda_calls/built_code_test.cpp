// Reads what nvcc made of each .cu file of every room: its PTX, which is text, and an ELF image for each GPU.
#include <gmock/gmock.h>

#include <cstdint>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace berm::test {
namespace {

using Numbers = std::set<int>;

std::map<std::string, std::string> readObjects() {
    std::map<std::string, std::string> objects;
    std::ifstream list(BERM_KERNEL_OBJECTS);
    for (std::string path; std::getline(list, path);)
        objects[path] = (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
    EXPECT_FALSE(objects.empty());
    return objects;
}

std::vector<std::size_t> placesOf(const std::string& text, std::string_view part) {
    std::vector<std::size_t> places;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) places.push_back(at);
    return places;
}

// The names of the instructions that start so, such as "atom.global.add.u32".
std::set<std::string> instructionsIn(const std::string& ptx, std::initializer_list<const char*> starts) {
    std::set<std::string> names;
    for (const char* start : starts) {
        for (const std::size_t at : placesOf(ptx, start)) {
            if (at == 0 || std::string_view(" \t\n{;").find(ptx[at - 1]) != std::string_view::npos)
                names.insert(ptx.substr(at, ptx.find_first_of(" \t\n", at) - at));
        }
    }
    return names;
}

std::set<std::string> atomicsIn(const std::string& ptx) {
    return instructionsIn(ptx, {"atom.", "red."});
}

// A loop of compare and swap is how an atomic on a float is made by hand.
auto dependsOnOrder() {
    return testing::ContainsRegex(R"(\.(b?f16|f32|f64|cas|exch))");
}

Numbers ptxTargetsIn(const std::string& object) {
    const std::string_view mark = "\n.target sm_";
    Numbers targets;
    for (const std::size_t at : placesOf(object, mark)) targets.insert(std::stoi(object.substr(at + mark.size(), 4)));
    return targets;
}

// The GPU's number is in the header's flags: in their lowest byte up to version 7 of the ABI, and then in the next.
Numbers imagesIn(const std::string& object) {
    constexpr std::size_t kAbiVersion = 8, kMachine = 18, kFlags = 48;
    constexpr int kCuda = 190;
    Numbers images;
    for (const std::size_t at : placesOf(object, "\177ELF")) {
        const auto byte = [&](std::size_t offset) { return static_cast<std::uint8_t>(object.at(at + offset)); };
        if (byte(kMachine) == kCuda) images.insert(byte(byte(kAbiVersion) <= 7 ? kFlags : kFlags + 1));
    }
    return images;
}

// From a list such as "75-real 90". Both are empty for one that leaves the choice to nvcc, such as "native".
struct Asked {
    Asked() {
        std::istringstream list(BERM_ARCHITECTURES);
        std::string suffix;
        for (int number = 0; list >> number; suffix.clear()) {
            std::getline(list, suffix, ' ');
            if (!suffix.ends_with("-virtual")) images.insert(number);
            if (!suffix.ends_with("-real")) ptx.insert(number);
        }
    }

    Numbers images, ptx;
};

TEST(BuiltKernels, TheSearchForAtomicsFindsThem) {
    const std::set<std::string> found = atomicsIn(
        "atom.global.add.f32 %f1, [%rd1], %f2;\n@%p1 red.global.add.f64 [%rd1], %fd1;\n"
        "\tatom.cas.b64 %rd1, [%rd2], %rd3, %rd4;\nld.shared.f32 %f1, [%r1];\nand.pred %p1, %p2, %p3;\n");
    EXPECT_EQ(found.size(), 3);
    EXPECT_THAT(found, testing::Each(dependsOnOrder()));
}

TEST(BuiltKernels, HoldNoFloatingPointAtomics) {
    if (Asked().ptx.empty()) GTEST_SKIP() << "this build asks for no PTX";
    std::set<std::string> all;
    for (const auto& [path, object] : readObjects()) {
        EXPECT_FALSE(placesOf(object, ".entry ").empty()) << path;
        const std::set<std::string> atomics = atomicsIn(object);
        all.insert(atomics.begin(), atomics.end());
        // CUB has only whole numbers to work on, and may swap them.
        if (path.find("cuda_library.cu") != std::string::npos) {
            EXPECT_THAT(atomics, testing::Each(testing::Not(testing::ContainsRegex(R"(\.b?f[0-9])")))) << path;
        } else {
            EXPECT_THAT(atomics, testing::Each(testing::Not(dependsOnOrder()))) << path;
        }
    }
    EXPECT_THAT(all, testing::Contains(testing::ContainsRegex(R"(add\.u32)")));
}

// The driver may fuse or approximate any arithmetic that does not name its rounding, and the CPU's never is.
TEST(BuiltKernels, RoundEachOperationAsTheCpuDoes) {
    if (Asked().ptx.empty()) GTEST_SKIP() << "this build asks for no PTX";
    std::set<std::string> all;
    for (const auto& [path, object] : readObjects())
        all.merge(instructionsIn(object, {"add.", "sub.", "mul.", "div.", "sqrt."}));
    std::erase_if(all, [](const std::string& name) { return !name.ends_with(".f32") && !name.ends_with(".f64"); });
    EXPECT_THAT(all, testing::Contains("mul.rn.f32"));
    EXPECT_THAT(all, testing::Each(testing::MatchesRegex(R"([a-z]+\.r[nz]\.f(32|64))")));
}

TEST(BuiltKernels, AreThereForEachArchitectureAskedFor) {
    const Asked asked;
    if (asked.images.empty() && asked.ptx.empty()) GTEST_SKIP() << "this build names no architecture";
    for (const auto& [path, object] : readObjects()) {
        EXPECT_EQ(imagesIn(object), asked.images) << path;
        EXPECT_EQ(ptxTargetsIn(object), asked.ptx) << path;
    }
}

}  // namespace
}  // namespace berm::test
