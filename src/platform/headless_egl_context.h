#pragma once

namespace celview {

/// A surfaceless OpenGL 3.3 core context, current on the constructing thread.
class HeadlessEglContext {
public:
    HeadlessEglContext();
    ~HeadlessEglContext();
    HeadlessEglContext(const HeadlessEglContext&) = delete;
    HeadlessEglContext& operator=(const HeadlessEglContext&) = delete;

    using EntryPoint = void (*)();
    /// Returns the address of the OpenGL function `name`.
    static EntryPoint findEntryPoint(const char* name);

private:
    bool createContext(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace celview
