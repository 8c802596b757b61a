#include "app/run/recording_place.hpp"

#include <fmt/core.h>

#include <fstream>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/recording/recording.hpp"

namespace berm {

namespace fs = std::filesystem;

namespace {

bool isWhole(const fs::path& file) {
    try {
        return Recording::open(file)->ending == Recording::Ending::finished;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

RecordingPlace::RecordingPlace(fs::path file, const Scenario& scenario) : file_(std::move(file)) {
    if (file_.empty()) return;
    std::error_code error;
    const Sources none;
    for (const auto& [name, bytes] : (scenario.sources ? *scenario.sources : none).files) {
        if (fs::equivalent(file_, name, error))
            throw InputError(name + ": the recording would replace this input; give --record another name");
    }
    if (!fs::is_regular_file(fs::symlink_status(file_, error)) || !std::ofstream(file_, std::ios::app)) return;
    // If one is waiting already, the file is what another unfinished run left, unless it has been put there since.
    fs::path earlier = fs::path(file_) += ".earlier";
    if (fs::exists(earlier, error) && isWhole(file_)) {
        for (int number = 2; fs::exists(earlier, error); ++number)
            earlier = fs::path(file_) += fmt::format(".earlier-{}", number);
    }
    if (!fs::exists(earlier, error) && !fs::is_empty(file_, error)) fs::rename(file_, earlier, error);
    if (fs::exists(earlier, error)) earlier_ = earlier;
}

RecordingPlace::~RecordingPlace() {
    std::error_code error;
    if (!earlier_.empty() && (!fs::exists(file_, error) || fs::is_empty(file_, error)))
        fs::rename(earlier_, file_, error);
}

void RecordingPlace::dropEarlier() {
    if (std::error_code ignored; !earlier_.empty()) fs::remove(std::exchange(earlier_, {}), ignored);
}

void RecordingPlace::dropEarlierIfWhole() {
    if (!earlier_.empty() && isWhole(file_)) dropEarlier();
}

std::string RecordingPlace::whatIsKept() const {
    if (file_.empty()) return "";
    return fmt::format(" The recording so far is {}{}.", file_.string(),
                       earlier_.empty() ? "" : ", and the one that it replaces is " + earlier_.string());
}

}  // namespace berm
