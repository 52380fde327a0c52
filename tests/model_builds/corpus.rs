//! Deploys whose figures were worked out with a float engine and the vendor's tools.

use std::path::Path;

use super::*;

fn json_of(paths: &[&dyn AsRef<OsStr>]) -> Value {
    compare(&["--format=json"], paths).json()
}

fn truth(folder: &Path) -> serde_json::Map<String, Value> {
    serde_json::from_slice(&fs::read(folder.join("truth.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn each_planted_fault_is_found_with_its_cause() {
    let Some(root) = corpus("accuracy") else { return };
    let [baseline, batch, labels] =
        ["baseline.cv181x", "batch.npz", "labels.npy"].map(|it| root.join(it));
    for (name, row) in truth(&root) {
        let deploy = root.join(&name);
        let found = json_of(&[&baseline, &deploy, &"-i", &batch, &"--labels", &labels]);
        assert_eq!(found["top1"][1], row["top1"], "{name}");
        for found in [found, json_of(&[&deploy])] {
            assert_eq!(culprit(&found), json!([row["worst"], row["cause"]]), "{name}");
        }
    }
    let unseen = root.join("../deploys/generated/unseen");
    for (name, layer) in truth(&unseen) {
        assert_eq!(json_of(&[&unseen.join(name)])["worst"], layer);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_classifiers_layers_are_ranked_as_a_float_engine_ranks_them() {
    let Some(root) = corpus("accuracy/ppocr_cls") else { return };
    let [bf16, images] = ["bf16", "images"].map(|it| root.join(it));
    let with =
        |build, count| json_of(&[&bf16, &root.join(build), &"-i", &images, &"--rank-on", &count]);
    let (int8, mixed) = (with("int8", "32"), with("mixed", "1"));
    let table = fs::read_to_string(root.join("mixed/qtable")).unwrap();
    let is_listed = |it: &&Value| table.lines().any(|line| line.split(' ').next() == it.as_str());
    assert!(int8["qtable"].as_array().unwrap().iter().filter(is_listed).count() >= 8);
    for (found, right) in
        [(&int8["top1"][0], 0.91), (&int8["top1"][1], 0.89), (&mixed["top1"][1], 0.905)]
    {
        assert!((found.as_f64().unwrap() - right).abs() < 0.0051, "{found}");
    }
}
