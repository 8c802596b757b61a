#include "app/records/reports.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "app/files/input_error.hpp"
#include "app/records/report_pages.hpp"
#include "app/scenario/user_files.hpp"

#ifdef _WIN32
#include <windows.h>
// It needs windows.h before it.
#include <shellapi.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace berm {
namespace {

namespace fs = std::filesystem;

template <class Entry>
Entry present(const std::optional<Entry>& entry, const char* kind, RecordId id) {
    if (!entry) throw InputError(fmt::format("there is no {}{}", kind, id));
    return *entry;
}

}  // namespace

std::string reportHtml(Records& records, ReportOn subject, RecordId id) {
    if (subject == ReportOn::attempt)
        return html::attemptPage(records, present(records.findAttempt(id), "attempt ", id));
    if (subject == ReportOn::trainee)
        return html::traineePage(records, present(records.findTrainee(id), "trainee #", id));
    return html::classPage(records,
                           id == 0 ? ClassEntry{0, "All trainees"} : present(records.findClass(id), "class #", id));
}

// No file is named after a person, and all that shows one lies where erasing them will find it.
fs::path writeReport(Records& records, ReportOn subject, RecordId id) {
    const std::string page = reportHtml(records, subject, id);
    fs::path file = reportsFolder(records.folder());
    if (subject == ReportOn::attempt) {
        file /= fs::path(records.folderName(present(records.findAttempt(id), "attempt ", id).trainee)) /
                fmt::format("attempt-{}.html", id);
    } else if (subject == ReportOn::trainee) {
        file /= fs::path(records.folderName(id)) / "trainee.html";
    } else {
        file /= fs::path(kClassReports) / (id == 0 ? "all.html" : fmt::format("class-{}.html", id));
    }
    writeWhole(file, page);
    return file;
}

bool openOnDesktop(const fs::path& file) {
    if (std::getenv("BERM_NO_BROWSER") != nullptr) return false;
#ifdef _WIN32
    return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", file.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
           32;
#else
    std::string opener = "xdg-open", name = fs::absolute(file).string();
    const std::array<char*, 3> words{opener.data(), name.data(), nullptr};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], &quiet, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (error == 0) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return error == 0;
#endif
}

}  // namespace berm
