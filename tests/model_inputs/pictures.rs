//! Pictures, stacks and folders as inputs. Expected pixels are those of the vendor's tools.

use std::fs;

use qdmsim::{PictureOptions, Preprocessing};
use tempfile::tempdir;

use super::*;

fn picture(name: &str) -> PathBuf {
    project("tests/data/pictures").join(name)
}

/// It takes f32 `[1, 3, 32, 32]`, and no file describes that.
fn plain_model() -> PathBuf {
    project("tests/data/compare/scores-lost/head.cvimodel")
}

fn digits(path: &str) -> PathBuf {
    project("examples/digits").join(path)
}

fn top_input(attributes: &str) -> String {
    format!(
        "module @head attributes {{}} {{\n  %0 = \"top.Input\"(%arg0) {{channel_format = \"nchw\", \
         mean = [1.000000e+01, 2.000000e+01, 3.000000e+01], {attributes}, \
         scale = [5.000000e-01, 5.000000e-01, 2.500000e-01]}} : (tensor<1x3x32x32xf32>)\n"
    )
}

#[test]
fn a_top_input_line_gives_the_vendors_pixels() {
    let keep = "keep_aspect_ratio = true, pixel_format = \"rgb\"";
    let cover = "keep_ratio_mode = \"short_side_scale\", resize_dims = [37, 37]";
    let cases = [
        ("stretch", "wide.png", "pixel_format = \"bgr\"".to_owned(), 1.0),
        ("letterbox", "wide.png", format!("{keep}, pad_value = 114 : i64"), 1.0),
        ("corner", "wide.png", format!("{keep}, pad_type = \"normal\""), 1.0),
        ("cover", "wide.png", format!("{keep}, {cover}"), 1.0),
        ("turned", "turned.jpg", "pixel_format = \"rgb\"".to_owned(), 3.0),
    ];
    let (folder, vendor) = (tempdir().unwrap(), read_npz(&picture("vendor.npz")));
    fs::copy(plain_model(), folder.path().join("head.cvimodel")).unwrap();
    let model = Model::load(folder.path().join("head.cvimodel")).unwrap();
    for (name, file, attributes, slack) in cases {
        fs::write(folder.path().join("top.mlir"), top_input(&attributes)).unwrap();
        let steps = Preprocessing::new(&model, &PictureOptions::default()).unwrap();
        let read = steps.read(picture(file)).unwrap();
        let values = read.tensor.as_slice::<f32>().unwrap();
        assert_eq!(values.len(), vendor[name].bytes.len());
        for (index, (value, &right)) in values.iter().zip(&vendor[name].bytes).enumerate() {
            let pixel = value / [0.5, 0.5, 0.25][index / 1024] + [10.0, 20.0, 30.0][index / 1024];
            assert!((pixel - f32::from(right)).abs() <= slack, "{name}[{index}]: {pixel}, {right}");
        }
        if name == "letterbox" {
            assert_eq!(read.bounds, [0.0, 6.0 / 32.0, 1.0, 26.0 / 32.0]);
        }
    }
}

#[test]
fn a_pixel_format_gives_the_vendors_frame() {
    let vendor = read_npz(&picture("vendor.npz"));
    for (case, key) in [("preprocess_nv21.cv183x", "nv21"), ("preprocess_aligned.cv181x", "planar")]
    {
        let model = shipped_model(case);
        let steps = Preprocessing::new(&model, &PictureOptions::default()).unwrap();
        let frame = model.inputs()[0].quantize(&steps.read(picture("exact.png")).unwrap().tensor);
        assert_eq!(frame.unwrap().bytes(), vendor[key].bytes, "{case}");
    }
}

