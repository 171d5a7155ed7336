/* Tells a file's format from its text. */
#pragma once

#include "core/annotation/formats/read/reader.h"

/* LMP_SYNTAX_UNKNOWN for a table, whose rows tell which it is. */
LmpSyntax lmp_sniff (const char *text);
