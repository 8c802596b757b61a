// Work in child processes, so that a crash ends only its own part of it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace berm::batch {

// That this process may use, as taskset or Slurm leave them.
int coreCount();

struct Ending {
    enum class How { answered, failed, outOfMemory, overdue };

    std::size_t tag = 0;
    How how = How::failed;
    std::string text;   // the answer, or what went wrong
    double cpu = 0;     // s
    double memory = 0;  // bytes, at its peak
};

// A child is a fork of this process, which must therefore have no other thread. It starts in a millisecond, and runs
// the same build even if the program's file is replaced. On Linux it dies with this process.
class Children {
public:
    // `stopAsked` says, in any process, whether that one has had a request to stop.
    explicit Children(bool (*stopAsked)());
    ~Children();  // kills those that are left
    Children(const Children&) = delete;
    Children& operator=(const Children&) = delete;

    std::size_t size() const { return children_.size(); }

    // What `work` returns or throws comes back in an Ending. What it prints goes to `log`, or nowhere if that is empty.
    // It is killed after `timeout` s.
    void start(std::size_t tag, const std::function<std::string()>& work, const std::filesystem::path& log,
               double timeout);

    // Returns within a fifth of a second, with those that have ended.
    std::vector<Ending> wait();

    // As by one Ctrl-C, whether or not they have had their own.
    void askToStop() const;

private:
    struct Child {
        std::size_t tag;
        int process, pipe;
        std::chrono::steady_clock::time_point started;
        double timeout;  // s
        bool overdue = false;
        std::string said;
    };

    static Ending reap(Child& child);

    std::vector<Child> children_;
};

}  // namespace berm::batch