#[test]
fn preprocessing_is_never_guessed_and_always_shown() {
    let folder = tempdir().unwrap();
    let (model, out) = (folder.path().join("head.cvimodel"), folder.path().join("out.npz"));
    fs::copy(plain_model(), &model).unwrap();
    let run = |flags: &[&str]| {
        let wide = picture("wide.png");
        let mut arguments: Vec<&dyn AsRef<std::ffi::OsStr>> =
            vec![&"run", &model, &"-i", &wide, &"-o", &out];
        arguments.extend(flags.iter().map(|it| it as &dyn AsRef<_>));
        qdmsim(&arguments)
    };
    run(&[]).assert_refused(&["--pixel-format and --mean and --scale", "--preprocess"]);
    run(&["--pixel-format=rgb", "--mean=0,0", "--scale=1"]).assert_refused(&["--mean needs one"]);
    let outcome = run(&["--pixel-format=RGB", "--mean=0", "--scale=3.9e-3", "--resize=cover"]);
    assert!(outcome.stdout.contains("cover 32x32, rgb, (x - 0) * 0.0039"), "{}", outcome.stderr);
    assert!(outcome.stdout.contains("Another decoder"));

    let line = top_input("pixel_format = \"rgb\"");
    fs::write(folder.path().join("other.mlir"), line.replace("@head", "@other")).unwrap();
    run(&[]).assert_refused(&["nothing says"]);
    fs::write(folder.path().join("a.mlir"), &line).unwrap();
    fs::write(folder.path().join("b.mlir"), line.replace("rgb", "bgr")).unwrap();
    run(&[]).assert_refused(&["a.mlir", "b.mlir", "differently"]);
}

#[test]
fn a_damaged_or_enormous_picture_is_refused() {
    let (folder, [model, ..]) = (tempdir().unwrap(), shipped("preprocess_aligned.cv181x"));
    let [png, jpeg] = ["wide.png", "turned.jpg"].map(|name| fs::read(picture(name)).unwrap());
    let mut enormous = jpeg.clone();
    let frame = jpeg.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    enormous[frame + 5..frame + 9].fill(0xf0);
    let cases = [
        (&png[..png.len() / 2], "truncated or damaged"),
        (&jpeg[..jpeg.len() - 300], "truncated or damaged"),
        (&enormous, "past the limit"),
        (b"GIF89a", "neither a JPEG nor a PNG"),
    ];
    let (bad, out) = (folder.path().join("bad.JPG"), folder.path().join("out.npz"));
    for (bytes, cause) in cases {
        fs::write(&bad, bytes).unwrap();
        qdmsim(&[&"run", &model, &"-i", &bad, &"-o", &out]).assert_refused(&["bad.JPG", cause]);
        assert!(!out.exists());
    }
}

#[test]
fn a_mud_file_names_the_model_its_preprocessing_and_its_classes() {
    let (folder, photos) = (tempdir().unwrap(), digits("photos"));
    let mud = digits("repaired/digits.mud");
    let out = folder.path().join("out");
    let report =
        qdmsim(&[&"run", &mud, &"-i", &photos, &"--top=2", &"-o", &out, &"--format=json"]).json();
    assert_eq!(report["top"].as_array().unwrap().len(), 50);
    assert!(report["top"][35]["input"].as_str().unwrap().ends_with("0.png"));
    assert_eq!(report["top"][35]["classes"][0]["name"], "seven");
    assert!(out.join("7/0.npz").is_file());

    let names = folder.path().join("names.txt");
    fs::write(&names, "\u{feff}a\r\nb\r\n").unwrap();
    qdmsim(&[&"run", &mud, &"-i", &photos, &"--top=1", &"--classes", &names])
        .assert_refused(&["2 classes, and the model has 10"]);
    let [detector, input, _] = shipped("cpu_yolo_tiny.cv182x");
    qdmsim(&[&"run", &detector, &"-i", &input, &"--top=1"]).assert_refused(&["--top needs class"]);
}

