//! The layouts, names, types and ranges in which an input may come.

use qdmsim::WarningKind;
use tempfile::tempdir;

use super::*;

#[track_caller]
fn assert_folder_runs(folder: &str, input: &str) {
    let [model, input, expected] =
        ["model.cvimodel", input, "expected.npz"].map(|file| data(folder).join(file));
    assert_runs(&model, &input, &expected, "--program=0");
}

fn bytes(shape: &[usize]) -> Tensor {
    Tensor::new(shape, &vec![7u8; shape.iter().product()]).unwrap()
}

#[test]
fn an_aligned_image_in_another_layout_is_refused() {
    assert_folder_runs("aligned_layout", "input.npz");
    let model = Model::load(data("aligned_layout/model.cvimodel")).unwrap();
    let quantize = |shape: &[usize]| model.inputs()[0].quantize(&bytes(shape));
    for shape in [&[768][..], &[1, 1, 1, 768], &[3, 4, 64], &[1, 3, 1, 256]] {
        assert_eq!(quantize(shape).unwrap(), bytes(&[1, 1, 1, 768]));
    }
    for shape in [&[1, 4, 64, 3][..], &[1, 3, 64, 4], &[4, 192], &[3, 4, 8, 8]] {
        let error = quantize(shape).unwrap_err().to_string();
        assert!(error.contains("RGB_PLANAR image [1, 3, 4, 64]"), "{error}");
    }
}

#[test]
fn a_frame_may_be_smaller_than_the_buffer_that_the_compiler_reserved() {
    assert_folder_runs("aligned_packed_oblong", "input.npz");
    assert_folder_runs("aligned_packed_oblong", "input_unpadded.npz");
}

#[test]
fn the_shape_that_is_named_for_nv21_is_accepted() {
    let [path, input, expected] = shipped("preprocess_nv21.cv183x");
    let (model, named) =
        (Model::load(&path).unwrap(), "[1, 48, 40]: 48 rows of 40 bytes, Y and then VU");
    let name = model.inputs()[0].name();
    let error = model.run(&[(name, &bytes(&[1, 3, 32, 40]))]).unwrap_err().to_string();
    assert!(error.contains(named), "{error}");
    assert!(qdmsim(&[&"inspect", &path]).stdout.contains(named));

    let padded = &read_npz(&input)[name].bytes;
    let rows = padded.chunks(64).take(32).chain(padded[4096..].chunks(64).take(16));
    let dense: Vec<u8> = rows.flat_map(|row| row[..40].to_vec()).collect();
    let inference = model.run(&[(name, &Tensor::new(&[1, 48, 40], &dense).unwrap())]).unwrap();
    assert_eq!(inference.outputs, tensors(&expected));
}

#[test]
fn the_vendors_keys_and_an_only_unnamed_array_are_found() {
    assert_folder_runs("key_ui8", "dump.npz");
    let folder = tempdir().unwrap();
    let file = folder.path().join("in.npz");
    let mut dump = read_npz(&data("key_ui8/dump.npz"));
    write_npz(&file, &[("input_raw_ui8".into(), dump.remove("_ui8").unwrap())].into());
    assert_folder_runs("key_ui8", file.to_str().unwrap());

    let [model, input, expected] = shipped("conv3x3.cv180x");
    let array = read_npz(&input).remove("input").unwrap();
    for key in ["input_si8", "arr_0"] {
        write_npz(&file, &[(key.into(), array.clone())].into());
        assert_runs(&model, &file, &expected, "--program=0");
    }
    write_npz(&file, &["arr_0", "arr_1"].map(|key| (key.into(), array.clone())).into());
    qdmsim(&[&"run", &model, &"-i", &file, &"-o", &folder.path().join("out.npz")])
        .assert_refused(&["no array `input`"]);
}

#[test]
fn integers_of_any_type_are_taken_if_they_fit() {
    let model = shipped_model("conv3x3.cv180x");
    let quantize = |value: i16| model.inputs()[0].quantize(&Tensor::new(&[1152], &[value; 1152])?);
    assert_eq!(quantize(-128).unwrap().as_slice::<i8>().unwrap(), [-128; 1152]);
    assert!(quantize(128).unwrap_err().to_string().contains("element 0 is 128"));

    let floats = shipped_model("cpu_interp.cv181x").inputs()[0].quantize(&bytes(&[600])).unwrap();
    assert_eq!(floats.as_slice::<f32>().unwrap(), [7.0; 600]);
}

#[test]
fn huge_floats_saturate() {
    assert_folder_runs("huge_input", "input.npz");
}

