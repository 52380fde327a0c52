//! One layer's requantization as a vector file.

use super::audit::{ChannelAudit, StageAudit};
use super::finding::FindingKind;
use super::report::ValidateReport;
use crate::error::bail;
use crate::hw::machine::Mode;
use crate::hw::requantize;
use crate::num::Rounding;
use crate::ops::{Op, Params, Value};
use crate::vectors::writer::{NewCase, NewFile};
use crate::{Channel, DType, Result, Tensor, names};

impl ValidateReport {
    /// A `requantize` case for each output stage of the layer whose accumulators were kept.
    pub(crate) fn vector_file(&self, layer: &str) -> Result<NewFile> {
        let stages: Vec<_> = self.audit.iter().filter(|stage| stage.layer == layer).collect();
        if stages.is_empty() {
            let audited = self.audit.iter().map(|stage| &stage.layer[..]);
            let mut known: Vec<_> = self.layer_names.iter().map(String::as_str).collect();
            if known.contains(&layer) {
                bail!(
                    "layer `{layer}` exists but does not requantize, so there is nothing to save"
                );
            }
            known.extend(audited.filter(|name| !self.layer_names.iter().any(|it| it == name)));
            return Err(names::unknown("layer", layer, &known));
        }
        let mut cases = Vec::new();
        for stage in stages.into_iter().filter(|stage| stage.fits_the_op()) {
            // Channels share one tensor if each saw equally many accumulators.
            for rows in stage.channels.chunk_by(|a, b| a.sums.len() == b.sums.len()) {
                let name = match cases.len() {
                    0 => layer.to_owned(),
                    earlier => format!("{layer}-{}", earlier + 1),
                };
                cases.push(self.case(name, stage, rows)?);
            }
        }
        if cases.is_empty() {
            bail!("`{layer}` has no 8-bit output stage that `requantize` can express");
        }
        let description = format!(
            "Layer {layer} of {}. x holds its accumulators by channel, in the order computed; y \
             came from qdmsim's model of the chip.",
            self.origins.model
        );
        Ok(NewFile { description, generated: Vec::new(), cases })
    }

    /// What a user who saves a wrong layer's requantization must know of that file.
    pub(crate) fn requantization_remark(&self, layer: &str) -> String {
        use FindingKind::*;
        let summary = format!("the requantization of `{layer}`");
        let own = self.findings.iter().filter(|it| it.layer() == Some(layer));
        let Some(mismatch) = own.filter_map(|it| it.mismatch.as_ref()).next() else {
            return summary;
        };
        let is_inside = |kind: &&FindingKind| matches!(kind, OutOfRange | Multiplier | Wrap);
        let why = match mismatch.causes.iter().find(|kind| !is_inside(kind)) {
            Some(cause) => Some(format!("its cause is the `{}`", cause.name())),
            None => (mismatch.sums_are_wrong && mismatch.causes.is_empty()).then(|| {
                "no bias, multiplier or shift of its last output stage would give the reference"
                    .into()
            }),
        };
        let verdict = match why {
            Some(why) => format!("The fault is not in the requantization: {why}"),
            None => "The fault may be in its parameters".into(),
        };
        format!(
            "{summary}. {verdict}. The file follows the chip and passes `check`; a saved case would \
             show the failure"
        )
    }

    fn case(&self, name: String, stage: &StageAudit, rows: &[ChannelAudit]) -> Result<NewCase> {
        let (mode, relu, unsigned) = match stage.mode {
            Mode::Qdm { relu } => ("qdm", relu, false),
            Mode::Shift(shift) => ("shift", shift.relu, shift.unsigned),
        };
        let output = if stage.limits.min < 0 { DType::I8 } else { DType::U8 };
        let mut params = Params::default()
            .with("mode", Value::Word(mode))
            .with_list("rshift", rows.iter().map(|row| row.rshift))
            .with_list("bias", rows.iter().map(|row| row.bias))
            .with("relu", Value::Flag(relu))
            .with("output", Value::Word(output.name()))
            .with_number("axis", 1);
        if mode == "qdm" {
            params = params.with_list("multiplier", rows.iter().filter_map(|row| row.multiplier));
        }
        let results = rows.iter().flat_map(|row| {
            let channel = Channel {
                bias: row.bias,
                multiplier: row.multiplier.unwrap_or(0),
                rshift: row.rshift,
            };
            row.sums.iter().map(move |&sum| match stage.mode {
                Mode::Qdm { relu } => {
                    requantize::qdm(sum, channel, relu, stage.limits, &mut ()) as u8
                }
                Mode::Shift(shift) => requantize::shift(sum, 0, shift, stage.limits, &mut ()) as u8,
            })
        });
        let shape = [1, rows.len(), rows[0].sums.len()];
        let x =
            Tensor::new(&shape, &rows.iter().flat_map(|row| row.sums.clone()).collect::<Vec<_>>())?;
        Ok(NewCase {
            name,
            semantics: Op::named("requantize")?.semantics_named(self.chip.name())?,
            params,
            inputs: vec![if unsigned { x.reinterpret(DType::U32) } else { x }],
            expected: vec![Tensor::from_bytes(output, &shape, &results.collect::<Vec<_>>())?],
        })
    }
}

impl StageAudit {
    /// The op has neither 16-bit results nor the shift that rounds down.
    fn fits_the_op(&self) -> bool {
        let floors =
            matches!(self.mode, Mode::Shift(it) if it.rounding == Rounding::Floor && it.bits > 0);
        self.limits.max < 256 && !floors
    }
}
