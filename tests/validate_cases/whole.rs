//! Layers that are saved with their inputs and weights.

use crate::*;

/// Saves a layer, and gives its cases as `export` lists them.
fn save(target: &Path, layer: &str, folder: &Path) -> Vec<Value> {
    let (yaml, out) = (folder.join("layer.yaml"), folder.join("out"));
    let saved = qdmsim(&[
        &"validate",
        &target,
        &"--save-layer",
        &layer,
        &"--whole",
        &"--force",
        &"-o",
        &yaml,
    ]);
    assert!(saved.code < 2, "{layer}: {}", saved.stderr);
    qdmsim(&[&"export", &yaml, &"--to=npz", &"--force", &"-o", &out]);
    let index: Value = serde_json::from_slice(&fs::read(out.join("index.json")).unwrap()).unwrap();
    index["cases"].as_array().unwrap().clone()
}

#[test]
fn a_tiled_layer_is_saved_as_one_case_with_the_interpreters_values() {
    let (folder, deploy) = (tempdir().unwrap(), deploy("tiled.cv180x"));
    let [case] = &save(&deploy, "conv7_Conv", folder.path())[..] else { panic!("several cases") };
    assert_eq!(
        (&case["op"], &case["arrays"]["w"]["shape"]),
        (&json!("conv2d"), &json!([12, 6, 3, 3]))
    );
    qdmsim::check(folder.path().join("layer.yaml")).unwrap().assert_passed();

    let (saved, interpreter) = (
        read_npz(&folder.path().join("layer.npz")),
        read_npz(&deploy.join("tile_cv180x_int8_sym_tpu_outputs.npz")),
    );
    for (key, layer) in [("case0_x", "relu4_Relu"), ("case0_y", "conv7_Conv")] {
        assert!(saved[key] == interpreter[layer], "{layer}");
    }
}

#[test]
fn a_saved_layer_keeps_what_the_run_gave() {
    let (folder, deploy) = (tempdir().unwrap(), deploy("dilated.cv181x"));
    let yaml = folder.path().join("layer.yaml");
    save(&deploy, "conv1_Conv", folder.path());
    let checked = qdmsim(&[&"check", &yaml]);
    assert!(checked.code == 1 && checked.stdout.contains("`no-dilation`"), "{}", checked.stdout);

    let whole = |layer: &str, quirks: &str| {
        let flags = [format!("--save-layer={layer}"), format!("--quirks={quirks}")];
        qdmsim(&[&"validate", &deploy, &flags[0], &flags[1], &"--whole", &"--force", &"-o", &yaml])
    };
    whole("conv1_Conv", "instructed");
    qdmsim::check(&yaml).unwrap().assert_passed();
    whole("conv1", "vendor").assert_refused(&["`conv1_Conv`"]);
    whole("conv2_Conv_f32", "vendor").assert_refused(&["no integer convolution"]);
}

/// Saves each convolution and matrix product of a model, and counts them.
fn save_all(model: &Path) -> usize {
    let (folder, report) = (tempdir().unwrap(), validate(&[&model]).1);
    let mut layers = pairs(&report["audit"], "operation", "layer");
    layers.retain(|it| ["conv", "depthwise", "matmul"].iter().any(|kind| it.starts_with(kind)));
    for layer in layers.iter().filter_map(|it| it.split(' ').nth(1)) {
        assert_eq!(save(model, layer, folder.path()).len(), 1, "{model:?} {layer}");
        qdmsim::check(folder.path().join("layer.yaml")).unwrap().assert_passed();
    }
    layers.len()
}

#[test]
fn shipped_layers_are_joined_from_their_pieces() {
    for name in ["conv3x3.cv180x", "conv_stride_pad.cv181x", "residual_batch4.cv181x"] {
        assert!(save_all(&shipped(name)[0]) > 0, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_has_whole_layers() {
    let Some(corpus) = corpus("") else { return };
    qdmsim::check(corpus.join("layers")).unwrap().assert_passed();
    let kinds = ["conv", "deconv", "depthwise", "fc", "residual", "upsample"];
    let mut models = entries(&corpus.join("models"));
    models.retain(|it| {
        kinds.iter().any(|kind| it.file_name().unwrap().to_str().unwrap().starts_with(kind))
    });
    // Its records are read from unwritten memory, and hold shifts that the chip does not have.
    models.retain(|it| !it.ends_with("conv_groups.cv183x"));
    let saved: usize = models.iter().map(|it| save_all(&it.join("model.cvimodel"))).sum();
    assert!(saved >= 50, "{saved}");
}