#[test]
fn a_raw_frame_is_met_with_what_to_make_of_it() {
    let folder = tempdir().unwrap();
    let (frame, out) = (folder.path().join("frame.raw"), folder.path().join("out.npz"));
    std::fs::write(&frame, [7; 144]).unwrap();
    qdmsim(&[&"run", &data("key_ui8/model.cvimodel"), &"-i", &frame, &"-o", &out])
        .assert_refused(&["numpy.save", "u8 [1, 3, 6, 8] (RGB_PLANAR pixels from 0 to 255)"]);
}

/// The warnings for an input that repeats `values`.
fn warnings(model: &Model, values: &[f32]) -> Vec<String> {
    let spec = &model.inputs()[0];
    let all: Vec<_> = values.iter().copied().cycle().take(spec.shape().iter().product()).collect();
    let warnings =
        model.input_warnings(&[(spec.name(), &Tensor::new(spec.shape(), &all).unwrap())]);
    assert!(warnings.iter().all(|warning| warning.kind() == WarningKind::Input));
    warnings.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warns(model: &Model, values: &[f32], words: &str) {
    let warnings = warnings(model, values);
    assert!(matches!(&warnings[..], [only] if only.contains(words)), "{warnings:?}");
}

#[test]
fn an_input_in_another_range_is_named() {
    // Both take about -3 to 3: the first as i8, the second through `quant`.
    for (name, count) in [("conv3x3.cv180x", 1152), ("cpu_interp.cv181x", 600)] {
        let (model, quarter) = (shipped_model(name), count / 4);
        let share = |quarters: usize, what: &str| {
            format!("{} of {count} values {what}", quarters * quarter)
        };
        assert_warns(&model, &[1.0, 90.0, 200.0, 255.0], &share(3, "saturate"));
        assert_warns(&model, &[0.0, 0.0, 0.0, 255.0], &share(1, "saturate"));
        assert_warns(&model, &[0.001, -0.002, 0.003, 0.1], &share(3, "become 0"));
        assert_warns(&model, &[1.0, 2.0, -1.0, f32::NAN], &share(1, "are NaN"));
        assert_warns(&model, &[f32::NAN], &share(4, "are NaN"));
        for sound in [&[0.0][..], &[0.0, 0.0, 0.0, 1.0], &[3.2, 3.2, 3.2, -1.0], &[1.0, -2.0, 99.0]]
        {
            assert_eq!(warnings(&model, sound), [""; 0], "{name} {sound:?}");
        }
    }
    let camera = Model::load(data("key_ui8/model.cvimodel")).unwrap();
    assert_warns(
        &camera,
        &[0.0, 0.7, 1.0],
        "spans 0 to 1, and the model takes pixels from 0 to 255",
    );
    assert_warns(&camera, &[-2.1, 0.3, 2.6], "48 of 144 values saturate");
    assert_eq!(warnings(&camera, &[0.0, 0.2, 17.5, 255.0]), [""; 0]);
}

#[test]
fn an_i8_input_with_a_pixel_format_does_not_take_pixels() {
    // As older compilers list an input that is preprocessed already. It takes about -1 to 1.
    let bytes = std::fs::read(data("preprocessed.cvimodel")).unwrap();
    let model = Model::from_bytes(bytes, Default::default()).unwrap();
    assert_eq!(model.inputs()[0].pixel_format(), Some("BGR_PLANAR"));
    assert_eq!(warnings(&model, &[0.0, 0.7, 1.0]), [""; 0]);
    assert_warns(&model, &[0.0, 170.0, 255.0], "the model takes -1.01 to 1");
}

/// Checks each model under `root` on the input beside it, and gives their number.
fn count_without_warnings(root: &Path) -> usize {
    let files = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let mut count = 0;
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "cvimodel")) {
        let folder = path.parent().unwrap();
        let is_input = |file: &PathBuf| {
            let name = file.file_name().unwrap().to_str().unwrap();
            name == "input.npz" || name.ends_with("_in_f32.npz")
        };
        // The assembled `routine_quant` has NaN on purpose.
        let input = entries(folder).into_iter().find(is_input);
        let Some(input) = input.filter(|_| !folder.ends_with("routine_quant")) else { continue };
        // Some deploys show a compiler bug for which the model is refused.
        let Ok(model) = Model::load(&path) else { continue };
        let warnings = model.input_warnings(&borrowed(&tensors(&input)));
        assert!(warnings.is_empty(), "{path:?}: {warnings:?}");
        count += 1;
    }
    count
}

#[test]
fn no_shipped_models_own_input_gets_a_warning() {
    assert!(count_without_warnings(&project("testvectors/models")) > 30);
}

#[test]
#[ignore = "needs the corpus"]
fn no_input_of_the_corpus_gets_a_warning() {
    let Some(corpus) = corpus("") else { return };
    let counts = ["models", "routines", "deploys", "accuracy"]
        .map(|part| count_without_warnings(&corpus.join(part)));
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}
