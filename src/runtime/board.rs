//! What the runtime that ships with a board cannot load.

use super::{Model, Routine};

impl Model {
    /// Why the stock runtime of a board with this chip would refuse the model, and the remedy.
    ///
    /// It follows the options with which the vendor's sources build that runtime, and was not tried
    /// on a board. The vendor's simulator runs such a model, and so does qdmsim.
    pub fn board_refusal(&self) -> Option<String> {
        let chip = self.chip();
        let mut called: Vec<_> = (self.routines().iter())
            .filter_map(|routine| match routine {
                Routine::Cpu(routine) => Some(routine.call.function.as_str()),
                Routine::Tpu(_) => None,
            })
            .collect();
        called.sort_unstable();
        called.dedup();

        let mut reasons = Vec::new();
        if !chip.runtime_has_cpu_routines() && !called.is_empty() {
            let remedy = match called[..] {
                ["quant"] => "compile with model_deploy's --quant_input",
                _ if called.contains(&"quant") => {
                    "compile with model_deploy's --quant_input, and without the other operators"
                }
                _ => "compile the network without those operators",
            };
            let called = called.join("`, `");
            reasons
                .push(format!("it has no CPU routines, and the model calls `{called}` ({remedy})"));
        }
        if !chip.runtime_has_lz4() && self.header().has_compressed_commands {
            let reason = "it cannot read compressed commands (use the model from before LZ4 \
                          compression)";
            reasons.push(reason.to_owned());
        }
        (!reasons.is_empty())
            .then(|| format!("a stock {chip} runtime refuses this model: {}", reasons.join("; ")))
    }
}
