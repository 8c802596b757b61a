#include "app/operator/skill.hpp"

namespace berm {

std::unique_ptr<Skill> makeHandlingSkill(const Assignment& /*task*/) {
    return nullptr;
}

}  // namespace berm
