#include "app/wizard/profile_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/scenario/user_files.hpp"
#include "app/wizard/profile_file.hpp"

namespace berm {
namespace {

bool present(const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(file, error));
}

bool fromLaterVersion(const std::filesystem::path& file) {
    try {
        return JsonValue::read(file)["format"].integer(1, 1000) > 1;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

ProfileStore::ProfileStore(std::filesystem::path configFolder, bool onlyLook)
    : folder_(std::move(configFolder)), onlyLook_(onlyLook) {}

std::filesystem::path ProfileStore::fileOf(const std::string& name) const {
    return folder_ / "controls" / (name + ".json");
}

std::vector<std::string> ProfileStore::names() const {
    std::vector<std::string> found;
    if (folder_.empty()) return found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder_ / "controls", error), end; entry != end;
         entry.increment(error)) {
        const std::filesystem::path& file = entry->path();
        if (file.extension() == ".json" && !untouchable_.contains(file)) found.push_back(file.stem().string());
    }
    for (const auto& [name, profile] : held_) {
        if (!present(fileOf(name))) found.push_back(name);
    }
    std::sort(found.begin(), found.end());
    return found;
}

void ProfileStore::tell(const std::string& message) {
    if (message_.find(message) == std::string::npos) message_ += (message_.empty() ? "" : " ") + message;
}

std::string ProfileStore::takeMessage() {
    return std::exchange(message_, "");
}

void ProfileStore::refuse(const std::filesystem::path& file, const std::string& why) {
    std::string fate = "was left as it is";
    try {
        if (!onlyLook_ && !fromLaterVersion(file)) fate = "was set aside as " + setAside(file).filename().string();
    } catch (const std::runtime_error& error) {
        fate += fmt::format(" ({})", error.what());
    }
    if (present(file)) untouchable_.insert(file);
    tell(fmt::format("The controls in {} cannot be read, and the file {}. {}", file.filename().string(), fate, why));
}

std::optional<ControlProfile> ProfileStore::load(const std::string& name) {
    if (const auto held = held_.find(name); held != held_.end()) return held->second;
    const std::filesystem::path file = fileOf(name);
    if (folder_.empty() || !present(file) || untouchable_.contains(file)) return std::nullopt;
    try {
        return readControlProfile(JsonValue::read(file));
    } catch (const InputError& error) {
        refuse(file, error.what());
        return std::nullopt;
    }
}

std::string ProfileStore::lastName() {
    if (folder_.empty() || !present(indexFile()) || untouchable_.contains(indexFile())) return "";
    try {
        const JsonValue top = JsonValue::read(indexFile());
        requireFormat(top, 1);
        top.allowKeys({"format", "profile"});
        const std::string& name = top["profile"].text();
        if (name.find_first_of("/\\") != std::string::npos) top["profile"].mustBe("a profile's name, not a path");
        return name;
    } catch (const InputError& error) {
        refuse(indexFile(), error.what());
        return "";
    }
}

ControlProfile ProfileStore::loadLast() {
    const std::string usual = ControlProfile{}.name, last = lastName();
    if (std::optional<ControlProfile> profile = load(last.empty() ? usual : last)) return std::move(*profile);
    return {.name = freeName(usual)};
}

std::string ProfileStore::freeName(const std::string& stem) const {
    std::string name = stem;
    for (int number = 2; held_.contains(name) || (!folder_.empty() && present(fileOf(name))); ++number)
        name = fmt::format("{} {}", stem, number);
    return name;
}

bool ProfileStore::mayWrite(const std::filesystem::path& file) const {
    return !folder_.empty() && !onlyLook_ && !untouchable_.contains(file);
}

bool ProfileStore::write(const std::filesystem::path& file, const std::string& text) {
    if (!mayWrite(file)) return false;
    try {
        writeWhole(file, text);
        return true;
    } catch (const std::runtime_error& error) {
        tell(fmt::format("The controls were not saved: {}. They hold until you quit.", error.what()));
        return false;
    }
}

bool ProfileStore::save(const ControlProfile& profile) {
    held_.erase(profile.name);
    load(profile.name);  // somebody may have damaged it by hand since it was read
    if (!mayWrite(fileOf(profile.name))) return false;
    const bool written = write(fileOf(profile.name), textOf(profile));
    if (!written) held_.emplace(profile.name, profile);
    remember(profile.name);
    return written;
}

void ProfileStore::saveHeld() {
    if (held_.empty()) return;
    const std::string current = current_;
    for (const auto& [name, profile] : std::exchange(held_, {})) save(profile);
    remember(current);
}

// The next start must not look for a file that could not be made.
void ProfileStore::remember(const std::string& name) {
    current_ = name;
    if (held_.contains(name) && !present(fileOf(name))) return;
    if (lastName() != name) write(indexFile(), fmt::format("{{\"format\": 1, \"profile\": {}}}\n", asJsonText(name)));
}

void ProfileStore::remove(const std::string& name) {
    held_.erase(name);
    if (onlyLook_ || !load(name)) return;
    std::error_code error;
    std::filesystem::remove(fileOf(name), error);
    if (error) tell(fmt::format("{} was not removed: {}", fileOf(name).string(), error.message()));
}

}  // namespace berm
