//! Any model file. One that loads is run too, unless it is large.

#![no_main]

use qdmsim::{Model, ModelOptions, Tensor};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ModelOptions::default();
    options.ignore_checksum = true;
    let Ok(model) = Model::from_bytes(bytes.to_vec(), options) else { return };
    if model.size_for_fuzzing() > 1 << 22 {
        return;
    }
    let ones = |spec: &qdmsim::TensorSpec| {
        let size = spec.shape().iter().product::<usize>() * spec.dtype().size();
        Tensor::from_bytes(spec.dtype(), spec.shape(), &vec![1; size]).unwrap()
    };
    let tensors: Vec<_> = model.inputs().iter().map(ones).collect();
    let inputs: Vec<_> = model.inputs().iter().map(|spec| spec.name()).zip(&tensors).collect();
    model.run(&inputs).ok();
});
