/* Proving that a side can force a lead in pieces. */
#ifndef SOLVER_LEAD_H
#define SOLVER_LEAD_H

#include "inquiry.h"

/* Sets the proof's status and line, for a claim of the kind CLAIM_LEAD. */
void lead_prove(struct inquiry *inquiry, const struct position *position, const struct claim *claim,
                struct proof *proof);

#endif
