#pragma once

// Finds the start tags in lines of XML that may have no root, no end, or other text among them.

#include <functional>
#include <memory>

#include "validators/read/xml_element.h"

struct XML_ParserStruct;

namespace gcsmith {

class XmlStream {
 public:
  static constexpr int deepest = 100;

  using OnElement = std::function<void(const XmlElement&)>;
  // For a line that is not well-formed. Reading goes on with the next.
  using OnBadLine = std::function<void(std::int64_t line, std::string_view text)>;

  XmlStream(OnElement on_element, OnBadLine on_bad_line);
  XmlStream(const XmlStream&) = delete;
  XmlStream& operator=(const XmlStream&) = delete;

  // Whole lines, the first of which has that number.
  void read(std::string_view lines, std::int64_t first_line);
  [[nodiscard]] bool is_too_deep() const { return depth_ > deepest; }

 private:
  void restart(std::int64_t next_line);

  OnElement on_element_;
  OnBadLine on_bad_line_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::int64_t first_line_ = 0;  // that this parser was given
  int depth_ = 0;
};

}  // namespace gcsmith
