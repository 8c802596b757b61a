#pragma once

#include <cpl_error.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace berm {

// While one lives, what GDAL has to say on this thread comes here, and not to the terminal.
class GdalComplaints {
public:
    GdalComplaints() { CPLPushErrorHandlerEx(hear, this); }
    ~GdalComplaints() { CPLPopErrorHandler(); }
    GdalComplaints(const GdalComplaints&) = delete;
    GdalComplaints& operator=(const GdalComplaints&) = delete;

    // Throws the first failure, which is the cause of the others.
    void require(bool good, const char* otherwise = "GDAL gives no reason") const {
        if (!good) throw std::runtime_error(failure_.empty() ? otherwise : failure_);
    }

    // The libraries only warn of these, and go on with what is left.
    void requireNothingMissing() const {
        if (cutShort_) throw std::runtime_error("it ends too soon");
    }

    void requireAllWritten() const {
        if (noRoom_) throw std::runtime_error("there is not enough memory to pack the GeoTIFF");
    }

private:
    static void CPL_STDCALL hear(CPLErr level, CPLErrorNum number, const char* message) {
        auto& self = *static_cast<GdalComplaints*>(CPLGetErrorHandlerUserData());
        const std::string_view text = message;
        for (const char* sign : {"IO error during reading", "Premature end of JPEG", "Can not read TIFF directory"}) {
            if (text.find(sign) != std::string_view::npos) self.cutShort_ = true;
        }
        if (level < CE_Failure) return;
        if (number == CPLE_OutOfMemory || number == CPLE_FileIO || text.find("dirty block") != std::string_view::npos)
            self.noRoom_ = true;
        if (!self.failure_.empty()) return;
        const std::size_t colon = text.rfind(':');  // the names of files and functions come first
        for (const char c : text.substr(colon == std::string_view::npos ? 0 : colon + 1, 200)) {
            if (c > ' ' || (c == ' ' && !self.failure_.empty())) self.failure_ += c;
        }
    }

    std::string failure_;
    bool cutShort_ = false, noRoom_ = false;
};

}  // namespace berm
