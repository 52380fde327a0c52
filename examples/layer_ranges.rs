//! Prints the range of each layer while an inference runs.

use qdmsim::{Layer, LayerCapture, Model, Result, Tensor, TensorInfo};

fn print_range(layer: Layer) {
    let real = layer.dequantize().expect("a layer's own size is within the limits");
    if let Some(values) = real.as_slice::<f32>() {
        let low = values.iter().copied().fold(f32::INFINITY, f32::min);
        let high = values.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        println!("{:24} {low:8.3} .. {high:.3}", layer.name);
    }
}

fn main() -> Result<()> {
    let model = Model::load("tests/validate_data/tiled.cv180x/net.cvimodel")?;
    let info = TensorInfo::load("tests/validate_data/tiled.cv180x/net_tensor_info.txt")?;
    let capture = LayerCapture::new(&model, Some(&info))?;

    let input = &model.inputs()[0];
    let wave = (0..input.shape().iter().product()).map(|index: usize| (index as f32 / 7.0).sin());
    let x = Tensor::new(input.shape(), &wave.collect::<Vec<_>>())?;
    model.runner()?.observe(&[(input.name(), &x)], &mut capture.observer(print_range))?;
    Ok(())
}
