//! Validates a model against tensors in memory: `cargo run --example validate`.

use qdmsim::verify::{ValidateOptions, validate};
use qdmsim::{Control, Judged, Model, Tensor, Verdict};

fn main() -> qdmsim::Result<()> {
    let model = Model::load("testvectors/models/conv3x3.cv180x/model.cvimodel")?;
    let (input, output) = (&model.inputs()[0], &model.outputs()[0]);
    let ramp = (0..input.shape().iter().product()).map(|at: usize| (at % 17) as f32 / 8.0 - 1.0);
    let x = Tensor::new(input.shape(), &ramp.collect::<Vec<_>>())?;
    let inputs = [(input.name(), &x)];

    // Your compiler's interpreter gives the reference. Here it is the model's own result, with one
    // element changed so that there is something to find.
    let mut bytes = model.run(&inputs)?.outputs[0].1.bytes().to_vec();
    bytes[200] ^= 4;
    let y = Tensor::from_bytes(output.dtype(), output.shape(), &bytes)?;
    let reference = [(input.name(), &x), (output.name(), &y)];

    let options = ValidateOptions::default();
    let report = validate(&model, &inputs, Some(&reference), &options, Control::default())?;
    for finding in report.findings() {
        println!("{finding}; channels {:?}", finding.channels());
    }
    assert_eq!(report.verdict(), Verdict::Differs);
    Ok(())
}