#[test]
fn a_stack_gives_stacked_outputs() {
    let (folder, [model, input, expected]) =
        (tempdir().unwrap(), shipped("residual_batch4.cv181x"));
    let (stack, out) = (folder.path().join("stack.npz"), folder.path().join("out.npz"));
    // The items of each batch are turned by one more, so that no two neighbours are alike.
    let stacked = |path: &Path, batches: usize| -> Arrays {
        let stack = |(name, mut array): (String, Array)| {
            let (one, item) = (std::mem::take(&mut array.bytes), array.shape[0] as usize);
            for batch in 0..batches {
                let (front, back) = one.split_at(batch % item * one.len() / item);
                array.bytes.extend([back, front].concat());
            }
            array.shape[0] *= batches as u64;
            (name, array)
        };
        read_npz(path).into_iter().map(stack).collect()
    };
    write_npz(&stack, &stacked(&input, 35));
    assert_eq!(qdmsim(&[&"run", &model, &"-i", &stack, &"-o", &out, &"--threads=1"]).code, 0);
    assert_eq!(read_npz(&out), stacked(&expected, 35));

    let mut ragged = stacked(&input, 2);
    for array in ragged.values_mut() {
        array.shape[0] = 6;
        array.bytes.truncate(array.bytes.len() / 8 * 6);
    }
    write_npz(&stack, &ragged);
    qdmsim(&[&"run", &model, &"-i", &stack, &"-o", &out]).assert_refused(&["the shape is [6,"]);
}

#[test]
fn validate_takes_pictures_and_notes_an_input_in_the_wrong_range() {
    let (model, photos) = (digits("int8/digits.cvimodel"), digits("photos/3"));
    let notes = |scale: &str| {
        let outcome = qdmsim(&[&"validate", &model, &"-i", &photos, &scale, &"--format=json"]);
        assert!(
            outcome.code == 0 && outcome.stdout.contains("5 of 5 inputs"),
            "{}",
            outcome.stderr
        );
        outcome.json()["notes"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["kind"] == "input-range")
            .count()
    };
    assert_eq!([notes("--scale=0.004"), notes("--scale=1")], [0, 1]);
    qdmsim(&[&"validate", &digits("int8"), &"-i", &photos]).assert_refused(&["for one input"]);
}

#[test]
fn run_names_an_input_in_the_wrong_range_and_inspect_shows_the_right_one() {
    let folder = tempdir().unwrap();
    let (input, out) = (folder.path().join("x.npy"), folder.path().join("out.npz"));
    let warnings = |model: &Path, shape: &[u64], top: f32| {
        let ramp = (0..shape.iter().product()).map(|at: u64| (at % 256) as f32 / 255.0 * top);
        fs::write(&input, Array::floats(shape, ramp).npy()).unwrap();
        let outcome = qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out]);
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        outcome.stderr
    };
    let (unit, camera) = (plain_model(), project("tests/data/rebuilds/packed.cvimodel"));
    assert_eq!(warnings(&unit, &[1, 3, 32, 32], 1.0), "");
    assert!(warnings(&unit, &[1, 3, 32, 32], 255.0).contains("saturate: it spans 0 to 255"));
    assert_eq!(warnings(&camera, &[1, 64, 64, 3], 255.0), "");
    assert!(warnings(&camera, &[1, 64, 64, 3], 1.0).contains("takes pixels from 0 to 255"));
    assert!(qdmsim(&[&"inspect", &unit]).stdout.contains("takes -1.01 to 0.999"));
    assert!(qdmsim(&[&"inspect", &camera]).stdout.contains("takes 0 to 255"));
}

#[test]
fn the_vendors_yolo_routine_sees_only_the_first_image_of_a_batch() {
    let [model, input, expected] =
        ["model.cvimodel", "input.npz", "expected.npz"].map(|it| data("yolo_batch").join(it));
    assert!(assert_runs(&model, &input, &expected, "--repeat=1").contains("first image"));

    let mut options = qdmsim::ModelOptions::default();
    options.quirks = qdmsim::Quirks::Instructed;
    let model = Model::load_with(model, options).unwrap();
    let halves = |x: &Tensor| {
        let (_, rows) = model.run(&[("input", x)]).unwrap().outputs.remove(0);
        let (first, second) = rows.bytes().split_at(rows.bytes().len() / 2);
        [first.to_vec(), second.to_vec()]
    };
    let (_, x) = tensors(&input).remove(0);
    let (front, back) = x.bytes().split_at(x.bytes().len() / 2);
    let swapped = Tensor::from_bytes(x.dtype(), x.shape(), &[back, front].concat()).unwrap();
    let [first, second] = halves(&x);
    assert!(first != second && read_npz(&expected)["yolo_post"].bytes.starts_with(&first));
    assert_eq!(halves(&swapped), [second, first]);
}
