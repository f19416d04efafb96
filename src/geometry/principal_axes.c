// Jacobi's method: each turn about one axis clears the product of the other two.
#include "geometry/principal_axes.h"

// Convergence is quadratic, and five sweeps are the most that doubles can use.
enum { SWEEPS = 8 };

// A product below this share of its two moments is rounding, and no reason to turn.
#define NEGLIGIBLE_PRODUCT 1e-12

static void turn_about(int k, double tensor[3][3], double turn[4]) {
    int p = (k + 1) % 3;
    int q = (k + 2) % 3;
    double product = tensor[p][q];
    if (fabs(product) <= NEGLIGIBLE_PRODUCT * (fabs(tensor[p][p]) + fabs(tensor[q][q]))) {
        return;
    }
    // The smaller root of tan^2 + 2 cot(2 angle) tan = 1.
    double cotangent = (tensor[p][p] - tensor[q][q]) / (2.0 * product);
    double tangent =
        copysign(1.0, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1.0));
    double cosine = 1.0 / sqrt(tangent * tangent + 1.0);
    double sine = tangent * cosine;
    double with_p = tensor[k][p];
    double with_q = tensor[k][q];
    tensor[p][p] += tangent * product;
    tensor[q][q] -= tangent * product;
    tensor[p][q] = tensor[q][p] = 0.0;
    tensor[k][p] = tensor[p][k] = cosine * with_p + sine * with_q;
    tensor[k][q] = tensor[q][k] = cosine * with_q - sine * with_p;

    double half_cosine = sqrt(0.5 + 0.5 * cosine);
    double half_sine = 0.5 * sine / half_cosine;
    double old[4] = {turn[0], turn[1], turn[2], turn[3]};
    turn[k] = half_cosine * old[k] + half_sine * old[3];
    turn[p] = half_cosine * old[p] + half_sine * old[q];
    turn[q] = half_cosine * old[q] - half_sine * old[p];
    turn[3] = half_cosine * old[3] - half_sine * old[k];
}

JoyQuat joy_principal_axes(double tensor[3][3]) {
    double turn[4] = {0.0, 0.0, 0.0, 1.0};
    for (int i = 0; i < 3 * SWEEPS; i++) {
        turn_about(i % 3, tensor, turn);
    }
    return (JoyQuat){(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]};
}
