//! `validate` from Rust, on values and on paths.

use std::sync::atomic::{AtomicBool, Ordering};

use qdmsim::jobs::{self, ValidateFileOptions};
use qdmsim::verify::{self, FindingKind, LayerStatus, ValidateOptions};
use qdmsim::{Control, ErrorKind, Judged, Model, Render, Tensor, TensorInfo, Verdict};

use crate::*;

#[test]
fn tensors_in_memory_give_what_their_folder_gives() {
    let folder = deploy("groups.cv183x");
    let model = Model::load(folder.join("groups.cvimodel")).unwrap();
    let tensor = |array: &Array| {
        let shape: Vec<_> = array.shape.iter().map(|&size| size as usize).collect();
        Tensor::new(&shape, &array.to_floats()).unwrap()
    };
    let arrays = read_npz(&folder.join("groups_cv183x_int8_sym_tpu_outputs.npz"));
    let tensors: Vec<_> = arrays.iter().map(|(name, array)| (&name[..], tensor(array))).collect();
    let reference: Vec<_> = tensors.iter().map(|(name, tensor)| (*name, tensor)).collect();
    let input = tensor(&arrays["input"]);
    let mut options = ValidateOptions::default();
    options.tensor_info = Some(TensorInfo::load(folder.join("groups_tensor_info.txt")).unwrap());
    let on_values = |reference| {
        verify::validate(&model, &[("input", &input)], reference, &options, Control::default())
    };

    let report = on_values(Some(&reference)).unwrap();
    assert_eq!(
        (report.verdict(), report.first_wrong_layer()),
        (Verdict::Differs, Some("conv1_Conv"))
    );
    assert_eq!(report.findings()[0].kind(), FindingKind::UnwrittenRead);
    assert_eq!(report.layers().last().unwrap().status(), LayerStatus::Inherited);
    let on_paths = jobs::validate(&folder, &Default::default(), Control::default()).unwrap();
    for key in ["findings", "notes", "layers", "checks"] {
        assert_eq!(report.json()[key], on_paths.json()[key]);
    }
    assert!(on_values(Some(&[])).is_err());
}

#[test]
fn the_library_names_its_own_options() {
    let mut options = ValidateFileOptions::default();
    options.strict = true;
    let model = deploy("dilated.cv181x/dilated.cvimodel");
    let report = jobs::validate(model, &options, Control::default()).unwrap();
    assert!(report.findings().iter().all(|it| !it.message().contains("--")));
    let report = jobs::validate(deploy("tiled.cv180x/net.cvimodel"), &options, Control::default());
    assert!(report.unwrap().errors()[0].to_string().starts_with("`strict`: "));
}

#[test]
fn cancelling_at_any_stage_gives_no_report_and_no_page() {
    let folder = tempdir().unwrap();
    let mut options = ValidateFileOptions::default();
    options.html = Some(folder.path().join("page.html"));
    for stage in 0..=3 {
        let stop = AtomicBool::new(false);
        let watch = |done, _| stop.store(done >= stage, Ordering::Relaxed);
        let control = Control::default().on_progress(&watch).cancel_on(&stop);
        let error = jobs::validate(deploy("groups.cv183x"), &options, control).unwrap_err();
        assert_eq!((error.kind(), entries(folder.path())), (ErrorKind::Cancelled, vec![]));
    }
}
