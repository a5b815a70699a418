/* The material proof: that a side can force a lead in pieces. */
#ifndef BACKRANK_SOLVER_MATERIAL_PROOF_H
#define BACKRANK_SOLVER_MATERIAL_PROOF_H

#include "solver/budget.h"

/* Sets the proof's status and line, for a claim of the kind CLAIM_LEAD. */
void material_prove(struct budget *budget, const struct position *position,
                    const struct claim *claim, struct proof *proof);

#endif
