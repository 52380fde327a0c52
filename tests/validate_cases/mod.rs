//! The verdicts of `validate`, the differences that it lets through, and its library form.

mod buffers;
mod corpus;
mod excuses;
mod library;
mod sources;
mod verdicts;
mod whole;

use crate::{Array, Copy};

impl Copy {
    /// Replaces each value of a layer's reference by `change(index, value)`.
    fn change_values(&self, layer: &str, change: impl Fn(usize, f32) -> f32) {
        self.edit_reference(|arrays| {
            let array = arrays.get_mut(layer).unwrap();
            let values = array.to_floats().into_iter().enumerate();
            *array = Array::floats(&array.shape, values.map(|(at, value)| change(at, value)));
        });
    }
}

/// The nearest value towards zero that bf16 holds.
fn as_bf16(value: f32) -> f32 {
    f32::from_bits(value.to_bits() & !0xffff)
}
