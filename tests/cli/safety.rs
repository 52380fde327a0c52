//! No file is lost, and none is left half written.

use super::*;

/// That many cases, each of which turns `x` into a quarter of it.
fn quarters(cases: usize, x: i32) -> String {
    let case = |number| {
        format!(
            "- {{name: c{number}, op: requantize, params: {{multiplier: 0x40000000, rshift: 1}}, \
             inputs: {{x: {{dtype: i32, data: [{x}]}}}}, \
             expected: {{y: {{dtype: i8, data: [{}]}}}}}}\n",
            x / 4
        )
    };
    format!("version: 1\ncases:\n{}", (0..cases).map(case).collect::<String>())
}

fn start(folder: &Folder, arguments: &str) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qdmsim"));
    command.args(arguments.split(' ')).current_dir(&folder.0);
    command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null()).spawn().unwrap()
}

/// The distinct `x` of an export of [`quarters`].
fn exported(folder: &Folder, cases: usize) -> Vec<String> {
    let mut all: Vec<_> = (0..cases).map(|n| folder.read(&format!("out/c{n}/x.memh"))).collect();
    all.dedup();
    all
}

fn is_littered(folder: &Folder, cases: usize) -> bool {
    let folders = (0..cases).map(|n| format!("out/c{n}")).chain(["out".into()]);
    folders.flat_map(|path| folder.names(&path)).any(|name| name.starts_with('.'))
}

#[test]
fn force_replaces_no_protected_file_and_none_of_another_kind() {
    let folder = Folder::with("a.yaml", CASE);
    folder.write("conv1.npz", "CviModel and the rest of one");
    assert!(folder.refusal("export a.yaml --to npz -o . --force").contains("this is a model"));

    folder.write("a.h", "mine");
    let mut permissions = folder.path("a.h").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.h"), permissions).unwrap();
    assert!(folder.refusal("export a.yaml --to c -o . --force").contains("write-protected"));
    assert_eq!(folder.names("."), ["a.h", "a.yaml", "conv1.npz"]);
    assert_eq!(folder.read("a.h"), "mine");
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    let case = edit(CASE, "[1518500250, 0x40000000]", "{file: numpy.npz, key: multiplier}");
    let folder = Folder::with("a.yaml", edit(&case, "conv1", "numpy"));
    folder.copy_in("tests/data/numpy.npz");
    for name in ["soft", "hard"] {
        std::fs::create_dir(folder.path(name)).unwrap();
    }
    std::os::unix::fs::symlink("../numpy.npz", folder.path("soft/numpy.npz")).unwrap();
    std::fs::hard_link(folder.path("numpy.npz"), folder.path("hard/numpy.npz")).unwrap();
    for place in ["soft", "hard", "new/.."] {
        let refusal = folder.refusal(&format!("export a.yaml --to npz --force -o {place}"));
        assert!(refusal.contains("is an input"), "{refusal}");
    }
    assert_eq!(folder.names("."), ["a.yaml", "hard", "numpy.npz", "soft"]);
}

#[test]
fn of_two_exports_at_once_one_gets_the_folder() {
    let folder = Folder::with("4.yaml", quarters(40, 4));
    folder.write("8.yaml", quarters(40, 8));
    let jobs = [4, 8].map(|x| start(&folder, &format!("export {x}.yaml --to memh -o out")));
    let codes = jobs.map(|mut job| job.wait().unwrap().code().unwrap());
    assert!(codes == [0, 2] || codes == [2, 0], "{codes:?}");
    assert_eq!(exported(&folder, 40), [if codes[0] == 0 { "00000004\n" } else { "00000008\n" }]);
    assert!(!is_littered(&folder, 40));
}

#[test]
fn two_accepts_at_once_keep_both() {
    let case = |name| {
        format!(
            "- {{name: {name}, op: saturate, inputs: {{x: {{dtype: f32, shape: [300000], random: {{seed: 1}}}}}}}}\n"
        )
    };
    let folder =
        Folder::with("a.yaml", format!("version: 1\ncases:\n{}{}", case("left"), case("right")));
    let jobs =
        ["left", "right"].map(|it| start(&folder, &format!("check . --accept --filter {it}")));
    assert_eq!(jobs.map(|mut job| job.wait().unwrap().code()), [Some(0); 2]);
    assert_eq!(folder.json(0, "check .")["passed"], 2);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_all_old_or_all_new_files() {
    use std::os::unix::process::ExitStatusExt;
    const CASES: usize = 200;
    let folder = Folder::with("a.yaml", quarters(CASES, 4));
    folder.expect(0, "export a.yaml --to memh -o out");
    folder.write("a.yaml", quarters(CASES, 8));
    let mut job = start(&folder, "export a.yaml --to memh -o out --force");
    let has_begun = || folder.names("out/c0")[0].starts_with('.');
    while job.try_wait().unwrap().is_none() {
        if has_begun() {
            Command::new("sh").args(["-c", &format!("kill {}", job.id())]).status().unwrap();
            break;
        }
    }
    let status = job.wait().unwrap();
    assert!(status.signal() == Some(15) || status.success(), "{status}");
    assert_eq!(exported(&folder, CASES).len(), 1);
    assert!(!is_littered(&folder, CASES));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_gives_one_message_and_leaves_nothing() {
    let folder = Folder::with("a.yaml", CASE);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -f 1; exec \"$0\" export a.yaml --to npz -o out"]);
    let output = shell.arg(env!("CARGO_BIN_EXE_qdmsim")).current_dir(&folder.0).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    assert!(message.starts_with("error: ") && message.contains("out/conv1.npz: "), "{message}");
    assert_eq!(folder.names("."), ["a.yaml"]);
}
