// Linked into each program of a sanitized build. A library that is unloaded loses its name, which a suppression needs,
// and what its globals pointed to looks leaked. So none is.

extern "C" void bermKeepLoaded() {}  // for the linker to ask for

extern "C" int dlclose(void* /*library*/) {
    return 0;
}
