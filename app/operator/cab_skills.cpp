#include "app/operator/skill.hpp"

namespace berm {

std::unique_ptr<Skill> makeCabSkill(const Assignment& /*task*/) {
    return nullptr;
}

}  // namespace berm
