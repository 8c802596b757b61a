// A fixture with records of its own.
#pragma once

#include <gmock/gmock.h>

#include "app/files/input_error.hpp"
#include "app/records/records.hpp"
#include "app/records/samples.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {

inline const std::vector<std::string> kAwkwardNames{"اختبار الاسم",
                                                    "测试名字",
                                                    "परीक्षण नाम",
                                                    "Test 🚜",
                                                    "O'Test \"Q\", Jr; x",
                                                    "<script>alert(1)</script>",
                                                    "'); DROP TABLE trainees;--",
                                                    "=1+1",
                                                    "+1",
                                                    "-1",
                                                    "@SUM(A1)",
                                                    "＝2+2",
                                                    "'quoted",
                                                    "007",
                                                    "1-2",
                                                    "1e5",
                                                    "May 4",
                                                    "TRUE",
                                                    "=\"1\""};

class RecordsFixture : public testing::Test {
protected:
    // With a recording, as the window makes one.
    RecordId attempt(RecordId trainee, double skill, Sitting how = {}, int exercise = 0) {
        how.trainee = trainee;
        how = records.begin(how, "sample");
        std::ofstream(how.recording) << "the recording of "
                                     << records.findTrainee(how.trainee).value_or(Trainee{}).name;
        return records.save(how, sampleScore(exercise, skill));
    }

    std::vector<std::string> names(RecordId classId = 0, Slice slice = {}, const std::string& search = "") {
        std::vector<std::string> found;
        for (const Trainee& trainee : records.trainees(classId, slice, search)) found.push_back(trainee.name);
        return found;
    }

    // The files in the data folder that have this in their names or their bytes.
    std::vector<std::string> filesWith(const std::string& text) const {
        std::vector<std::string> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "data")) {
            const std::string name = entry.path().lexically_relative(folder.path()).string();
            if ((name + (entry.is_regular_file() ? folder.read(name) : "")).find(text) != std::string::npos)
                found.push_back(name);
        }
        return found;
    }

    ScratchFolder folder;
    Records records{folder / "data"};
};

}  // namespace berm
