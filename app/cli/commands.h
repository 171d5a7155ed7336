/* The commands of limpet-cli. Each is defined in the file of its name. */
#pragma once

#include "app/cli/cli.h"

extern const LmpCommand lmp_command_track, lmp_command_render, lmp_command_info, lmp_command_frame;
extern const LmpCommand lmp_command_anonymize, lmp_command_fill, lmp_command_review;
extern const LmpCommand lmp_command_export, lmp_command_import, lmp_command_evaluate,
    lmp_command_restore;
extern const LmpCommand lmp_command_plot;
extern const LmpCommand lmp_command_detect, lmp_command_cascade, lmp_command_smooth;
extern const LmpCommand lmp_command_sweep, lmp_command_train; /* the latter is under `cascade` */
extern const LmpCommand lmp_command_devices, lmp_command_cameras, lmp_command_models;
