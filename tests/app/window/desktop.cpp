#include "tests/app/window/desktop.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>

namespace berm {

bool eventually(const std::function<bool()>& condition) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(3);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& folder) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe for " + command.front());
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("no process for " + command.front());
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        if (chdir(folder.c_str()) == 0) execvp(arguments.front(), arguments.data());
        _exit(127);
    }
    close(ends[1]);
    output_ = ends[0];
}

Process::~Process() {
    if (id_ > 0) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
    close(output_);
}

std::string Process::readLine() const {
    std::string line;
    for (char c = 0; c != '\n' && read(output_, &c, 1) == 1;) line += c;
    return line;
}

void Process::signal(int number) const {
    if (id_ > 0) kill(id_, number);
}

Process::Result Process::wait() {
    Result result;
    for (std::string line = readLine(); !line.empty(); line = readLine()) result.output += line;
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = 0;
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return result;
}

Desktop::Desktop() {
    std::string pattern = std::filesystem::temp_directory_path() / "berm-window-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;

    // The server picks a free display, and prints its number once it is ready.
    server_ = std::make_unique<Process>(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                                 "800x600x24", "-noreset", "-nolisten", "tcp"},
                                        folder_);
    std::string line = server_->readLine();
    while (!line.empty() && std::isdigit(line.front()) == 0) line = server_->readLine();
    if (line.empty()) throw std::runtime_error("Xvfb did not start. On Debian: sudo apt install xvfb");
    setenv("DISPLAY", (":" + std::to_string(std::stoi(line))).c_str(), 1);

    // A graphics card's driver may not be able to present to Xvfb.
    setenv("BERM_DEVICE", "llvmpipe", 1);

    setenv("BERM_CONFIG_DIR", (folder_ / "config").c_str(), 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

Desktop::~Desktop() {
    unsetenv("DISPLAY");
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    const Process::Result result = Process(arguments, folder_).wait();
    if (result.status != 0) throw std::runtime_error("xdotool failed, or is not installed: " + result.output);
    return result.output;
}

std::string Desktop::focusBerm() const {
    std::string id;
    const bool shown = eventually([&] {
        const Process::Result found =
            Process({"xdotool", "search", "--onlyvisible", "--name", "^Berm"}, folder_).wait();
        if (found.status == 127) throw std::runtime_error("xdotool is missing. On Debian: sudo apt install xdotool");
        id = found.output.substr(0, found.output.find('\n'));
        return found.status == 0;
    });
    if (!shown) throw std::runtime_error("Berm's window did not open");
    xdotool({"windowfocus", "--sync", id});
    return id;
}

PixelSize pngSize(const std::filesystem::path& file) {
    std::array<unsigned char, 24> header{};
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(header.data()), header.size());
    return {header[18] * 256 + header[19], header[22] * 256 + header[23]};
}

}  // namespace berm
