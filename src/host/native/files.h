// The native runner's files. A failure is printed to standard error, and gives false.
#ifndef JOY_HOST_NATIVE_FILES_H
#define JOY_HOST_NATIVE_FILES_H

#include "core/json/spelling.h"

// An errno in words. The usual ones come out as in Node, so that both runners print the same.
JoyShortText joy_reason_text(int reason);

// Stops one byte past the size limit of documents, which is enough for their reader to refuse it.
bool joy_read_document_file(const char *name, JoyBytes *bytes);

// The same, but it prints nothing and gives an errno or 0.
int joy_try_document_file(const char *name, JoyBytes *bytes);

bool joy_read_recording_file(const char *name, JoyBytes *bytes);

bool joy_write_file(const char *name, const JoyBytes *bytes);
bool joy_write_standard_output(const JoyBytes *bytes);

#endif
