//! The search that estimates what the solver cannot prove.
