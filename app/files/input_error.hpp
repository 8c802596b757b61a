#pragma once

#include <stdexcept>

namespace berm {

// A mistake in a file or on the command line. The program prints it and exits 2; any other exception exits 1.
// The message names the file, the key or line, and what is allowed.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace berm
