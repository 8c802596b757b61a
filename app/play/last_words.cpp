#include "app/play/last_words.hpp"

#include <SDL.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "app/scenario/user_files.hpp"

namespace berm {
namespace {

constexpr const char* kFileName = "last-failure.txt";
constexpr std::size_t kMostBytes = 2000, kLineLength = 90;

// SDL breaks no lines.
std::string wrapped(const std::string& text) {
    std::istringstream words(text);
    std::string lines;
    std::size_t start = 0;
    for (std::string word; words >> word; lines += word + ' ') {
        if (lines.size() == start || lines.size() - start + word.size() <= kLineLength) continue;
        lines.back() = '\n';
        start = lines.size();
    }
    return lines;
}

}  // namespace

void leaveLastWords(const std::filesystem::path& folder, const std::string& words) {
    try {
        if (!folder.empty()) writeWhole(folder / kFileName, words + '\n');
    } catch (const std::runtime_error&) {
        return;  // they have been said in the other ways
    }
}

std::string takeLastWords(const std::filesystem::path& folder) {
    std::error_code error;
    if (folder.empty() || !std::filesystem::is_regular_file(folder / kFileName, error)) return "";
    std::string words(kMostBytes, ' ');
    std::ifstream(folder / kFileName).read(words.data(), kMostBytes);
    words.erase(words.find_last_not_of(" \n") + 1);
    return std::filesystem::remove(folder / kFileName, error) ? words : "";
}

void showMessageBox(const std::string& words) {
    const char* wish = std::getenv("BERM_MESSAGE_BOX");
    if (wish == nullptr || std::string_view(wish) != "1") return;
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Berm has stopped", wrapped(words).c_str(), nullptr);
}

}  // namespace berm
