//! Tests of the machine through descriptors. The recorded cases run through `qdmsim check`.

mod assemble;
mod behaviour;
mod equivalence;
mod generate;
mod prepared;
mod refusals;
mod rules;
mod timing;
