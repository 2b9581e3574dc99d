#pragma once

// Turns the start tags of OpenJ9's verbose GC log into events. It needs no end tag, so a log may stop
// anywhere.

#include "validators/read/assembler.h"
#include "validators/read/xml_element.h"

namespace gcsmith {

class OpenJ9Reader {
 public:
  explicit OpenJ9Reader(Assembler& events) : events_(events) {}

  // Returns false for an element that it does not know.
  bool read(const XmlElement& element);

  // Whether a line of text begins that log, or a stanza of it.
  static bool is_sign(std::string_view line);
  // What an element that it does not know shows the log to be of, if that is not read.
  static std::string_view unreadable_source(std::string_view element);

 private:
  void read_start(const XmlElement& element);
  void read_attribute(const XmlElement& element);
  void begin_stop(const XmlElement& element);
  void end_stop(const XmlElement& element);
  void gather_headless_pause(Time duration);
  void read_request(const XmlElement& element);
  void begin_collection(const XmlElement& element);
  void end_collection(const XmlElement& element);
  void read_memory(const XmlElement& element);
  void read_operation(const XmlElement& element);
  void read_scavenge(const XmlElement& element);
  void read_concurrent(const XmlElement& element);
  Collection& add_collection(const XmlElement& element);
  Collection* collection() { return events_.collections().empty() ? nullptr : &events_.collections().back(); }

  Assembler& events_;
  Count last_id_;
  Cause cause_ = Cause::unknown;
  Usage PoolChange::*side_ = nullptr;  // that the sizes being read belong to
  bool is_concurrent_ = false;         // the next operation is no part of a pause
  bool is_initializing_ = false, has_started_ = false;
};

}  // namespace gcsmith
