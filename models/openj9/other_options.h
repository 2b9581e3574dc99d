#pragma once

// The options that the model of OpenJ9 does not read. Source: jvminit.h, mmparse.cpp and mminit.cpp.

#include <cstdint>
#include <string_view>

namespace gcsmith::openj9 {

enum class OtherOption : std::uint8_t {
  unrelated,   // to GC
  unmodelled,  // it may bear on GC
  refused,
};

OtherOption classify(std::string_view option);

}  // namespace gcsmith::openj9
