//! Deploys whose right verdict was worked out from the float network and the vendor's simulator.

use crate::*;

#[test]
#[ignore = "needs the corpus"]
fn each_deploy_gets_its_verdict_and_at_most_one_wrong_layer() {
    let Some(deploys) = corpus("deploys") else { return };
    for set in ["bf16", "generated"].map(|set| deploys.join(set)) {
        let truth: Value =
            serde_json::from_slice(&fs::read(set.join("truth.json")).unwrap()).unwrap();
        for (name, layer) in truth.as_object().unwrap() {
            let (code, report) = validate(&[&set.join(name)]);
            assert_eq!(code, i32::from(!layer.is_null()), "{name}");
            for finding in report["findings"].as_array().unwrap() {
                assert_eq!(&finding["layer"], layer, "{name}");
            }
        }
    }
    // The convolution reads its input before the clip, which a ReLU there stands in for.
    let unclipped = deploys.join("generated/unexplained.cv181x");
    assert_eq!(findings(&validate(&[&unclipped]).1), ["mismatch conv8_Conv"]);
    assert_eq!(validate(&[&unclipped, &"--set=35.opt_relu_typ=1"]).0, 0);
    qdmsim(&[&"validate", &deploys.join("bf16/stale.cv182x")])
        .assert_refused(&["se_cv182x_int8_sym_tpu_outputs.npz", "another build"]);
}
