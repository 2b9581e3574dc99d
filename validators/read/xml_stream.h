#pragma once

// Finds the start tags in lines of XML that may have no root, no end, or other text among them.

#include <functional>
#include <pugixml.hpp>

#include "validators/read/xml_element.h"

namespace gcsmith {

class XmlStream {
 public:
  using OnElement = std::function<void(const XmlElement&)>;
  // For a line that is not well-formed. Reading goes on with the next.
  using OnBadLine = std::function<void(std::int64_t line, std::string_view text)>;

  XmlStream(OnElement on_element, OnBadLine on_bad_line)
      : on_element_(std::move(on_element)), on_bad_line_(std::move(on_bad_line)) {}

  // Whole lines, the first of which has that number.
  void read(std::string_view lines, std::int64_t first_line);

 private:
  std::size_t read_piece(std::string_view piece);
  void report_elements(std::string_view text);

  OnElement on_element_;
  OnBadLine on_bad_line_;
  pugi::xml_document document_;
  std::string copy_;
  XmlElement element_;
};

}  // namespace gcsmith
