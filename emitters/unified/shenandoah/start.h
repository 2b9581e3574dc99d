#pragma once

// What Shenandoah says as the JVM starts, in this order. "Using Shenandoah" follows its choices.

#include "emitters/unified/decorated_text.h"

namespace gcsmith {

void print_shenandoah_arguments(DecoratedText& log, const JvmSetup& setup);
void print_shenandoah_choices(DecoratedText& log, const JvmSetup& setup);
void print_shenandoah_readiness(DecoratedText& log, const JvmSetup& setup);
void print_shenandoah_block(DecoratedText& log, const JvmSetup& setup);

}  // namespace gcsmith
