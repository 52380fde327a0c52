//! A raw command buffer, dressed as a model so that it runs the way one does.

use super::memory::Addressing;
use super::network::Network;
use super::{Model, ModelOptions, Routine, Section, TensorSpec};
use crate::DType;
use crate::formats::cvimodel::{GlobalAddress, REGIONS, SHARED};
use crate::hw::machine::Program;

impl Model {
    /// A model whose one input and one output, both `memory`, are an image of `size` bytes.
    ///
    /// `bases` are the first base registers, as offsets into the image; the rest are 0. A fault
    /// shows when it runs.
    pub(crate) fn raw(
        program: Program,
        size: usize,
        bases: &[usize],
        options: ModelOptions,
    ) -> Self {
        let image = |is_input| TensorSpec {
            name: "memory".into(),
            dtype: DType::U8,
            shape: [1, 1, 1, size],
            place: GlobalAddress { region: SHARED, offset: 0 },
            stored_scale: None,
            is_input,
            overwritten: false,
            pixel_format: None,
            padding: None,
            advice: Default::default(),
        };
        let mut regions = [0; REGIONS];
        regions[SHARED] = size;
        let chip = program.chip();
        let section = Section {
            name: "cmdbuf".into(),
            is_dmabuf: false,
            was_compressed: false,
            program: Ok(program),
        };
        let network = Network {
            sections: vec![section],
            routines: vec![Routine::Tpu(0)],
            tensors: Vec::new(),
            inputs: vec![image(true)],
            outputs: vec![image(false)],
            regions,
            addressing: Addressing::Flat(bases.to_vec()),
            overreads: Vec::new(),
            names: Default::default(),
            may_race: Default::default(),
        };
        Self::without_file(chip, network, options)
    }
}
