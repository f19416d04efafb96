// Diagonalising an inertia tensor.
#ifndef JOY_GEOMETRY_PRINCIPAL_AXES_H
#define JOY_GEOMETRY_PRINCIPAL_AXES_H

#include "core/vector.h"

// For a symmetric tensor T, which is overwritten with diag(moments), gives the rotation R for which
// T = R diag(moments) R^T. A tensor that is diagonal already gives exactly the identity.
JoyQuat joy_principal_axes(double tensor[3][3]);

#endif
