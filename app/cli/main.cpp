// Turns a command's outcome into an exit status.
#include <cstdio>
#include <new>

#include "app/cli/parser.hpp"
#include "app/files/input_error.hpp"
#include "app/files/std_error.hpp"

namespace berm {
namespace {

int report(const char* problem, int status) {
    printAside(problem);
    return status;
}

}  // namespace
}  // namespace berm

int main(int argc, char** argv) {
    try {
        const int status = berm::parseCommandLine({argc > 0 ? argv + 1 : argv, argv + argc}).run();
        const bool written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
        return written ? status : berm::report("the standard output cannot be written", 1);
    } catch (const berm::InputError& error) {
        return berm::report(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return berm::report("out of memory", 1);
    } catch (const std::exception& error) {
        return berm::report(error.what(), 1);
    }
}
