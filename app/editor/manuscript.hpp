// An exercise file being edited. Values are named by JSON pointers, such as "/machines/0/at". Keys that the editor does
// not know are kept as they are.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/scenario/scenario.hpp"

namespace berm {

class Manuscript {
public:
    // The files that the text names are found from `file`. Throws an InputError if it is not a valid scenario.
    Manuscript(const std::string& text, const std::filesystem::path& file);
    ~Manuscript();
    Manuscript(const Manuscript&) = delete;
    Manuscript& operator=(const Manuscript&) = delete;

    bool has(const std::string& at) const;
    std::size_t count(const std::string& list) const;  // 0 if it is no list
    double number(const std::string& at, double fallback = 0) const;
    bool flag(const std::string& at, bool fallback = false) const;
    std::string text(const std::string& at, const std::string& fallback = "") const;
    Vec2 point(const std::string& at) const { return {number(at + "/0"), number(at + "/1")}; }
    std::string json(const std::string& at) const;

    void setNumber(const std::string& at, double value);
    void setFlag(const std::string& at, bool value);
    void setText(const std::string& at, const std::string& value);  // steps follow a shape that is renamed
    void setPoint(const std::string& at, const Vec2& value);
    void setJson(const std::string& at, const std::string& json);
    std::string insert(const std::string& list, std::size_t before, const std::string& json);  // returns its pointer
    void erase(const std::string& at);  // what names a later machine or prop by its number follows it
    void exchange(const std::string& a, const std::string& b);

    // Ends an edit: it becomes one step of undoing, and is checked. Returns whether there was one.
    bool settle();
    bool undo();
    bool redo();

    // As it last stood when it was valid, and why it is not so now.
    const Scenario& scenario() const;
    const std::string& problem() const;

    // The whole file, as it is saved.
    std::string written() const;

    // The same, but the files beside `file` go by their names alone, so that the folder can be moved.
    std::string writtenFor(const std::filesystem::path& file) const;

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
