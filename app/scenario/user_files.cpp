#include "app/scenario/user_files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

namespace berm {
namespace {

namespace fs = std::filesystem;

fs::path fromEnvironment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool reachesTheDisk(std::FILE* stream) {
#ifdef _WIN32
    return std::fflush(stream) == 0 && _commit(_fileno(stream)) == 0;
#else
    return std::fflush(stream) == 0 && fsync(fileno(stream)) == 0;
#endif
}

std::error_code writeDraft(const fs::path& draft, std::string_view text) {
    std::FILE* stream = std::fopen(draft.string().c_str(), "wb");
    if (stream == nullptr) return {errno, std::generic_category()};
    const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size() && reachesTheDisk(stream);
    const int reason = errno;
    if (std::fclose(stream) != 0) return {errno, std::generic_category()};
    return {written ? 0 : reason, std::generic_category()};
}

}  // namespace

fs::path configFolder() {
    if (fs::path own = fromEnvironment("BERM_CONFIG_DIR"); !own.empty()) return own;
    // The XDG Base Directory Specification says to ignore a relative path.
    if (const fs::path xdg = fromEnvironment("XDG_CONFIG_HOME"); xdg.is_absolute()) return xdg / "berm";
    if (const fs::path roaming = fromEnvironment("APPDATA"); !roaming.empty()) return roaming / "berm";
    const fs::path home = fromEnvironment("HOME");
    return home.empty() ? home : home / ".config" / "berm";
}

fs::path userDataFolder() {
    if (fs::path own = fromEnvironment("BERM_DATA_DIR"); !own.empty()) return own;
    // Whoever moves the settings, for a trial or a portable copy, does not expect to reach the usual records.
    if (const fs::path config = fromEnvironment("BERM_CONFIG_DIR"); !config.empty()) return config / "data";
    if (const fs::path xdg = fromEnvironment("XDG_DATA_HOME"); xdg.is_absolute()) return xdg / "berm";
    if (const fs::path local = fromEnvironment("LOCALAPPDATA"); !local.empty()) return local / "berm";
    const fs::path home = fromEnvironment("HOME");
    return home.empty() ? home : home / ".local" / "share" / "berm";
}

fs::path recordingsFolder(const fs::path& data) {
    return data.empty() ? data : data / "recordings";
}

fs::path reportsFolder(const fs::path& data) {
    return data.empty() ? data : data / "reports";
}

fs::path exercisesFolder(const fs::path& data) {
    return data.empty() ? data : data / "exercises";
}

void writeWhole(const fs::path& file, std::string_view text) {
    std::error_code error, ignored;
    const fs::path linked = fs::is_symlink(file, ignored) ? fs::canonical(file, ignored) : fs::path();
    const fs::path& target = linked.empty() ? file : linked;
    // Two seats on one PC may save at once, so each has a draft of its own.
    const fs::path draft = fmt::format("{}.{}.part", target.string(), getpid());

    if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    if (!error) error = writeDraft(draft, text);
    if (!error && fs::exists(target, ignored)) {
        fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
    }
    if (!error) fs::rename(draft, target, error);
    if (!error) return;
    fs::remove(draft, ignored);
    throw std::runtime_error(fmt::format("{} cannot be written: {}", file.string(), error.message()));
}

fs::path setAside(const fs::path& file) {
    std::error_code error;
    for (int number = 1;; ++number) {
        fs::path aside = fmt::format("{}.damaged-{}", file.string(), number);
        if (fs::exists(fs::symlink_status(aside, error))) continue;
        fs::rename(file, aside, error);
        if (!error) return aside;
        throw std::runtime_error(fmt::format("{} cannot be set aside: {}", file.string(), error.message()));
    }
}

}  // namespace berm
