#pragma once

namespace berm {

// Throws an InputError if a variable that steers the drawing has a value that is not allowed.
void checkDrawingEnvironment();

}  // namespace berm
