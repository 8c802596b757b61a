// An experiment's result in each of its forms.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "app/hardware/wishes.hpp"
#include "app/lab/result.hpp"

namespace berm::lab {

// A result, and what was asked for.
struct Report {
    std::string experiment, size;
    std::string soil;  // empty for none
    std::uint64_t seed = 0;
    std::string command;  // that makes it again
    double wallTime = 0;  // s
    Result result;
    BackendChoice choice;
    std::string deviceFault;  // empty for none
};

std::string jsonOf(const Report& report);
std::string pageOf(const Report& report);
std::string textOf(const Report& report);  // for a terminal

std::string csvOf(const Table& table);
std::string svgOf(const Plot& plot, bool halfWidth = false);

// For Series::colour. No series takes the second unless it asks.
inline constexpr std::size_t kGreySeries = 7, kPaleSeries = 1000;

// Three or four figures, for people.
std::string rounded(double value);
std::string rounded(const Cell& cell);
std::string headingOf(const Column& column);

// NAME.json, NAME.html, NAME.csv for the figures, NAME-KEY.csv for a table, NAME-plot-KEY.csv, and the attachments.
std::vector<Attachment> filesOf(const Report& report);

// Throws an InputError if the experiment's files cannot be made there. It is for before the run.
void checkFolder(const std::filesystem::path& folder, const std::string& experiment);

// None takes the place of an earlier file until all are written.
void writeReport(const Report& report, const std::filesystem::path& folder);

}  // namespace berm::lab
