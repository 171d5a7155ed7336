#pragma once

#include "app/cli/cli.h"

/* The action `train` of `limpet-cli cascade`. */
extern const LmpCommand lmp_action_train;
