//! `detectionoutput`: Caffe's layer for SSD, as the x86 build of the runtime computes it.

use super::{Detection, corners, gather, ordered, shared};
use crate::Result;
use crate::error::bail;
use crate::formats::cvimodel::Call;
use crate::runtime::cpu::{Function, Quirks, floats, item, operands, order};

struct Detector {
    classes: usize,
    background: i32,
    /// One box for each prior serves all classes.
    shares_boxes: bool,
    /// How many boxes of a class enter suppression.
    per_class: usize,
    keep: usize,
    threshold: f32,
    overlap_limit: f32,
}

pub(in crate::runtime::cpu) fn prepare(call: &Call) -> Result<Function> {
    let (([], y), arguments) = (operands(call)?, &call.arguments);
    let named = ["mbox_loc", "mbox_conf", "mbox_priorbox"]
        .map(|part| call.inputs.iter().position(|input| input.name.contains(part)));
    let order = match named {
        [Some(deltas), Some(scores), Some(priors)] => [deltas, scores, priors],
        _ => ordered(call, |_| ())?.0,
    };
    let code = arguments.text("code_type")?;
    if code != "CENTER_SIZE" {
        bail!(Unsupported: "code type `{code}` is not modelled; the vendor's runtime aborts on it");
    }
    let detector = Detector {
        classes: arguments.size("num_classes")?,
        background: arguments.integer("background_label_id")?,
        shares_boxes: arguments.flag("share_location")?,
        per_class: arguments.count("top_k")?,
        keep: arguments.size("keep_top_k")?,
        threshold: arguments.real("confidence_threshold")?,
        overlap_limit: arguments.real("nms_threshold")?,
    };
    let [deltas, scores, priors] = order.map(|position| &call.inputs[position]);
    let (batch, count) = (deltas.shape[0], priors.shape[2] / 4);
    floats(deltas, &[batch, count, detector.boxes_per_prior(), 4])?;
    floats(scores, &[batch, count, detector.classes])?;
    floats(priors, &[priors.shape[0], 2, count, 4])?;
    floats(y, &[batch, detector.keep, 7])?;

    // The runtime files shared boxes under class -1, and skips the background's.
    let skips_all = detector.shares_boxes && detector.background == -1;
    let function = Function::new(move |inputs, outputs, quirks| {
        let [deltas, scores, priors] = order.map(|position| &inputs[position]);
        let priors = &priors.view::<f32>().as_chunks().0[..2 * count];
        let rows = outputs[0].view_mut::<f32>().as_chunks_mut::<7>().0;
        rows.fill([-1.0; 7]);
        let mut used = 0;
        for n in (0..batch).filter(|_| !(skips_all && quirks == Quirks::Vendor)) {
            let deltas = item(deltas, n, batch).as_chunks().0;
            for found in detector.detect(deltas, item(scores, n, batch), priors)? {
                let Detection { bounds: [left, top, right, bottom], class, score } = found;
                rows[used] = [n as f32, class as f32, score, left, top, right, bottom];
                used += 1;
            }
        }
        if used == 0 {
            (0..batch).for_each(|n| rows[n][0] = n as f32);
        }
        Ok(())
    });
    Ok(function
        .suspect_if(skips_all, "the vendor's runtime finds nothing without a background class"))
}

impl Detector {
    fn boxes_per_prior(&self) -> usize {
        if self.shares_boxes { 1 } else { self.classes }
    }

    /// One image's boxes, by class and then by falling score. `priors` ends with their variances.
    fn detect(
        &self,
        deltas: &[[f32; 4]],
        scores: &[f32],
        priors: &[[f32; 4]],
    ) -> Result<Vec<Detection>> {
        let (priors, variances) = priors.split_at(priors.len() / 2);
        let mut kept: Vec<Detection> = Vec::new();
        for class in (0..self.classes).filter(|&class| class as i32 != self.background) {
            let scores = scores[class..].iter().copied().step_by(self.classes).enumerate();
            let mut best: Vec<_> = scores.filter(|&(_, score)| score > self.threshold).collect();
            if self.per_class < best.len() {
                order::sort_best(&mut best, self.per_class, |it| it.1);
            } else {
                order::sort(&mut best, |it| it.1);
            }
            let first = kept.len();
            for (prior, score) in gather(best.into_iter().take(self.per_class))? {
                let own = self.boxes_per_prior();
                let bounds =
                    decode(priors[prior], variances[prior], deltas[prior * own + class % own])?;
                if kept[first..].iter().all(|other| self.are_apart(bounds, other.bounds)) {
                    kept.push(Detection { bounds, class, score });
                }
            }
        }
        if kept.len() > self.keep {
            order::sort(&mut kept, |it| it.score);
            kept.truncate(self.keep);
            kept.sort_by_key(|it| it.class);
        }
        Ok(kept)
    }

    fn are_apart(&self, a: [f32; 4], b: [f32; 4]) -> bool {
        let area = |[left, top, right, bottom]: [f32; 4]| (right - left) * (bottom - top);
        let ([width, height], limit) = (shared(a, b), self.overlap_limit);
        width < 0.0 || height < 0.0 || width * height * (limit + 1.0) <= (area(a) + area(b)) * limit
    }
}

fn decode(prior: [f32; 4], variance: [f32; 4], delta: [f32; 4]) -> Result<[f32; 4]> {
    let size = [prior[2] - prior[0], prior[3] - prior[1]];
    if !size.iter().all(|&size| size > 0.0) {
        bail!(Model: "the prior box {prior:?} is empty, on which the vendor's runtime aborts");
    }
    let centre = |i: usize| variance[i] * delta[i] * size[i] + (prior[i] + prior[i + 2]) * 0.5;
    let extent = |i: usize| (variance[i + 2] * delta[i + 2]).exp() * size[i];
    Ok(corners([centre(0), centre(1), extent(0), extent(1)]))
}
